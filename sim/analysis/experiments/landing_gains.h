// What landing on each space does to a player's chance of winning.
#pragma once

#include "sim/run/runner.h"

namespace lifesim {

// By board row. A landing is set against every turn that began on the same space, so that it is the spin which is
// measured, and not how well those who come that way were doing already.
std::vector<Estimate> landing_gains(const MatchSetup& match, std::uint64_t games, Runner& runner);

}  // namespace lifesim
