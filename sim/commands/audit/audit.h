// All that a designer first asks about an edition, in one result.
#pragma once

#include "sim/commands/setup/study.h"

namespace lifesim {

Task audit_task(Options& options);

}  // namespace lifesim
