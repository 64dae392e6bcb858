#pragma once

#include <span>

#include "engine/core/outcome.h"

namespace lifesim::learning {

// How much more a seat wins in games `a` than in games `b`, which had the same luck. A small sum of money seldom
// changes the winner, so a near win counts as part of one. That cuts the noise many times over.
double gain_between(std::span<const Outcome> a, std::span<const Outcome> b, int seat, int players);

}  // namespace lifesim::learning
