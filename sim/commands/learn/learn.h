// How is this edition best played?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command learn_command();

namespace describe {
void learn(const JsonReader& setup, const JsonReader& results, report::Document& document);
// "against expert, expert" or "at tables of 2, 3, 4".
std::string tables_text(const JsonReader& setup);
// The win share before and after, at each size of table.
report::Table before_and_after(const JsonReader& results, const std::string& before, const std::string& after);
}  // namespace describe

}  // namespace lifesim
