// Expected values are from arithmetic and from the standard tables.
#include "sim/stats/intervals.h"

#include <doctest/doctest.h>

#include <cmath>

#include "sim/stats/histogram.h"
#include "sim/stats/series.h"

namespace lifesim {
namespace {

Moments moments_of(std::initializer_list<std::int64_t> values) {
  Moments moments;
  for (const std::int64_t value : values) moments.add(value);
  return moments;
}

bool is_near(std::optional<double> value, double expected, double within = 1e-9) {
  return value && std::abs(*value - expected) <= within;
}

}  // namespace

TEST_CASE("a mean has Student's interval") {
  const Estimate estimate = estimate_mean(mean_of(moments_of({2, 4, 4, 4, 5, 5, 7, 9}), 8));
  CHECK(estimate.value == 5);
  CHECK(is_near(estimate.se, std::sqrt(32.0 / 7 / 8)));
  CHECK(is_near(estimate.high, 5 + 2.364624 * std::sqrt(32.0 / 7 / 8), 1e-5));
}

TEST_CASE("one game gives a value and no interval, and none gives nothing") {
  CHECK(estimate_mean(mean_of(moments_of({7}), 1)).value == 7);
  CHECK(!estimate_mean(mean_of(moments_of({7}), 1)).se);
  CHECK(!estimate_share(mean_of(Moments{}, 0)).value);
}

TEST_CASE("a share that was never seen keeps Wilson's upper bound") {
  const Estimate never = estimate_share(mean_of(Moments{}, 100));
  CHECK(never.low == 0);
  CHECK(is_near(never.high, 3.841459 / 103.841459, 1e-6));
}

TEST_CASE("a share seen a few times has the exact bound") {
  // Poisson's 95% limits: 0.0253 for one event, and 1.6235 for five.
  CHECK(is_near(estimate_share(mean_of({1, 1}, 1'000'000)).low, 0.0253e-6, 1e-10));
  CHECK(is_near(estimate_share(mean_of({5, 5}, 1'000'000)).low, 1.6235e-6, 1e-10));
  CHECK(is_near(estimate_share(mean_of({999'995, 999'995}, 1'000'000)).high, 1 - 1.6235e-6, 1e-10));
}

TEST_CASE("so has a difference in a few games that all go one way") {
  // Poisson's upper 95% limit for five events is 11.668.
  CHECK(is_near(estimate_share_difference(mean_of({5, 5}, 1'000'000)).high, 11.668e-6, 1e-9));
  CHECK(is_near(estimate_share_difference(mean_of({-5, 5}, 1'000'000)).low, -11.668e-6, 1e-9));
}

TEST_CASE("tests against the best of four pay for all six pairs") {
  const std::vector<double> adjusted = holm_adjusted_against_best({0.01, 0.001, 0.5});
  REQUIRE(adjusted.size() == 3);
  CHECK(is_near(adjusted[0], 0.05));
  CHECK(is_near(adjusted[1], 0.006));
  CHECK(adjusted[2] == 1);
}

TEST_CASE("variance stays exact far from zero") {
  constexpr std::int64_t kHuge = 10'000'000'000'000;
  CHECK(is_near(mean_of(moments_of({kHuge - 1, kHuge, kHuge + 1}), 3).variance, 1.0 / 3));
  CHECK(is_near(mean_of(moments_of({-kHuge - 1, -kHuge, -kHuge + 1}), 3).variance, 1.0 / 3));
}

TEST_CASE("planned strata add no error of their own") {
  const std::array<Stratum, 2> strata{{{2, moments_of({0, 2})}, {2, moments_of({100, 102})}}};
  CHECK(mean_of(strata, true).value == 51);
  CHECK(is_near(mean_of(strata, true).variance, 2.0 / 4));
  CHECK(is_near(mean_of(strata, false).variance, 10'004.0 / 3 / 4));
}

TEST_CASE("Holm's correction steps down and never falls") {
  const std::vector<double> adjusted = holm_adjusted({0.04, 0.01, 0.03, 0.005});
  const std::vector<double> expected{0.06, 0.03, 0.06, 0.02};
  for (std::size_t index = 0; index < expected.size(); ++index) CHECK(is_near(adjusted[index], expected[index]));
}

TEST_CASE("a p-value matches the normal table") { CHECK(is_near(p_value({1.959964, 1, 1e9}), 0.05, 1e-6)); }

TEST_CASE("a series has the unbiased error") {
  Series series;
  for (const double value : {10.0, 20.0}) series.add(value);
  CHECK(series.mean().value == 15);
  CHECK(series.mean().variance == 25);
}

TEST_CASE("quantiles are exact for small values, and within 1% for large ones of either sign") {
  Histogram small;
  Histogram large;
  for (int value = 1; value <= 1000; ++value) {
    small.add(value);
    large.add((value - 400) * std::int64_t{1'000'003});
  }
  CHECK(small.quantile(0.25, kUsualAlpha).value == 250);
  CHECK(small.quantile(0.5, kUsualAlpha).low == 469);  // 500 minus 1.96 * sqrt(250), rounded down
  CHECK(is_near(large.quantile(0.05, kUsualAlpha).value, -350e6, 3.5e6));
  CHECK(is_near(large.quantile(0.95, kUsualAlpha).value, 550e6, 5.5e6));
}

}  // namespace lifesim
