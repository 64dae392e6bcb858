// Who wins, how often, with how much, and how long does it take?
#pragma once

#include "sim/analysis/estimates/metric.h"
#include "sim/commands/core/command.h"

namespace lifesim {

Command simulate_command();

Study simulate_study(const MatchSetup& match, const RunLength& length, bool detail);
Study simulate_study(Options& options);
Study stored_simulate_study(const JsonReader& setup);

namespace describe {
void simulate(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
