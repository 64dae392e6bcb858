// Which strategy parameters win most? Which edition values meet a balance target?
#pragma once

#include "sim/commands/setup/study.h"

namespace lifesim {

// `results.file` is the tuned strategy or edition.
Task tune_task(Options& options);

}  // namespace lifesim
