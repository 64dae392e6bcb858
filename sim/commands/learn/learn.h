// How is this edition best played?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command learn_command();

namespace describe {
void learn(const JsonReader& setup, const JsonReader& results, report::Document& document);
}  // namespace describe

}  // namespace lifesim
