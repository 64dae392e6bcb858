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

}  // namespace lifesim
