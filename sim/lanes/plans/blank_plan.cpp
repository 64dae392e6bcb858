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
  explicit BlankCode(LanePlan& match)
      : TableCode(match), loans_{field::loans, match.rules.loan, match.rules.loan_repayment, kLoans, kRepayments} {}

  Value read_game(const Who& player, int reading, const lanes::Option& /*option*/) override {
    return reading == kReadLoans ? loans_owed(player, loans_) : can_borrow(player);
  }

  Value worth(const Who& player) override {
    return cash(player) - (loans_.size == 0 ? 0 : loans_owed(player, loans_) * static_cast<double>(loans_.repayment));
  }

  Value pay(const Who& player, Value amount, Value source) override {
    return pay_with_loans(player, loans_, can_borrow(player), amount, source);
  }

  void set_fact(const Who& player, int reading, Value value) override {
    reading == kReadLoans ? set_loans(player, loans_, value) : set(player, field::cannot_borrow, !value);
  }

  void do_deed(const Who& player, int deed) override {
    deed == kTakeLoan ? take_loan(player, loans_, can_borrow(player)) : repay_loan(player, loans_);
  }

 private:
  Value can_borrow(const Who& player) { return loans_.size == 0 ? 0 : !get(player, field::cannot_borrow); }

  Loans loans_;
};

}  // namespace

LanePlan::LanePlan(const Rules& edition, const LaneSetup& setup, const own::Rulebook* book)
    : TrackPlan(edition.track, edition.start_cash, setup, book), rules(edition) {
  list_lasting_columns(field::loans.column + 1, 0);
  limit_holdings(INT32_MAX);
}

std::unique_ptr<lanes::TableCode> LanePlan::lend() { return std::make_unique<BlankCode>(*this); }

bool LanePlan::write(const State& state, const SeatOrder& order, lanes::OneGame game) const {
  bool fits = write_table(state, game);
  for (int place = 0; place < players; ++place) {
    const Player& player = state.seats[state.seat_after(state.mover, place)];
    fits &= write_pawn(state, player, place, order, game) &&
            static_cast<double>(std::abs(player.cash)) + debt_of(player.loans, std::max<Money>(rules.loan_repayment, 1)) <= static_cast<double>(most_holdings);
    game.fill(field::cannot_borrow.of(place), !player.can_borrow);
    game.set(field::loans.of(place), player.loans);
  }
  return fits;
}

}  // namespace lifesim::blank
