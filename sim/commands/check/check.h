// Is the game still balanced?
#pragma once

#include "sim/commands/setup/study.h"

namespace lifesim {

// The file is the one word of the options. With --record, each check that has a tolerance takes today's value as its
// baseline, and `results.recorded` is the file with those baselines.
Task check_task(Options& options);

}  // namespace lifesim
