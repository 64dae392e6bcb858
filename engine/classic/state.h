#pragma once

#include "engine/classic/rules.h"

namespace lifesim::classic {

// Nobody sees a tile's value before the end, so tiles are only counted, and their values dealt at the final count.
// A retired player keeps the indices of their cards, which is what keeps those cards out of play.
struct Player : Pawn {
  int profession = kNoProfession;  // none once retired
  int salary = 0;
  int house = 0;
  int children = 0;
  StockSet stocks = 0;
  bool auto_insured = false;
  bool home_insured = false;
  bool misses_turn = false;
  bool at_estates = false;
  bool at_countryside = false;
};

struct State : TrackState<Player, kSeats> {
  StockSet free_stocks = 0;
  int pile = 0;
  int offers_made = 0;  // of this turn's car insurance, home insurance and stock
  Offer salaries;
  Offer rivals;  // the seats behind the options of trade_salary and steal_tile
};

inline bool is_employed(const Player& player) { return player.profession != kNoProfession; }

inline bool can_be_robbed(const Player& player) { return (player.tiles > 0) & !player.at_countryside; }

// Lists the rivals who pass the test, in turn order after the mover, and counts them.
template <class Test>
int list_rivals(State& state, Test test) {
  state.rivals.size = 0;
  for (int place = 1; place < state.players; ++place) {
    const int seat = state.seat_after(state.mover, place);
    state.rivals.cards[state.rivals.size] = seat;
    state.rivals.size += test(state.seats[seat]) && !state.is_bankrupt(seat);
  }
  return state.rivals.size;
}

inline Money salary_of(const Rules& rules, const Player& player) {
  return player.retired ? 0 : rules.salaries[player.salary].salary;
}

inline Money net_cash(const Rules& rules, const Player& player) {
  return player.cash - player.loans * rules.loan_repayment;
}

inline Money worth(const Rules& rules, const Player& player) {
  const Money resale = player.retired ? 0 : rules.houses[player.house].resale;
  return net_cash(rules, player) + resale + player.tiles * rules.mean_tile;
}

}  // namespace lifesim::classic
