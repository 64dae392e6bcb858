// How fast is it here?
#pragma once

#include "sim/commands/setup/study.h"

namespace lifesim {

Task bench_task(Options& options);

}  // namespace lifesim
