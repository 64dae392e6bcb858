// Fits a score to comparisons, so that it ranks the better option higher where most is at stake.
//
// Each comparison is a vote for A or B that weighs as much as its gain. The loss of a vote is sqrt(1 + m^2) - m, where
// m is the lead that the score gives the option voted for. However noisy the gains, the best lead then has the sign of
// their mean. Summands are added and dropped one at a time, while the loss says that they earn their place.
#pragma once

#include "sim/learning/comparisons.h"
#include "sim/learning/score.h"

namespace lifesim::learning {

struct Evidence {
  const Comparisons* comparisons = nullptr;
  double weight = 1;
};

struct Fitted {
  Score score;       // empty when the comparisons tell nothing
  std::string rule;  // that score, unless the start's rule, `yes` or `no` is as good
};

// It carries on from `earlier`. The score takes at most `most_steps`.
Fitted fit_rule(const Subject& subject, std::span<const Evidence> evidence, const Score& earlier, int most_steps);

}  // namespace lifesim::learning
