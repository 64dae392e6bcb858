// Where a batch keeps each part of a game's state.
#pragma once

#include <cstring>

#include "engine/core/deck.h"
#include "sim/lanes/tables.h"

namespace lifesim::lanes {

// The players' columns come first, the mover's at the front. The table's follow, then each game's own.
inline constexpr int kColumnsPerPlayer = 6;
inline constexpr int kTableColumn = kMaxPlayers * kColumnsPerPlayer;
inline constexpr int kOwnColumn = kTableColumn + 21;
inline constexpr int kColumns = kOwnColumn + 3;

// The extra cache line keeps one game's words from crowding into a few sets of the cache.
inline constexpr int kColumnLength = kGamesPerBatch + 16;

// Some bits of a column. Only a whole word may be negative.
struct Field {
  int column = 0;
  int shift = 0;
  int bits = kLaneBits;

  // A player's field is the mover's. This is the same field of whoever plays `place` turns later.
  constexpr Field of(int place) const { return {column + place * kColumnsPerPlayer, shift, bits}; }
  constexpr bool is_whole() const { return bits == kLaneBits; }
  constexpr std::int32_t ones() const { return static_cast<std::int32_t>(~0U >> (kLaneBits - bits)); }
};

// Face-down decks are held as the scalar engine holds them, since swapping two bytes beats anything done in vectors.
// They stay where they are when games change lanes, so each game has the number of its own.
inline constexpr int kDecksPerGame = 3;
inline constexpr Field kDeckNumber{kColumns - 1};

struct alignas(64) AlignedDeck {
  Deck deck;  // a short one then lies in one cache line
};

[[gnu::always_inline]] inline int draw_with(Deck& deck, std::int32_t luck) {
  struct KnownLuck {
    std::uint32_t word;
    int pick(int /*word*/, int count) const { return below(word, count); }
  } known{static_cast<std::uint32_t>(luck)};
  return deck.draw(known, kCardWord);
}

// Most of a Deck is room for cards that a short one does not have.
[[gnu::always_inline]] inline void copy_deck(const Deck& from, Deck& to) {
  constexpr int kShortBytes = alignof(AlignedDeck);
  if (from.size() + sizeof(Deck) - kMaxDeck > kShortBytes) {
    to = from;
  } else {
    std::memcpy(static_cast<void*>(&to), &from, kShortBytes);
  }
}

// One game of a batch, to be read or set out word by word.
struct OneGame {
  std::int32_t* words;  // its word of the first column
  AlignedDeck* decks;   // of the whole batch

  OneGame further(int lanes) const { return {words + lanes, decks}; }
  Deck& deck(int which) const { return decks[which * kGamesPerBatch + at(kDeckNumber)].deck; }

  std::int32_t get(Field field) const { return at(field) >> field.shift & field.ones(); }
  void clear(int first_column, int columns) const {
    for (int column = first_column; column < first_column + columns; ++column) set({column}, 0);
  }
  void set(Field word, std::int64_t value) const { at(word) = static_cast<std::int32_t>(value); }
  // For some bits of a word that has been cleared.
  void fill(Field field, std::int64_t value) const { at(field) |= static_cast<std::int32_t>(value << field.shift); }

 private:
  std::int32_t& at(Field field) const { return words[std::ptrdiff_t{field.column} * kColumnLength]; }
};

}  // namespace lifesim::lanes
