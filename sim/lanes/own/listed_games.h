// The blank game in lanes. Nearly every move runs an effect, so the effects themselves run over lists of games.
#pragma once

#include "engine/blank/game.h"
#include "engine/track/own/play/game.h"
#include "sim/lanes/lane_games.h"

namespace lifesim {

// As in lane_games.h.
std::unique_ptr<LaneGames> make_lane_games(const own::Game<blank::Game>::Rules& rules, const LaneSetup& setup,
                                           std::string& reason);

}  // namespace lifesim
