#include "sim/games/lane_games.h"

namespace lifesim {

std::unique_ptr<LaneGames> make_lane_games(const spongebob::Rules& /*rules*/, const LaneSetup& /*setup*/,
                                           std::string& reason) {
  reason = "this game has no lane engine";
  return nullptr;
}

std::unique_ptr<LaneGames> make_lane_games(const classic::Rules& /*rules*/, const LaneSetup& /*setup*/,
                                           std::string& reason) {
  reason = "this game has no lane engine";
  return nullptr;
}

std::string lane_target() { return "none"; }

}  // namespace lifesim
