#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

// Lists the commands whose names begin with `group`.
std::string general_help(std::string_view group = "");
std::string command_help(const Command& command);
// In roff.
std::string manual_page();

}  // namespace lifesim
