#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

// The table of commands, and the workbench.
const std::vector<Command>& program_commands();

// Lists the commands whose names begin with `group`.
std::string general_help(std::string_view group = "");
std::string command_help(const Command& command);
// In roff.
std::string manual_page();

}  // namespace lifesim
