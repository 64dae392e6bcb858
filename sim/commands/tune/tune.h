// Which strategy parameters win most? Which edition values meet a balance target?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command tune_command();

Task tune_task(Options& options);

namespace describe {
void tune(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
