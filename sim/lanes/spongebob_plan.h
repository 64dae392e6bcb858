// A SpongeBob match, laid out for the lanes.
#pragma once

#include "engine/spongebob/state.h"
#include "sim/lanes/track_plan.h"

namespace lifesim::spongebob {

namespace field {
using namespace lanes::field;

// Of a player.
inline constexpr lanes::Field pet{2, 8, 8};
inline constexpr lanes::Field home{2, 16, 8};
inline constexpr lanes::Field tiles{3};
inline constexpr lanes::Field prizes{4};

// Of the table.
inline constexpr lanes::Field bank_tiles{lanes::kOwnColumn};
inline constexpr lanes::Field card{lanes::kOwnColumn + 1};  // the value of the one just drawn

}  // namespace field

// The face-down decks, as OneGame numbers them.
enum Pile { kLifePile, kExpensePile, kRafflePile };
inline constexpr std::array kPiles{&State::life, &State::expense, &State::raffle};
static_assert(kPiles.size() == lanes::kDecksPerGame && kLifeDeck + +kRafflePile == kRaffleDeck);

struct Game;

struct LanePlan : lanes::TrackPlan {
  using Game = spongebob::Game;
  using State = spongebob::State;

  LanePlan(const Rules& edition, const LaneSetup& setup);

  // Why the lanes cannot play this edition, or nothing.
  static std::string refusal(const Rules& rules);

  // Sets out a game whose turn has just ended. False if it does not fit a lane.
  bool write(const State& state, const SeatOrder& order, lanes::OneGame game) const;
  bool write_player(const State& state, int place, const SeatOrder& order, lanes::OneGame game) const;
  bool holds_money(Money cash, Money won, std::int64_t tiles) const {
    return cash >= 0 && cash + won + tiles * tile_weight <= most_holdings;
  }

  const Rules& rules;
  Money tile_weight;  // holdings are cash, prizes and this for each tile
  lanes::LookUp salaries;
  lanes::LookUp fees;
  lanes::LookUp rents;
  lanes::LookUp home_values;
  lanes::LookUp prizes;
  lanes::LookUp winning_numbers;
  std::array<lanes::DeckPlan, kPiles.size()> piles;  // of tiles, of bills, and of indices into Rules::tickets
};

}  // namespace lifesim::spongebob
