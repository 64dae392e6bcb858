// How fast is it here?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command bench_command();

Task bench_task(Options& options);

namespace describe {
void bench(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
