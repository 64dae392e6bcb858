// What the people's choices in a finished game cost them.
#pragma once

#include "sim/commands/studies/chances.h"

namespace lifesim {

// The choices that clearly lost most chance of winning, when `seated` plays on from each option.
Json costliest_choices(const MatchSetup& seated, const Watch& watch, unsigned people, Runner& runner);

}  // namespace lifesim
