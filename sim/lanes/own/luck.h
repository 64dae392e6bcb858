// The luck of engine/core/luck.h for a whole list. Each function gives one word for each entry, in order.
#pragma once

#include "sim/lanes/own/table.h"

namespace lifesim::own::listed {

class ListLuck {
 public:
  ListLuck(Table& table, GameId first) : table_(table), first_(first) {}

  // The word of each pawn's latest spin.
  const std::uint32_t* of_move(List list) const {
    return words(list, [](unsigned) { return Source{Purpose::table, kMoveWord}; });
  }

  // The next that effects use, as Stage::next_draw counts them.
  const std::uint32_t* of_effect(List list) const {
    return words(list, [&](unsigned pawn) { return next_draw(pawn); });
  }
  std::uint32_t of_effect(unsigned pawn) const {
    const auto [purpose, word] = next_draw(pawn);
    const GameId id{first_.seed, first_.game + table_.numbers[game_of(pawn)]};
    return random_block(id, purpose, static_cast<int>(seat_of(pawn)), table_.spins[pawn],
                        word / kWordsPerBlock)[word % kWordsPerBlock];
  }

  // For questions whose tags stand in `answers`.
  const std::uint32_t* of_whim(List list) const {
    return words(list, [&](unsigned pawn) { return Source{Purpose::choice, table_.answers[game_of(pawn)]}; });
  }

  struct Source {
    Purpose purpose;
    int word;
  };

  template <class SourceOf>
  [[gnu::always_inline]] const std::uint32_t* words(List list, SourceOf source_of) const {
    lanes::WantedWords& wanted = table_.wanted;
    for (std::size_t index = 0; const unsigned pawn : list) {
      const Source source = source_of(pawn);
      wanted.games[index] = table_.numbers[game_of(pawn)];
      wanted.moves[index] = table_.spins[pawn];
      wanted.streams[index] = static_cast<std::int32_t>(stream_of(source.purpose, static_cast<int>(seat_of(pawn)), 0));
      wanted.words[index++] = source.word;
    }
    if (!list.empty()) table_.plan->draw_words(first_, wanted, static_cast<int>(list.size()));
    return wanted.words.data();
  }

 private:
  Source next_draw(unsigned pawn) const {
    const int draw = table_.since_spin[pawn].draws++;
    const int is_spare = -static_cast<int>(draw < 0);
    static_assert(Purpose::table == Purpose{});
    return {static_cast<Purpose>(static_cast<int>(Purpose::effect) & ~is_spare), draw + (kWordsPerBlock & is_spare)};
  }

  Table& table_;
  GameId first_;
};

}  // namespace lifesim::own::listed
