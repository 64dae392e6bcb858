#include "sim/lanes/plans/blank_plan.h"

#include "engine/blank/game.h"
#include "sim/lanes/plans/table_code.h"

namespace lifesim::blank {
namespace {

using lanes::Value;
using Who = lanes::Player;

// As View and Rulings in engine/blank/game.h.
class BlankCode final : public lanes::TableCode {
 public:
  using TableCode::TableCode;

  Value read_game(const Who& player, int reading, const lanes::Option& /*option*/) override {
    return reading == kReadLoans ? loans_owed(player) : can_borrow(player);
  }

  Value worth(const Who& player) override { return as_money(net_cash(player)); }

  void set_fact(const Who& player, int reading, Value value) override {
    reading == kReadLoans ? set_loans(player, value) : set(player, field::cannot_borrow, !value);
  }

  void do_deed(const Who& player, int deed) override {
    deed == kTakeLoan ? take_loan(player, can_borrow(player)) : repay_loan(player);
  }

 private:
  Value can_borrow(const Who& player) { return plan.own.shortfall.loan == 0 ? 0 : !get(player, field::cannot_borrow); }
};

}  // namespace

LanePlan::LanePlan(const Rules& edition, const LaneSetup& setup, const own::Rulebook* book)
    : TrackPlan(edition.track, edition.start_cash, setup, book), rules(edition) {
  list_lasting_columns(field::loans, 0);
  limit_holdings(INT32_MAX, 0);
  own.shortfall = {rules.loan > 0 ? lanes::Shortfall::Rule::borrows : lanes::Shortfall::Rule::owes,
                   field::loans,
                   field::cannot_borrow,
                   static_cast<std::int32_t>(rules.loan),
                   static_cast<std::int32_t>(rules.loan_repayment),
                   kLoans,
                   kRepayments};
}

std::unique_ptr<lanes::TableCode> LanePlan::lend() { return std::make_unique<BlankCode>(*this); }

bool LanePlan::write(const State& state, const SeatOrder& order, lanes::OneGame game) const {
  bool fits = write_table(state, game);
  for (int place = 0; place < players; ++place) {
    const Player& player = state.seats[state.seat_after(state.mover, place)];
    fits &=
        write_pawn(state, player, place, order, game) &&
        static_cast<double>(std::abs(player.cash)) + debt_of(player.loans, std::max<Money>(rules.loan_repayment, 1)) <=
            static_cast<double>(most_holdings);
    game.fill(field::cannot_borrow.of(place), !player.can_borrow);
    game.set(field::loans.of(place), player.loans);
  }
  return fits;
}

}  // namespace lifesim::blank
