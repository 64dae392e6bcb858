// Each player's chance of winning, found by playing on from where a game stands.
#pragma once

#include "sim/commands/studies/chosen_game.h"
#include "sim/run/runner.h"

namespace lifesim {

// Far past any game that a run can have played, so that the play-outs never meet the real game's luck.
inline constexpr std::uint64_t kFirstPlayOut = std::uint64_t{1} << 62;

// `seated` has fixed seats, and starts between two turns or else as a new game.
Job play_on_job(MatchSetup seated, std::uint64_t games);

// The games that give any chance to within ±precision, or to within the usual one if that is 0.
std::uint64_t play_outs_for(double precision);

// Plays one game, the same each time, before a listener.
using Watch = std::function<Outcome(Listener&)>;

// `chances` and `turning_points` in a game of so many turns, from which `seated` plays on.
Json chances_over_game(const MatchSetup& seated, const Watch& watch, int turns, std::uint64_t play_outs,
                       Runner& runner);

}  // namespace lifesim
