#pragma once

#include "sim/input/json.h"
#include "sim/run/runner.h"

namespace lifesim {

// The `run` of a result: all that may differ between two runs of one setup.
Json run_record(const Runner& runner, const std::string& command);

}  // namespace lifesim
