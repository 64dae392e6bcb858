#pragma once

#include "engine/core/seating.h"

namespace lifesim {

// How one game ended. Every list is by seat.
struct Outcome {
  BySeat<Money> scores{};
  BySeat<Money> halfway{};  // the standings half way through; all zero when the game ended sooner
  SeatOrder order{};
  bool unfinished = false;
  int moves = 0;
  int turns = 0;

  bool operator==(const Outcome&) const = default;
};

}  // namespace lifesim
