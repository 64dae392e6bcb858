// Where a batch keeps each part of a game's state.
#pragma once

#include "sim/lanes/tables.h"

namespace lifesim::lanes {

// The players' words come first, each in a column for every place, the mover's at the front. The table's columns
// follow, then each game's own.
inline constexpr int kTableColumn = 9 * kMaxPlayers;
inline constexpr int kOwnColumn = kTableColumn + 29;
inline constexpr int kColumns = kOwnColumn + 6;

// The extra cache line keeps one game's words from crowding into a few sets of the cache.
inline constexpr int kColumnLength = kGamesPerBatch + 16;

// Some bits of a column. Only a whole word may be negative.
struct Field {
  int column = 0;
  int shift = 0;
  int bits = kLaneBits;

  // A player's field is the mover's. This is the same field of whoever plays `place` turns later.
  constexpr Field of(int place) const { return {column + place, shift, bits}; }
  constexpr bool is_whole() const { return bits == kLaneBits; }
  constexpr std::int32_t ones() const { return static_cast<std::int32_t>(~0U >> (kLaneBits - bits)); }
};

constexpr Field of_player(int word, int shift = 0, int bits = kLaneBits) { return {word * kMaxPlayers, shift, bits}; }

// The order of a face-down deck is a run of bytes, which stays where it is when its game changes lanes.
inline constexpr int kPilesPerGame = 3;
inline constexpr int kRoomOfPile = kMaxDeck + 1;

// One game of a batch, to be read or set out word by word.
struct OneGame {
  std::int32_t* words;  // its word of the first column
  std::uint8_t* piles;  // of the whole batch

  OneGame further(int lanes) const { return {words + lanes, piles}; }

  std::int32_t get(Field field) const { return at(field) >> field.shift & field.ones(); }
  void clear(int first_column, int columns) const {
    for (int column = first_column; column < first_column + columns; ++column) set({column}, 0);
  }
  void set(Field field, std::int64_t value) const {
    const auto word = static_cast<std::int32_t>(value << field.shift);
    at(field) = field.is_whole() ? word : (at(field) & ~(field.ones() << field.shift)) | word;
  }
  // For some bits of a word that has been cleared.
  void fill(Field field, std::int64_t value) const { at(field) |= static_cast<std::int32_t>(value << field.shift); }
  std::int32_t& at(Field field) const { return words[std::ptrdiff_t{field.column} * kColumnLength]; }
};

}  // namespace lifesim::lanes
