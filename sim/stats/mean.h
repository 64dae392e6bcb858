// A mean over games, and how uncertain it is.
#pragma once

#include <limits>
#include <span>

#include "sim/stats/moments.h"

namespace lifesim {

inline constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

struct Mean {
  double value = kUnknown;
  double variance = kUnknown;  // of the mean, not of one game
  double games = 0;

  Mean scaled(double factor) const { return {value * factor, variance * factor * factor, games}; }
  Mean shifted(double amount) const { return {value + amount, variance, games}; }
};

// The sum of two means from separate games.
Mean operator+(const Mean& a, const Mean& b);

struct Stratum {
  std::uint64_t games = 0;
  Moments moments;
};

// The mean of the values divided by `unit`.
Mean mean_of(const Moments& moments, std::uint64_t games, int unit = 1);

// When the design fixes how many games each stratum gets, differences between strata are no part of the error.
Mean mean_of(std::span<const Stratum> strata, bool fixed_by_design, int unit = 1);

// taken / (taken + passed), where a game may add several of each.
Mean ratio_of(const Moments& taken, const Moments& passed, const Moments& both, std::uint64_t games);

}  // namespace lifesim
