// Randomness as a pure function of (seed, game, seat, move, purpose), so that any game replays alone and a choice
// never shifts a later spin. No state of a game holds its luck: that is what keeps the future hidden.
#pragma once

#include <Random123/philox.h>

#include <cstdint>

#include "engine/core/types.h"

namespace lifesim {

struct GameId {
  std::uint64_t seed = 0;
  std::uint64_t game = 0;
};

enum class Purpose : std::uint32_t { table, choice, search, board, effect };

inline constexpr int kPhiloxRounds = 7;
inline constexpr int kWordsPerBlock = 4;
using Block = r123array4x32;

// The words of a move. Offers take every second word, so that two decks can be drawn side by side.
inline constexpr int kMoveWord = 0;
inline constexpr int kSecondSpinWord = 1;
inline constexpr int kCardWord = 2;
inline constexpr int kSecondCardWord = 3;
inline constexpr int kOfferWordStride = 2;

// Draws that belong to no player use this seat.
inline constexpr int kBankSeat = 7;
// A player's luck on spaces that an effect takes them to, without a spin.
constexpr int side_seat(int seat) { return kBankSeat + 1 + seat; }
inline constexpr int kSeatsOfLuck = side_seat(kMaxPlayers);

inline constexpr int kPurposeShift = 4;
inline constexpr int kPartShift = 8;

static_assert(kMaxPlayers <= kBankSeat && kSeatsOfLuck <= 1 << kPurposeShift);

constexpr std::uint32_t stream_of(Purpose purpose, int seat, int part) {
  return static_cast<std::uint32_t>(seat | static_cast<int>(purpose) << kPurposeShift | part << kPartShift);
}

inline Block random_block(GameId id, Purpose purpose, int seat, int move, int part) {
  const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
  return r123::Philox4x32_R<kPhiloxRounds>()(
      {{low(id.game), low(id.game >> 32), low(move), stream_of(purpose, seat, part)}},
      {{low(id.seed), low(id.seed >> 32)}});
}

// Uniform on 0..count-1 to within count / 2^32, from exactly one word.
inline int below(std::uint32_t word, int count) {
  return static_cast<int>(std::uint64_t{word} * static_cast<std::uint32_t>(count) >> 32);
}

// The first block of each seat's coming moves. Made many at a time, blocks cost a fraction as much, and a spin does not
// wait for its own.
class BlocksAhead {
 public:
  static constexpr int kMoves = 32;
  using Words = std::array<std::uint32_t, kWordsPerBlock * kMoves>;  // every move's word 0, then word 1, and so on

  BlocksAhead(GameId id, Purpose purpose) : id_(id), purpose_(purpose) { first_move_.fill(-kMoves); }

  void reach(int seat, int move) {
    if (static_cast<unsigned>(move - first_move_[seat]) >= kMoves) [[unlikely]] {
      first_move_[seat] = move;
      fill(words_[seat], id_, purpose_, seat, move);
    }
    reached_ = &words_[seat][move - first_move_[seat]];
  }

  // Of the move last reached.
  std::uint32_t word(int index) const { return reached_[index * kMoves]; }

 private:
  static void fill(Words& words, GameId id, Purpose purpose, int seat, int first_move);

  GameId id_;
  Purpose purpose_;
  const std::uint32_t* reached_ = nullptr;
  std::array<int, kSeatsOfLuck> first_move_;
  alignas(32) std::array<Words, kSeatsOfLuck> words_;
};

// The `index`-th piece of luck that effects need for a seat, since its `move`-th spin. A game that draws no
// cards of its own starts below 0, to use up the words that the move's block has to spare.
struct EffectDraw {
  int seat = 0;
  int move = 0;
  int index = 0;

  bool operator==(const EffectDraw&) const = default;
};

// The spins and cards of one game.
class Luck {
 public:
  explicit Luck(GameId id) : id_(id), ahead_(id, Purpose::table) {}

  void begin_move(int seat, int move) {
    seat_ = seat;
    move_ = move;
    far_part_ = 0;
    ahead_.reach(seat, move);
  }

  int spin(int word, int sides) const { return 1 + below(ahead_.word(word), sides); }

  int pick(int word, int count) { return below(word < kWordsPerBlock ? ahead_.word(word) : far_word(word), count); }

  int spin_for_effect(EffectDraw draw, int sides) { return 1 + pick_for_effect(draw, sides); }
  int pick_for_effect(EffectDraw draw, int count) {
    if (draw.index < 0) {
      ahead_.reach(draw.seat, draw.move);
      return below(ahead_.word(kWordsPerBlock + draw.index), count);
    }
    const EffectDraw block{draw.seat, draw.move, draw.index / kWordsPerBlock};
    if (block != effect_block_of_)
      effect_block_ = random_block(id_, Purpose::effect, block.seat, block.move, block.index);
    effect_block_of_ = block;
    return below(effect_block_[draw.index % kWordsPerBlock], count);
  }

 private:
  std::uint32_t far_word(int word) {
    if (far_part_ != word / kWordsPerBlock) {
      far_part_ = word / kWordsPerBlock;
      far_block_ = random_block(id_, Purpose::table, seat_, move_, far_part_);
    }
    return far_block_[word % kWordsPerBlock];
  }

  GameId id_;
  int seat_ = 0;
  int move_ = 0;
  int far_part_ = 0;
  Block far_block_{};
  EffectDraw effect_block_of_{kNobody};
  Block effect_block_{};
  BlocksAhead ahead_;
};

// The luck of players who choose at random, kept apart from the table's.
class Whim {
 public:
  explicit Whim(GameId id) : id_(id), ahead_(id, Purpose::choice) {}

  GameId id() const { return id_; }

  int pick_option(const CommonState& table) {
    const int move = table.spins[table.mover];
    const int tag = table.question.tag;
    if (tag >= kWordsPerBlock) return below(far_word(table.mover, move, tag), table.question.options);
    ahead_.reach(table.mover, move);
    return below(ahead_.word(tag), table.question.options);
  }

 private:
  std::uint32_t far_word(int seat, int move, int tag);

  GameId id_;
  std::int64_t far_key_ = -1;
  Block far_block_{};
  BlocksAhead ahead_;
};

}  // namespace lifesim
