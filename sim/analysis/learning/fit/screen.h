// Looks over some ten thousand products at once for the few that are worth fitting.
#pragma once

#include "sim/analysis/learning/fit/design.h"

namespace lifesim::learning {

inline constexpr int kParents = 32;

// Tries each of the parents times each factor of each input, and gives those that line up most steadily, fold after
// fold, with `pulls`: how each row would have the lead change.
std::vector<Product> promising_products(const Design& design, const std::vector<Product>& parents,
                                        const Eigen::ArrayXf& pulls, std::size_t wanted);

}  // namespace lifesim::learning
