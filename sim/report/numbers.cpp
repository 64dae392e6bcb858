#include "sim/report/numbers.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/report/wording.h"

namespace lifesim::report {
std::string decimal_text(double number, int decimals, bool show_plus) {
  constexpr double too_long_to_spell = 1e18;
  const char* sign = number < 0 ? "-" : show_plus ? "+" : "";
  double size = std::abs(number);
  if (size >= too_long_to_spell) return fmt::format("{}{:.3g}", sign, size);
  if (decimals < 0) {
    const double step = std::pow(10.0, -decimals);
    size = std::round(size / step) * step;
  }
  const std::string digits = fmt::format("{:.{}f}", size, std::max(decimals, 0));
  const bool zero = digits.find_first_not_of("0.") == std::string::npos;
  return zero ? digits : sign + group_thousands(digits);
}

std::string round_trip_text(std::optional<double> number) {
  if (!if_finite(number)) return "";
  return *number == 0 ? "0" : fmt::format("{}", *number);
}

}  // namespace lifesim::report
