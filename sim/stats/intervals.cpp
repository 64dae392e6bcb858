#include "sim/stats/intervals.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numeric>

namespace lifesim {
namespace {

using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Student = boost::math::students_t_distribution<double, InDoubles>;

constexpr std::uint64_t kEverySeatOrder = 720;  // 6!

double student_critical_value(double alpha, double games) {
  // A result asks for the same value hundreds of times.
  thread_local std::array<double, 3> last{};
  if (last[0] != alpha || last[1] != games) {
    last = {alpha, games, quantile(complement(Student(std::max(1.0, games - 1)), alpha / 2))};
  }
  return last[2];
}

Estimate around(const Mean& mean, double centre, double half_width) {
  if (std::isnan(mean.value)) return {};
  if (std::isnan(mean.variance)) return {mean.value};
  return {mean.value, std::sqrt(mean.variance), centre - half_width, centre + half_width};
}

double games_that_differ(const Mean& mean) { return mean.variance * mean.games * mean.games; }

// A handful of games that differ is not taken for certainty: with none, the interval is as wide as Wilson's for a share
// never seen. The allowance fades as such games mount up.
double cautious_error(const Mean& mean, double critical_value) {
  constexpr double kGamesToHalveIt = 8;
  const double unseen = critical_value / std::max(mean.games, 1.0);
  return std::sqrt(mean.variance + unseen * unseen / (1 + games_that_differ(mean) / kGamesToHalveIt));
}

// The normal curve's error in the tail of a count grows as z^3 / sqrt(count). This is 14 events at 95%, and many more
// at the confidence that a check needs.
bool is_small_count(double count, double z) { return count < std::pow(z, 6) / 4; }

// Clopper and Pearson's lower bound where the count is small, and otherwise the share itself. Ties and planned seats
// lower the variance, which is the same as having more games.
double exact_lower_bound(double share, double variance, double alpha) {
  if (!(share > 0 && share < 1 && variance > 0)) return share;
  const double games = share * (1 - share) / variance;
  const double count = share * games;
  if (!is_small_count(count, normal_critical_value(alpha))) return share;
  return count < 0.1 ? 0 : boost::math::ibeta_inv(count, games - count + 1, alpha / 2, InDoubles());
}

// When the few games that differ mostly differ one way, the truth may lie further that way, as with any small count.
double reach_away_from_zero(const Mean& mean, double alpha) {
  const double z = normal_critical_value(alpha);
  const double count = games_that_differ(mean);
  if (!(count > 0) || !is_small_count(count, z)) return 0;
  const double exact = boost::math::gamma_q_inv(count + 1, alpha / 2, InDoubles()) - count;
  const double one_way = std::min(1.0, std::abs(mean.value) * mean.games / count);
  return std::lerp(z * std::sqrt(count), exact, one_way) / mean.games;
}

Estimate kept_within(Estimate estimate, double lowest, double highest) {
  if (!estimate.low) return estimate;
  estimate.low = std::min(std::max(*estimate.low, lowest), *estimate.value);
  estimate.high = std::max(std::min(*estimate.high, highest), *estimate.value);
  return estimate;
}

}  // namespace

double normal_critical_value(double alpha) {
  return quantile(complement(boost::math::normal_distribution<double, InDoubles>(), alpha / 2));
}

Estimate estimate_mean(const Mean& mean, double alpha) {
  return around(mean, mean.value, student_critical_value(alpha, mean.games) * std::sqrt(mean.variance));
}

Estimate estimate_share(const Mean& mean, double alpha) {
  const double z = normal_critical_value(alpha);
  const double pull = z * z / std::max(mean.games, 1.0);
  const double half_width = std::sqrt(z * z * mean.variance + pull * pull / 4) / (1 + pull);
  Estimate share = around(mean, (mean.value + pull / 2) / (1 + pull), half_width);
  if (!share.low) return share;
  share.low = std::min(*share.low, exact_lower_bound(mean.value, mean.variance, alpha));
  share.high = std::max(*share.high, 1 - exact_lower_bound(1 - mean.value, mean.variance, alpha));
  return kept_within(share, 0, 1);
}

Estimate estimate_share_difference(const Mean& mean, double alpha) {
  const double t = student_critical_value(alpha, mean.games);
  Estimate difference = around(mean, mean.value, t * cautious_error(mean, t));
  if (!difference.low) return difference;
  const double furthest = mean.value + std::copysign(reach_away_from_zero(mean, alpha), mean.value);
  difference.low = std::min(*difference.low, furthest);
  difference.high = std::max(*difference.high, furthest);
  return kept_within(difference, -1, 1);
}

// Two gains over one baseline hardly ever move against each other in a game, so the sum of their variances bounds that
// of their difference.
Estimate estimate_spread(std::span<const Mean> gains, double alpha) {
  if (gains.empty() || std::ranges::any_of(gains, [](const Mean& gain) { return std::isnan(gain.value); })) return {};
  if (gains.size() == 1) return known_exactly(0);
  const auto gap = [](const Mean& a, const Mean& b, double risk) {
    return estimate_share_difference({a.value - b.value, a.variance + b.variance, std::min(a.games, b.games)}, risk);
  };
  const auto [least, most] = std::ranges::minmax(gains, {}, &Mean::value);
  Estimate spread = gap(most, least, alpha);
  if (std::ranges::any_of(gains, [](const Mean& gain) { return std::isnan(gain.variance); })) return {spread.value};
  const auto furthest = [&](std::optional<double> Estimate::* end, double risk) {
    double found = 0;
    for (const Mean& a : gains) {
      for (const Mean& b : gains) found = &a == &b ? found : std::max(found, *(gap(a, b, risk).*end));
    }
    return found;
  };
  // Any pair could raise the low end by chance, but only the truly furthest pair could leave the high end too low.
  spread.low = furthest(&Estimate::low, alpha / static_cast<double>(gains.size() * (gains.size() - 1)));
  spread.high = furthest(&Estimate::high, alpha);
  return spread;
}

// Zou and Donner's method, which keeps each interval's lopsidedness.
Estimate difference_of(const Estimate& a, const Estimate& b) {
  if (!a.value || !b.value) return {};
  const double value = *a.value - *b.value;
  if (!a.low || !b.low) return {value};
  return {value, std::hypot(a.se.value_or(0), b.se.value_or(0)),
          value - std::hypot(*a.value - *a.low, *b.high - *b.value),
          value + std::hypot(*a.high - *a.value, *b.value - *b.low)};
}

Estimate known_exactly(double value) { return {value, 0.0, value, value}; }

double reach_of(const Estimate& estimate) {
  if (!estimate.low) return std::numeric_limits<double>::infinity();
  return std::max(*estimate.value - *estimate.low, *estimate.high - *estimate.value);
}

double p_value(const Mean& mean) {
  if (std::isnan(mean.variance) || mean.value == 0) return 1;
  const double t = std::abs(mean.value) / cautious_error(mean, normal_critical_value(kUsualAlpha));
  return 2 * cdf(complement(Student(mean.games - 1), t));
}

std::vector<double> holm_adjusted(const std::vector<double>& p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return p_values[a] < p_values[b]; });
  std::vector<double> adjusted(p_values.size());
  double so_far = 0;
  std::size_t left = order.size();
  for (const std::size_t test : order) {
    so_far = std::max(so_far, p_values[test] * static_cast<double>(left--));
    adjusted[test] = std::min(so_far, 1.0);
  }
  return adjusted;
}

std::vector<double> holm_adjusted_against_best(std::vector<double> p_values) {
  const std::size_t others = p_values.size();
  p_values.resize(others * (others + 1) / 2, 1);
  std::vector<double> adjusted = holm_adjusted(p_values);
  adjusted.resize(others);
  return adjusted;
}

std::vector<std::uint64_t> looks_up_to(std::uint64_t cap, double factor) {
  std::vector<std::uint64_t> looks;
  for (std::uint64_t rounds = 2; rounds * kEverySeatOrder < cap;) {
    looks.push_back(rounds * kEverySeatOrder);
    rounds = static_cast<std::uint64_t>(std::ceil(static_cast<double>(rounds) * factor));
  }
  looks.push_back(cap);
  return looks;
}

}  // namespace lifesim
