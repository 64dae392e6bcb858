#pragma once

#include "sim/run/runner.h"
#include "sim/text/json.h"

namespace lifesim {

// The `run` of a result: all that may differ between two runs of one setup.
Json run_record(const Runner& runner, const std::string& command);

}  // namespace lifesim
