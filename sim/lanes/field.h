// Where a batch keeps each part of a game's state.
#pragma once

#include "sim/lanes/tables.h"

namespace lifesim::lanes {

// The players' columns come first, the mover's at the front. The table's follow, then each game's own and its decks.
inline constexpr int kColumnsPerPlayer = 6;
inline constexpr int kTableColumn = kMaxPlayers * kColumnsPerPlayer;
inline constexpr int kOwnColumn = kTableColumn + 16;
inline constexpr int kColumnsPerDeck = 1 + DeckPlan::kMostPlanes * DeckPlan::kMostWords;
constexpr int deck_column(int deck) { return kOwnColumn + 2 + deck * kColumnsPerDeck; }
inline constexpr int kColumns = deck_column(3);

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

}  // namespace lifesim::lanes
