// A classic match, laid out for the lanes.
#pragma once

#include "engine/classic/state.h"
#include "sim/lanes/track_plan.h"

namespace lifesim::classic {

namespace field {
using namespace lanes::field;

// Of a player.
inline constexpr lanes::Field salary{2, 8, 8};
inline constexpr lanes::Field house{2, 16, 8};
inline constexpr lanes::Field auto_insured{2, 30, 1};
inline constexpr lanes::Field home_insured{2, 31, 1};
inline constexpr lanes::Field profession{3, 0, 8};
inline constexpr lanes::Field tiles{3, 8, 8};
inline constexpr lanes::Field misses_turn{3, 16, 1};
inline constexpr lanes::Field at_estates{3, 17, 1};
inline constexpr lanes::Field at_countryside{3, 18, 1};
inline constexpr lanes::Field children{3, 19, 13};
inline constexpr lanes::Field loans{4};
inline constexpr lanes::Field stocks{5};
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

  LanePlan(const Rules& edition, const LaneSetup& setup);

  // Why the lanes cannot play this edition, or nothing.
  static std::string refusal(const Rules& rules);

  // Sets out a game whose turn has just ended. False if it does not fit a lane.
  bool write(const State& state, const SeatOrder& order, lanes::OneGame game) const;
  bool write_player(const State& state, int place, const SeatOrder& order, lanes::OneGame game) const;
  bool holds_tiles(const State& state) const;
  // The final count in the lanes knows nothing of a loan that an effect forces on a retired player.
  bool holds_money(const Pawn& pawn) const {
    return static_cast<double>(std::abs(pawn.cash)) + debt_of(pawn.loans, loan_weight) <=
               static_cast<double>(most_holdings) &&
           !(pawn.retired && pawn.loans > 0);
  }

  const Rules& rules;
  Money loan_weight;  // holdings are the size of the cash, and this for each loan
  int most_children;  // that a player may be set out with, or get on any route
  lanes::Divisor loan;
  int no_salary;
  int no_house;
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
};

}  // namespace lifesim::classic
