// What does this strategy come down to, in a few rules that a player can remember?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command explain_command();

namespace describe {
void explain(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
