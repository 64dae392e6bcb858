// The main figures of an edition, and what a change does to them.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command overview_command();

namespace describe {
void overview(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
