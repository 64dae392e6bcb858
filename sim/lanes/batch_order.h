// What one batch is to play.
#pragma once

#include "engine/track/own/state.h"
#include "sim/lanes/field.h"

namespace lifesim::lanes {

// A position lies in the middle of a turn, and the lanes take games only between turns.
class TurnEnds {
 public:
  // The State of this rollout as its first turn ends, and the part that own rules add, until the next call. Null if the
  // game ended first, and has its outcome. The outcome's `order` is set either way.
  virtual std::pair<const CommonState*, const own::State*> reach(const Rollout& rollout, Outcome& outcome) = 0;

 protected:
  ~TurnEnds() = default;
};

// 1 to kGamesPerBatch games, whose numbers differ only in their low 32 bits.
struct BatchOrder {
  GameId first;
  std::span<Outcome> outcomes;
  std::span<const Rollout> rollouts;  // one for each outcome, or none for new games
  TurnEnds* turn_ends = nullptr;
  Ledger* ledger = nullptr;  // these two are for new games only
  std::span<const LaneTreatment> treatments;
};

}  // namespace lifesim::lanes
