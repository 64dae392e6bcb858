// Is A better than B, or what does this rule change do? Both play the same seats, rivals, spins and cards.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command compare_command();

Study compare_study(Options& options);
Study stored_compare_study(const JsonReader& setup);

// Whether the two must play the very same games.
bool plays_alike(const MatchSetup& a, const MatchSetup& b);

namespace describe {
void compare(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
