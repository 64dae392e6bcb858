// A learned score: a weighted sum of products, each of up to three simple functions of the inputs.
#pragma once

#include <compare>
#include <span>

#include "sim/analysis/learning/model/subject.h"

namespace lifesim::learning {

struct Factor {
  enum class Shape { value, above, at_most, equal, excess, shortfall };

  int input = 0;
  Shape shape = Shape::value;
  double knot = 0;

  auto operator<=>(const Factor&) const = default;
  bool is_condition() const { return shape >= Shape::above && shape <= Shape::equal; }
};

inline constexpr std::size_t kMostFactors = 3;

// In rising order. With no factor it is 1.
using Product = std::vector<Factor>;

struct Summand {
  Product product;
  double weight = 0;
};

using Score = std::vector<Summand>;

inline Score scaled(Score score, double factor) {
  for (Summand& summand : score) summand.weight *= factor;
  return score;
}

// May stand beside any operator.
std::string factor_text(const Factor& factor, std::span<const Input> inputs);
// In the language of strategies, with common factors taken out.
std::string score_text(const Score& score, std::span<const Input> inputs);

// What a summand adds to a rule, at most.
struct Bulk {
  int steps = 0;
  int characters = 0;
};
Bulk bulk_of(const Product& product, std::span<const Input> inputs);

}  // namespace lifesim::learning
