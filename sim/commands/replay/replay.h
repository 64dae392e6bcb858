// What happened in game K of that run?
#pragma once

#include "sim/commands/core/command.h"
#include "sim/commands/studies/chosen_game.h"

namespace lifesim {

Command replay_command();

Task replay_task(Options& options);

// The game's events in order, and its final count. With `turns`, only so many, and the standings after them.
Json replay_results(const ChosenGame& chosen, const std::atomic<bool>* cancelled = nullptr, int turns = 0,
                    const Told& told = {});

namespace describe {
void replay(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
