// Learning in rounds. Each plays the latest strategy, finds where other options would have won more, and fits the
// rules afresh. A trial then decides whether the new strategy takes the place of the best so far.
#pragma once

#include "engine/core/facts.h"
#include "sim/analysis/learning/tables.h"

namespace lifesim {

struct TrainingRound {
  std::uint64_t games = 0;  // of the budget, so far
  Mean gain;                // over the best before it
  bool is_kept = false;
};

struct Trained {
  StrategySource strategy;  // the start, unless a round was kept
  std::vector<TrainingRound> rounds;

  bool has_changed() const { return std::ranges::any_of(rounds, &TrainingRound::is_kept); }
};

// It plays none of the games that a run with the same seed would. After an interruption it gives the best so far.
Trained train(const Tables& tables, const StrategySource& start, std::uint64_t games, Runner& runner,
              const RunExtras& progress, DecisionSet to_learn = kEveryDecision);

}  // namespace lifesim
