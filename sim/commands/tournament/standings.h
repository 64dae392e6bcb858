#pragma once

#include "sim/commands/tournament/tournament_plan.h"
#include "sim/run/tally.h"
#include "sim/text/json.h"

namespace lifesim {

// A tournament's results: the ranking, each pair's test and the head-to-head matrix.
Json tournament_standings(const std::vector<std::string>& labels, const std::vector<int>& sizes,
                          const std::vector<TournamentMatch>& matches, const std::vector<Tally>& tallies, double alpha);

}  // namespace lifesim
