// What one batch is to play.
#pragma once

#include "sim/lanes/lane_games.h"

namespace lifesim::lanes {

// A position lies in the middle of a turn, and the lanes take games only between turns.
class TurnEnds {
 public:
  // The State of this rollout as its first turn ends, until the next call. Null if the game ended first, and has its
  // outcome. The outcome's `order` is set either way.
  virtual const CommonState* reach(Rollout rollout, Outcome& outcome) = 0;

 protected:
  ~TurnEnds() = default;
};

// 1 to kGamesPerBatch games, whose numbers differ only in their low 32 bits.
struct BatchOrder {
  GameId first;
  std::span<Outcome> outcomes;
  std::span<const Rollout> rollouts;  // one for each outcome, or none for new games
  TurnEnds* turn_ends = nullptr;
  Ledger* ledger = nullptr;  // for new games only
};

}  // namespace lifesim::lanes
