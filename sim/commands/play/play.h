// People and strategies at one table. It keeps no state: each call plays the game afresh with the answers so far.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command play_command();

namespace describe {
void play(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
