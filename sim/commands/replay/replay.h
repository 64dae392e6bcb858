// What happened in game K of that run?
#pragma once

#include "sim/commands/replay/chosen_game.h"
#include "sim/commands/setup/study.h"

namespace lifesim {

Task replay_task(Options& options);

// The game's events in order, and its final count.
Json replay_results(const ChosenGame& chosen, const std::atomic<bool>* cancelled = nullptr);

}  // namespace lifesim
