#include "sim/learning/cuts.h"

#include <fmt/format.h>

#include <cmath>

namespace lifesim::learning {
namespace {

constexpr std::size_t kMostSampled = 2000;
constexpr std::array kQuantiles{0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.97};

// Stops once there are too many to give each a bin.
std::vector<double> distinct_values(std::span<const float> a, std::span<const float> b) {
  std::vector<double> values;
  for (const std::span<const float> side : {a, b}) {
    for (const double value : side) {
      const auto place = std::ranges::lower_bound(values, value);
      if (place == values.end() || *place != value) values.insert(place, value);
      if (values.size() > Cuts::kMostBins) return values;
    }
  }
  return values;
}

double roundest_between(double low, double high) {
  constexpr int kDigitsOfAFloat = 7;
  if (low == std::floor(low) && high == std::floor(high)) return low;
  for (int digits = 1; digits < kDigitsOfAFloat; ++digits) {
    const double number = to_significant_digits((low + high) / 2, digits);
    if (static_cast<float>(number) > low && static_cast<float>(number) < high) return number;
  }
  return (low + high) / 2;
}

double unit_of(std::vector<double> sample) {
  std::erase(sample, 0.0);
  if (sample.empty()) return 1;
  const auto typical = sample.begin() + std::ssize(sample) * 3 / 4;
  std::ranges::nth_element(sample, typical, {}, [](double value) { return std::abs(value); });
  return std::ldexp(1.0, std::ilogb(*typical));
}

}  // namespace

double to_significant_digits(double number, int digits) {
  return std::strtod(fmt::format("{:.{}g}", number, digits).c_str(), nullptr);
}

Cuts cuts_for(std::span<const float> a, std::span<const float> b) {
  const std::vector<double> distinct = distinct_values(a, b);
  Cuts cuts;
  if (distinct.size() <= Cuts::kMostBins) {
    for (std::size_t next = 1; next < distinct.size(); ++next)
      cuts.knots.push_back(roundest_between(distinct[next - 1], distinct[next]));
    if (std::ranges::all_of(distinct, [](double value) { return value == std::floor(value); })) cuts.values = distinct;
    cuts.unit = unit_of(distinct);
    return cuts;
  }
  std::vector<double> sample;
  for (const std::span<const float> side : {a, b}) {
    for (std::size_t row = 0; row < side.size(); row += 1 + side.size() / kMostSampled) sample.push_back(side[row]);
  }
  std::ranges::sort(sample);
  const bool has_both_signs = sample.front() < 0 && sample.back() > 0;
  if (has_both_signs) cuts.knots.push_back(0);
  for (const double quantile : kQuantiles) {
    const auto place = static_cast<std::size_t>(quantile * static_cast<double>(sample.size()));
    cuts.knots.push_back(to_significant_digits(sample[place], 2));
  }
  std::ranges::sort(cuts.knots);
  cuts.knots.erase(std::unique(cuts.knots.begin(), cuts.knots.end()), cuts.knots.end());
  cuts.unit = unit_of(std::move(sample));
  return cuts;
}

}  // namespace lifesim::learning
