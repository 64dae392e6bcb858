// Who is ahead in a position with no decision due?
#pragma once

#include "sim/commands/setup/study.h"

namespace lifesim {

// `match` starts from the position, with its lineup in seat order.
Json who_is_ahead(const MatchSetup& match, const RunLength& length, Runner& runner);

}  // namespace lifesim
