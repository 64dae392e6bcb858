// Fits a score to comparisons, so that it ranks the better option higher where most is at stake.
//
// Each comparison is a vote for A or B that weighs as much as its gain. The loss of a vote is sqrt(1 + m^2) - m, where
// m is the lead that the score gives the option voted for. However noisy the gains, the best lead then has the sign of
// their mean. Summands are added and dropped one at a time, while the loss says that they earn their place.
#pragma once

#include "sim/analysis/learning/model/comparisons.h"
#include "sim/analysis/learning/model/score.h"

namespace lifesim::learning {

struct Evidence {
  const Comparisons* comparisons = nullptr;
  double weight = 1;
};

// How plain a rule must be.
struct Thrift {
  double price_of_a_step = 0;  // in win share, for each comparison
  bool presumes_yes = false;   // the rule is `yes` unless the evidence against is strong
};

// The score and the rule are empty when the comparisons tell nothing.
struct Fitted {
  Score score;            // has whatever stands out from the noise
  std::string rule;       // a shorter score; or the start's rule, `yes` or `no`, if that is as good
  double clear_lead = 1;  // in the score; a smaller one may be noise
};

// It carries on from `earlier`.
Fitted fit_rule(const Subject& subject, std::span<const Evidence> evidence, const Score& earlier, const Thrift& thrift);

}  // namespace lifesim::learning
