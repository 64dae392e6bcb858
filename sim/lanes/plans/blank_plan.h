// A match of the blank game, laid out for the lanes.
#pragma once

#include "engine/blank/rules.h"
#include "sim/lanes/plans/track_plan.h"

namespace lifesim::blank {

namespace field {
using namespace lanes::field;

// Of a player.
inline constexpr lanes::Field cannot_borrow = lanes::of_player(2, 8, 1);
inline constexpr lanes::Field loans = lanes::of_player(3);

}  // namespace field

struct Game;

struct LanePlan : lanes::TrackPlan {
  using Game = blank::Game;
  using State = blank::State;

  LanePlan(const Rules& edition, const LaneSetup& setup, const own::Rulebook* book);

  static std::string refusal(const Rules& /*rules*/) { return ""; }
  std::unique_ptr<lanes::TableCode> lend();
  // Sets out a game whose turn has just ended. False if it does not fit a lane.
  bool write(const State& state, const SeatOrder& order, lanes::OneGame game) const;

  const Rules& rules;
};

}  // namespace lifesim::blank
