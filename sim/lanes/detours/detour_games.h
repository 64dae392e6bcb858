// Classic and SpongeBob with an edition's own rules. Ordinary moves are played in lanes, and a game whose move meets
// anything of the edition's own makes a detour through the scalar engine.
#pragma once

#include "engine/classic/game.h"
#include "engine/spongebob/game.h"
#include "engine/track/own/play/game.h"
#include "sim/lanes/lane_games.h"

namespace lifesim {

class DetourGames : public LaneGames {
 public:
  // So far: those that never came back from a detour, because an effect ended them or they outgrew a lane.
  virtual std::int64_t games_taken_over() const = 0;
};

// As in lane_games.h.
std::unique_ptr<DetourGames> make_lane_games(const own::Game<classic::Game>::Rules& rules, const LaneSetup& setup,
                                             std::string& reason);
std::unique_ptr<DetourGames> make_lane_games(const own::Game<spongebob::Game>::Rules& rules, const LaneSetup& setup,
                                             std::string& reason);

}  // namespace lifesim
