// All that a designer first asks about an edition, in one result.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command audit_command();

Task audit_task(Options& options);

namespace describe {
void audit(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
