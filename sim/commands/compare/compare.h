// Is A better than B, or what does this rule change do? Both play the same seats, rivals, spins and cards.
#pragma once

#include "sim/commands/core/command.h"
#include "sim/commands/studies/compare_study.h"

namespace lifesim {

Command compare_command();

namespace describe {
void compare(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
