#pragma once

#include "sim/cli/arguments.h"

namespace lifesim {

// `edition ...` and `strategy ...`, which play no games.
void run_catalog_command(Invocation& invocation);

}  // namespace lifesim
