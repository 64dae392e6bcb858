#include "sim/analysis/search/round_numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/text/number_words.h"

namespace lifesim::search {
namespace {

double power_below(double size) { return std::pow(10.0, std::floor(std::log10(size) + 1e-9)); }

double step_at_size(double size, double finest) {
  if (size < finest) return finest;
  const double power = power_below(size);
  return std::max(finest, size < 2 * power ? power / 20 : power / 10);
}

double without_binary_noise(double number) { return std::stod(plain_number(number)); }

}  // namespace

std::vector<double> round_numbers(double low, double high, double start, bool whole) {
  constexpr double kSlack = 1e-6;
  const double width = high - low;
  if (!(width > 1e-9 * std::max({std::abs(low), std::abs(high), 1e-9}))) return {};
  const double size = std::clamp(start == 0 ? width / 10 : std::abs(start), width * 1e-5, width);
  const double finest = std::max(power_below(size) / 10, whole ? 1.0 : 0.0);
  std::vector<double> numbers;
  for (double at = low - finest * 2 * kSlack;;) {
    // Below 0 the steps shrink on the way up, so the size is taken just ahead.
    const double step = step_at_size(std::min(std::abs(at + finest / 2), width), finest);
    at = (std::floor(at / step + kSlack * finest / step) + 1) * step;
    if (at > high + finest * kSlack) return numbers;
    numbers.push_back(without_binary_noise(at));
  }
}

double nearest_round_number(double number, bool whole) {
  const double step = step_at_size(std::abs(number), whole ? 1 : 1e-9);
  return without_binary_noise(std::round(number / step) * step);
}

int roughness_of(double number) {
  constexpr double kLargestPlainCount = 30;
  if (number == std::round(number) && std::abs(number) <= kLargestPlainCount) return 0;
  std::string digits = fmt::format("{:.11e}", std::abs(number));
  digits.erase(digits.find('e'));
  std::erase(digits, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits.size() < 2 ? 0 : 2 * static_cast<int>(digits.size() - 1) - (digits.back() == '5' ? 1 : 0);
}

}  // namespace lifesim::search
