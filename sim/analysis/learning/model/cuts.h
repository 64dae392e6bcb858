// The round numbers at which a rule may cut one input.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace lifesim::learning {

struct Cuts {
  static constexpr int kMostBins = 16;

  std::vector<double> knots;   // rising; none for an input that never changes
  std::vector<double> values;  // of each bin, if they are a few whole numbers
  double unit = 1;             // a power of two, about as large as the input

  int bins() const { return static_cast<int>(knots.size()) + 1; }
  // The knots that lie below the value.
  int bin_of(double value) const { return static_cast<int>(std::ranges::lower_bound(knots, value) - knots.begin()); }
};

// `b` may be empty.
Cuts cuts_for(std::span<const float> a, std::span<const float> b);

// Adds the few places where the answers turn most sharply, if the input has too many values to cut at each.
void add_turning_points(Cuts& cuts, std::span<const float> values, const std::vector<bool>& answers);

double to_significant_digits(double number, int digits);

}  // namespace lifesim::learning
