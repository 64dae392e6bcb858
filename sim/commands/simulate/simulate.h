// Who wins, how often, with how much, and how long does it take?
#pragma once

#include "sim/commands/estimates/arm_means.h"
#include "sim/commands/setup/study.h"
#include "sim/input/json/json_reader.h"

namespace lifesim {

Study simulate_study(const MatchSetup& table, const RunLength& length, bool detail);
Study simulate_study(Options& options);
Study stored_simulate_study(const JsonReader& setup);

// The keys that need no histogram: games, seats, players, moves, turns, tie_rate and unfinished_rate.
Json table_results(const MatchSetup& table, const Tally& tally, double alpha);

}  // namespace lifesim
