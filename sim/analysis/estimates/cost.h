#pragma once

#include "sim/games/match.h"

namespace lifesim {

// Roughly, in spins.
int move_cost_of(const Edition& edition);

// The games of this match that take about `seconds` on one ordinary core. It rests on a count of moves, not on a clock,
// so that it is the same everywhere.
double games_in_seconds(const MatchSetup& match, double seconds);

// Whole rounds of seat orders, where there are games enough.
std::uint64_t in_whole_rounds(double games);

}  // namespace lifesim
