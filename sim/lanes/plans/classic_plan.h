// A classic match, laid out for the lanes.
#pragma once

#include "engine/classic/state.h"
#include "sim/lanes/plans/track_plan.h"

namespace lifesim::classic {

namespace field {
using namespace lanes::field;

// Of a player.
inline constexpr lanes::Field salary = lanes::of_player(2, 8, 8);
inline constexpr lanes::Field house = lanes::of_player(2, 16, 8);
inline constexpr lanes::Field auto_insured = lanes::of_player(2, 30, 1);
inline constexpr lanes::Field home_insured = lanes::of_player(2, 31, 1);
inline constexpr lanes::Field profession = lanes::of_player(3, 0, 8);
inline constexpr lanes::Field tiles = lanes::of_player(3, 8, 8);
inline constexpr lanes::Field misses_turn = lanes::of_player(3, 16, 1);
inline constexpr lanes::Field at_estates = lanes::of_player(3, 17, 1);
inline constexpr lanes::Field at_countryside = lanes::of_player(3, 18, 1);
inline constexpr lanes::Field children = lanes::of_player(3, 19, 13);
inline constexpr lanes::Field loans = lanes::of_player(4);
inline constexpr lanes::Field stocks = lanes::of_player(5);
static_assert(+kDecisions - kCareer <= decisions_asked.bits);
static_assert(2 * (kMaxSpaces - 1) <= children.ones() && kMaxDeck <= tiles.ones());

// Of the table.
inline constexpr lanes::Field pile{lanes::kOwnColumn};
inline constexpr lanes::Field free_stocks{lanes::kOwnColumn + 1};

}  // namespace field

struct Game;

struct LanePlan : lanes::TrackPlan {
  using Game = classic::Game;
  using State = classic::State;

  static constexpr int kPayeeBits = field::profession.bits;

  LanePlan(const Rules& edition, const LaneSetup& setup, const own::Rulebook* book);

  // Why the lanes cannot play this edition, or nothing.
  static std::string refusal(const Rules& rules);
  std::unique_ptr<lanes::TableCode> lend();

  // Sets out a game whose turn has just ended. False if it does not fit a lane.
  bool write(const State& state, const SeatOrder& order, lanes::OneGame game) const;

  const Rules& rules;
  Money loan_weight;  // holdings are the size of the cash, and this for each loan
  int most_children;  // that a player may be set out with, or get on any route
  lanes::Divisor loan;
  int no_salary;
  int no_house;
  std::vector<std::int32_t> kinds;    // by space
  std::vector<std::int32_t> amounts;  // by space
  std::vector<std::int32_t> payees;   // by space: a profession, with a small amount above it
  bool amounts_are_small;
  lanes::LookUp professions;
  lanes::LookUp salaries;
  lanes::LookUp taxes;
  lanes::LookUp prices;
  lanes::LookUp premiums;
  lanes::LookUp resales;
  lanes::LookUp estates_shares;  // by how many residents are level
  lanes::DeckPlan tiles;

 private:
  bool write_player(const State& state, int place, const SeatOrder& order, lanes::OneGame game) const;
  bool holds_tiles(const State& state) const;
};

}  // namespace lifesim::classic
