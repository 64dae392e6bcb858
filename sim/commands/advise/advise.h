// What should I do in this position?
#pragma once

#include "sim/commands/setup/study.h"

namespace lifesim {

// The position is a typed file, or a decision in a game that `replay` would tell.
Task advise_task(Options& options);

}  // namespace lifesim
