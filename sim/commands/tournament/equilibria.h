#pragma once

#include "sim/commands/tournament/tournament_plan.h"
#include "sim/run/tally.h"
#include "sim/text/json.h"

namespace lifesim {

// Adds `equilibrium` to a tournament's results, from the tables of plan_every_table. The intervals come from solving
// the game again with win shares that are off by as much as chance allows.
void add_equilibria(Json& results, const std::vector<std::string>& labels, std::span<const TournamentMatch> tables,
                    std::span<const Tally> tallies, double alpha);

}  // namespace lifesim
