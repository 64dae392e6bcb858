// Intervals and tests. The methods and their limits are in docs/statistics.md.
#pragma once

#include <vector>

#include "sim/stats/estimate.h"
#include "sim/stats/mean.h"

namespace lifesim {

// The chance that an interval misses the truth.
inline constexpr double kUsualAlpha = 0.05;

// In fewer games, all may give one score or length by chance, and Student's interval then has no width.
inline constexpr std::uint64_t kFewestGamesToJudgeAMean = 30;

double normal_critical_value(double alpha);

// Student's t.
Estimate estimate_mean(const Mean& mean, double alpha = kUsualAlpha);
// For values from 0 to 1: Wilson's, widened to the exact bound where few games went one way.
Estimate estimate_share(const Mean& mean, double alpha = kUsualAlpha);
// For a difference of shares. It keeps a width even when no game has differed yet.
Estimate estimate_share_difference(const Mean& mean, double alpha = kUsualAlpha);
// The greatest of some gains over a common baseline minus the least. Noise alone spreads equal gains apart, so the
// value leans high where they are close, and the interval then reaches down to 0.
Estimate estimate_spread(std::span<const Mean> gains, double alpha = kUsualAlpha);
// From the two intervals alone. When the games share their luck it is wider than it need be.
Estimate difference_of(const Estimate& a, const Estimate& b);
Estimate known_exactly(double value);

// The furthest that the interval reaches from the value; infinite when there is none.
double reach_of(const Estimate& estimate);

// Two-sided, against a true mean of zero.
double p_value(const Mean& mean);
// Adjusted so that the chance of any false claim among them all is at most the level they are compared with.
std::vector<double> holm_adjusted(const std::vector<double>& p_values);
// The same for the tests of each other option against the one that did best in the same games. Any option could have
// done best, so every pair counts as tested.
std::vector<double> holm_adjusted_against_best(std::vector<double> p_values);

// Game counts at which a run may stop, growing by `factor` to `cap`. All but the cap seat any table evenly.
std::vector<std::uint64_t> looks_up_to(std::uint64_t cap, double factor);

// 1 when the whole interval is above the level, -1 when it is below, and 0 otherwise.
inline int side_of(const Estimate& estimate, double level) {
  if (!estimate.low) return 0;
  return *estimate.low > level ? 1 : (*estimate.high < level ? -1 : 0);
}

}  // namespace lifesim
