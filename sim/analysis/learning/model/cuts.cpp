#include "sim/analysis/learning/model/cuts.h"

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

// As a regression tree would split the answers, which are in the order of their values.
void split_answers(std::span<const std::pair<float, bool>> answers, int depth, std::vector<double>& knots) {
  constexpr double kLeastExplained = 0.05;
  const auto count = static_cast<double>(answers.size());
  const auto all_yeses = static_cast<double>(std::ranges::count(answers, true, &std::pair<float, bool>::second));
  double most = kLeastExplained * all_yeses * (count - all_yeses) / count + 1e-9;
  std::size_t best = 0;
  double yeses = 0;
  for (std::size_t below = 1; below < answers.size(); ++below) {
    yeses += answers[below - 1].second;
    const auto part = static_cast<double>(below);
    const double explained = std::pow(yeses - all_yeses * part / count, 2) * count / (part * (count - part));
    if (answers[below - 1].first == answers[below].first || explained <= most) continue;
    most = explained;
    best = below;
  }
  if (best == 0) return;
  knots.push_back(roundest_between(answers[best - 1].first, answers[best].first));
  for (const auto side : {answers.first(best), answers.subspan(best)}) {
    if (depth > 1) split_answers(side, depth - 1, knots);
  }
}

}  // namespace

void add_turning_points(Cuts& cuts, std::span<const float> values, const std::vector<bool>& answers) {
  if (distinct_values(values, {}).size() <= Cuts::kMostBins) return;
  std::vector<std::pair<float, bool>> sorted;
  for (std::size_t row = 0; row < values.size(); row += 1 + values.size() / (10 * kMostSampled))
    sorted.emplace_back(values[row], answers[row]);
  std::ranges::sort(sorted);
  split_answers(sorted, 2, cuts.knots);
  std::ranges::sort(cuts.knots);
  cuts.knots.erase(std::ranges::unique(cuts.knots).begin(), cuts.knots.end());
}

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
