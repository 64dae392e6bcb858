#include "sim/analysis/learning/model/score.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lifesim::learning {
namespace {

std::string weight_text(double weight) { return fmt::format("{:.4g}", weight); }

// The one that most summands have, or none if none has any.
std::optional<Factor> commonest_factor(const Score& score) {
  std::map<Factor, int> counts;
  for (const Summand& summand : score) {
    for (const Factor& factor : summand.product) ++counts[factor];
  }
  if (counts.empty()) return std::nullopt;
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

void add_to_sum(std::string& sum, const std::string& text, bool is_negative) {
  sum += sum.empty() ? (is_negative ? "-" : "") : (is_negative ? " - " : " + ");
  sum += text;
}

}  // namespace

std::string factor_text(const Factor& factor, std::span<const Input> inputs) {
  const std::string& input = inputs[factor.input].text;
  const std::string beyond =
      factor.knot == 0 ? input : fmt::format("{} {} {}", input, factor.knot < 0 ? '+' : '-', std::abs(factor.knot));
  switch (factor.shape) {
    case Factor::Shape::value: return input;
    case Factor::Shape::above: return fmt::format("({} > {})", input, factor.knot);
    case Factor::Shape::at_most: return fmt::format("({} <= {})", input, factor.knot);
    case Factor::Shape::equal: return fmt::format("({} == {})", input, factor.knot);
    case Factor::Shape::excess: return fmt::format("max({}, 0)", beyond);
    default: return fmt::format("min({}, 0)", beyond);
  }
}

std::string score_text(const Score& score, std::span<const Input> inputs) {
  std::string sum;
  Score rest = score;
  while (const std::optional<Factor> common = commonest_factor(rest)) {
    Score with;
    Score without;
    for (Summand& summand : rest) {
      const auto place = std::ranges::find(summand.product, *common);
      const bool has_it = place != summand.product.end();
      if (has_it) summand.product.erase(place);
      (has_it ? with : without).push_back(std::move(summand));
    }
    rest = std::move(without);
    const bool is_negative = with.size() == 1 && with.front().weight < 0;
    if (is_negative) with.front().weight = -with.front().weight;
    const std::string inner = score_text(with, inputs);
    add_to_sum(sum, factor_text(*common, inputs) + "*" + (with.size() == 1 ? inner : "(" + inner + ")"), is_negative);
  }
  for (const Summand& constant : rest) add_to_sum(sum, weight_text(std::abs(constant.weight)), constant.weight < 0);
  return sum.empty() ? "0" : sum;
}

Bulk bulk_of(const Product& product, std::span<const Input> inputs) {
  constexpr int kCharactersOfAWeight = 12;
  Bulk bulk{1, kCharactersOfAWeight};
  for (const Factor& factor : product) {
    const Input& input = inputs[factor.input];
    // The start's own rule, taken once, is no part of what learning adds.
    const bool is_free =
        input.kind == Input::Kind::whole_start && product.size() == 1 && factor.shape == Factor::Shape::value;
    bulk.steps += (is_free ? 1 : input.steps) + (factor.shape == Factor::Shape::value ? 1
                                                 : factor.is_condition()              ? 2
                                                                                      : 3);
    bulk.characters += 1 + static_cast<int>(factor_text(factor, inputs).size());
  }
  return bulk;
}

}  // namespace lifesim::learning
