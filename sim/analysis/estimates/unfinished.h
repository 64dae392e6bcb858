// Games that reach the turn limit. Nobody wins them and every mean includes them, so no verdict may hide them.
#pragma once

#include <string>
#include <string_view>

#include "sim/run/tally.h"
#include "sim/stats/intervals.h"

namespace lifesim {

// The share of unfinished games in one arm, in the arm of any job that has most, and in the first arms of some jobs
// together.
Mean unfinished_share(const Tally& tally, std::size_t arm);
Mean most_unfinished(const Tally& tally);
Mean most_unfinished(std::span<const Tally> tallies);
Mean pooled_unfinished(std::span<const Tally> tallies);

// A stopped run may leave some jobs with fewer than others.
std::uint64_t fewest_games(std::span<const Tally> tallies);

// Whether so few games finished that the metric says more of the turn limit than of the game.
bool is_mostly_unfinished(std::string_view metric, double unfinished);

// The estimate to judge against a level. A share's interval is stretched to hold what the unfinished games could add,
// and there is no interval when most games are unfinished.
Estimate allowing_for_unfinished(std::string_view metric, Estimate estimate, double unfinished);

}  // namespace lifesim
