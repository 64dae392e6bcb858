// `play` in a terminal: it runs the command again after each answer, and prints what is new.
#pragma once

#include "sim/commands/core/command.h"
#include "sim/commands/core/context.h"

namespace lifesim {

ExitStatus converse(const Command& play, Options options, Context& terminal);

}  // namespace lifesim
