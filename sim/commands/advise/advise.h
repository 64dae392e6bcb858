// What should I do in this position, or who is ahead?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command advise_command();

// The position is a typed file, or a decision in a game that `replay` would tell.
Task advise_task(Options& options);

// The results for a match that starts at a decision, with its lineup in seat order.
Json advice_for(const MatchSetup& match, const RunLength& length, Runner& runner);

namespace describe {
void advise(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
