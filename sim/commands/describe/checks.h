// How checks read, in `check` and as goals.
#pragma once

#include "sim/commands/describe/parts.h"

namespace lifesim::describe {

// Of one of a check's `values`.
report::Figure checked_figure(const JsonReader& value);
std::string allowed_text(const JsonReader& value);
// Empty when every game of the check finished.
std::string unfinished_text(const JsonReader& check);
// Says who played the audit's metrics, if any check left that open.
void add_players_note(report::Section& section, const JsonReader& setup);

}  // namespace lifesim::describe
