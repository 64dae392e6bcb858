#pragma once

#include <optional>

namespace lifesim {

// A measured number with its standard error and 95% interval. What cannot be estimated is left empty.
struct Estimate {
  std::optional<double> value;
  std::optional<double> se;
  std::optional<double> low;
  std::optional<double> high;
};

enum class Unit {
  share,   // 0.25 reads 25.0%
  points,  // a difference of shares: 0.012 reads +1.2 pts
  number,  // 5761.8 reads 5,761.8
  change,  // a difference of numbers, always signed
  exact,   // a count or a setting: no interval, no rounding
};

}  // namespace lifesim
