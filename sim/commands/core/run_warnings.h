// What the runner has learned of the input by playing it.
#pragma once

#include "sim/commands/setup/options.h"
#include "sim/run/runner.h"

namespace lifesim {

// Says why the game did not finish, and how to replay it.
std::string unfinished_message(const UnfinishedGame& unfinished, const Options& options);

std::vector<std::string> warnings_from_play(const Runner& runner, const Options& options);

}  // namespace lifesim
