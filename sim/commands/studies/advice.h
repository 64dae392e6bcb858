// Each option's chance of winning, found by playing on from a decision.
#pragma once

#include "sim/commands/setup/options.h"
#include "sim/run/runner.h"

namespace lifesim {

// `match` starts at the decision, with its lineup in seat order.
Json advice_for(const MatchSetup& match, const RunLength& length, Runner& runner);

}  // namespace lifesim
