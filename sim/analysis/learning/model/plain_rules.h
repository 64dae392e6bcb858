// A few rules, of a few conditions each, that make the choices of a strategy where most is at stake.
#pragma once

#include "sim/analysis/learning/model/comparisons.h"
#include "sim/analysis/learning/model/cuts.h"
#include "sim/analysis/learning/model/score.h"

namespace lifesim::learning {

// In a yes-or-no decision it says yes when its conditions hold. In any other it takes, of the options that meet them,
// the one that `ranked` puts on top, or else the first.
struct PlainRule {
  static constexpr int kUnranked = -1;

  Product conditions;
  int ranked = kUnranked;  // an input
  bool takes_lowest = false;
  double promise = 0;  // the stakes of the choices that it puts right
};

// What the comparisons show of one input.
struct Usage {
  enum class Role {
    unused,
    label,      // it can only be equal to something
    threshold,  // it can be above or below something too
    number,     // and options can be ranked by it
  };

  Role role = Role::number;
  Cuts cuts;
  bool varies_by_option = false;

  bool is_flag() const { return cuts.values == std::vector<double>{0, 1}; }
};

std::vector<Usage> usages_in(const Comparisons& comparisons, const std::vector<Usage::Role>& roles);

struct Aim {
  double least_promise = 0;  // of a rule
  // The strategy's choices are near the best, so a rule is judged mostly by the gains that it brings, whose noise
  // cancels. Otherwise it is judged by making the same choices, good or bad.
  bool plays_to_win = false;
};

// The first rule that any option meets decides.
std::vector<PlainRule> find_plain_rules(const Comparisons& comparisons, const std::vector<Usage>& usages,
                                        const Aim& aim);

// In the language of strategies. With no rule it is `no` or `first`.
std::string plain_rules_text(const Subject& subject, const std::vector<Usage>& usages,
                             const std::vector<PlainRule>& rules);

}  // namespace lifesim::learning
