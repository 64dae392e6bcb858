// What should I do in this position, or who is ahead?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command advise_command();

// The position is a typed file, or a decision in a game that `replay` would tell.
Task advise_task(Options& options);

namespace describe {
void advise(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
