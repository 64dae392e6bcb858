// The classic rules one at a time, as an edition's own rules call on them. Host, in engine/track/own/host.h, says what
// each is for.
#pragma once

#include <utility>

#include "engine/classic/play.h"

namespace lifesim::classic {

enum Deed { kTakeTile, kReturnTile, kTakeLoan, kRepayLoan, kTakeStock, kReturnStock, kDeeds };

template <class Luck, class Observer>
class Rulings : public Play<Luck, Observer> {
  using Base = Play<Luck, Observer>;
  using Base::player, Base::receive, Base::tell, Base::rules_, Base::state_;

 public:
  using Base::Base;

  void set_out(bool college) {
    Base::stand_on_start(college);
    Base::begin_route(college);
  }

  bool sits_out() {
    if (!player().retired && !player().misses_turn) return false;
    Base::start_turn();
    return true;
  }

  void open_turn() {
    state_.offers_made = 0;
    Base::make_offers();
  }

  // A move of the edition's own may be a number that no stock has.
  void after_spin(int number) {
    if (number >= 1 && number <= kMaxStocks) Base::settle_spin(number);
  }

  void pay_salary() { receive(Base::salary(), kSalary); }
  void act(int kind) { Base::land(kind); }
  void stop_working() { player().profession = kNoProfession; }

  Money pay_up(Money amount, int source) {
    Base::pay(amount, source);
    return amount;
  }

  void do_deed(int deed) {
    switch (deed) {
      case kTakeTile: return Base::take_tile();
      case kReturnTile: return return_tile();
      case kTakeLoan: return Base::borrow(1, rules_.loan, kLoans);
      case kRepayLoan: return repay_loan();
      case kTakeStock: return Base::take_stock();
      default: return Base::hand_back_stock();
    }
  }

  // Effects can end the game before a player retires, and make a retired one borrow.
  void count_up() {
    for (int seat = 0; seat < state_.players; ++seat) {
      Player& counted = state_.seats[seat];
      if (!counted.retired) receive(seat, rules_.houses[counted.house].resale, kHouseResale);
      receive(seat, -std::exchange(counted.loans, 0) * rules_.loan_repayment, kRepayments);
    }
    Base::final_count();
  }

 private:
  void return_tile() {
    if (player().tiles == 0) return;
    --player().tiles;
    ++state_.pile;
    tell(EventKind::gain, "tile", -1);
  }

  void repay_loan() {
    if (player().loans == 0 || player().cash < rules_.loan_repayment) return;
    --player().loans;
    tell(EventKind::gain, "loan", -1);
    receive(-rules_.loan_repayment, kRepayments);
  }
};

}  // namespace lifesim::classic
