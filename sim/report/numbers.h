// What the renderers share about writing a number.
#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "sim/report/document.h"

namespace lifesim::report {

// Infinity and NaN count as missing.
inline std::optional<double> if_finite(std::optional<double> number) {
  return number && std::isfinite(*number) ? number : std::nullopt;
}

// From a stored value to the one that is read.
inline double display_factor(Unit unit) { return unit == Unit::share || unit == Unit::points ? 100 : 1; }
inline bool is_difference(Unit unit) { return unit == Unit::points || unit == Unit::change; }

// With thousands commas, and no sign on zero. Negative `decimals` round to tens, hundreds and so on.
std::string decimal_text(double number, int decimals, bool show_plus = false);
// Reads back as the same double. Empty when missing.
std::string round_trip_text(std::optional<double> number);

}  // namespace lifesim::report
