// A SpongeBob match, laid out for the lanes.
#pragma once

#include "engine/spongebob/state.h"
#include "sim/lanes/plans/track_plan.h"

namespace lifesim::spongebob {

namespace field {
using namespace lanes::field;

// Of a player.
inline constexpr lanes::Field pet = lanes::of_player(2, 8, 8);
inline constexpr lanes::Field home = lanes::of_player(2, 16, 8);
inline constexpr lanes::Field tiles = lanes::of_player(3);
inline constexpr lanes::Field prizes = lanes::of_player(4);

// Of the table.
inline constexpr lanes::Field bank_tiles{lanes::kOwnColumn};
inline constexpr lanes::Field card{lanes::kOwnColumn + 1};  // the value of the one just drawn

// Of a face-down deck: its Deck::Counts, a byte each.
constexpr lanes::Field counts(int pile) { return {first_pile.column + 1 + pile}; }
inline constexpr int kUnseenShift = 8;
inline constexpr int kSizeShift = 16;

}  // namespace field

enum Pile { kLifePile, kExpensePile, kRafflePile };
inline constexpr std::array kPiles{&State::life, &State::expense, &State::raffle};
static_assert(kPiles.size() == lanes::kPilesPerGame && kLifeDeck + +kRafflePile == kRaffleDeck);
static_assert(field::counts(kRafflePile).column < lanes::kColumns);

struct Game;

struct LanePlan : lanes::TrackPlan {
  using Game = spongebob::Game;
  using State = spongebob::State;

  static constexpr int kPileChunk = 32;  // `pile_stride` is a multiple of this

  LanePlan(const Rules& edition, const LaneSetup& setup, const own::Rulebook* book);

  // Why the lanes cannot play this edition, or nothing.
  static std::string refusal(const Rules& rules);
  std::unique_ptr<lanes::TableCode> lend();

  // Sets out a game whose turn has just ended. False if it does not fit a lane.
  bool write(const State& state, const SeatOrder& order, lanes::OneGame game) const;
  bool write_player(const State& state, int place, const SeatOrder& order, lanes::OneGame game) const;
  std::uint8_t* order_of(int pile, lanes::OneGame game) const {
    return game.piles + game.get(field::first_pile) + std::ptrdiff_t{pile} * pile_stride;
  }
  void write_pile(int pile, const Deck& deck, lanes::OneGame game) const;

  const Rules& rules;
  Money tile_weight;  // holdings are cash, prizes and this for each tile
  lanes::LookUp salaries;
  lanes::LookUp fees;
  lanes::LookUp rents;
  lanes::LookUp home_values;
  lanes::LookUp prizes;
  lanes::LookUp winning_numbers;
  std::array<lanes::DeckPlan, kPiles.size()> piles;  // of tiles, of bills, and of indices into Rules::tickets
  std::vector<std::int32_t> card_values;             // theirs again, with kRoomOfPile for each
};

}  // namespace lifesim::spongebob
