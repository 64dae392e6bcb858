#pragma once

#include "sim/input/json.h"
#include "sim/run/tally.h"
#include "sim/studies/tournament_plan.h"

namespace lifesim {

// A tournament's results: the ranking, each pair's test and the head-to-head matrix.
Json tournament_standings(const std::vector<std::string>& labels, const std::vector<int>& sizes,
                          const std::vector<TournamentTable>& tables, const std::vector<Tally>& tallies, double alpha);

}  // namespace lifesim
