#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command strategy_list_command();
Command strategy_show_command();

}  // namespace lifesim
