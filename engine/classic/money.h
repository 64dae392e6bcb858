// Classic rules, first layer: loans, bills, stocks and insurance.
#pragma once

#include <bit>

#include "engine/classic/state.h"
#include "engine/track/play.h"

namespace lifesim::classic {

template <class Own, class Luck, class Observer>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): each game inherits the constructor
class MoneyRules : public TrackPlay<Own, Rules, State, Luck, Observer> {
  using Base = TrackPlay<Own, Rules, State, Luck, Observer>;

 public:
  using Base::Base;

 protected:
  using Base::ask, Base::player, Base::receive, Base::tell;
  using Base::rules_, Base::state_;

  const Space& space() { return rules_.spaces[player().space]; }

  void borrow(std::int64_t loans, Money cash, int source) {
    player().loans += loans;
    tell(EventKind::gain, "loan", loans);
    receive(cash, source);
  }

  void pay(Money amount, int source) {
    if (amount > player().cash) {
      const std::int64_t loans = (amount - player().cash + rules_.loan - 1) / rules_.loan;
      borrow(loans, loans * rules_.loan, kLoans);
    }
    receive(-amount, source);
  }

  // The working players who hold it, a bit for each seat. Only a card with a `count` can have several.
  unsigned holders_of(int profession) const {
    unsigned holders = 0;
#pragma GCC unroll 6
    for (int seat = 0; seat < kSeats; ++seat) holders |= unsigned{state_.seats[seat].profession == profession} << seat;
    return holders * (profession != kNoProfession);
  }

  bool has_mover(unsigned seats) const { return (seats >> state_.mover & 1U) != 0; }

  // The first of these seats in turn order after the mover.
  int next_among(unsigned seats) const {
    return state_.seat_after(state_.mover,
                             1 + std::countr_zero((seats | seats << state_.players) >> (state_.mover + 1)));
  }

  void pay_bill(Money amount, int source) {
    const unsigned holders = holders_of(space().profession);
    const bool exempt = has_mover(holders);
    if (Observer::kListens && exempt) return tell(EventKind::note, "holds this space's career, and pays nothing");
    amount *= !exempt;
    pay(amount, source);
    if (Observer::kListens && holders == 0) return;
    receive(next_among(holders | 1U << state_.mover), amount * (holders != 0), kCareerFees);
  }

  void pay_unless(bool covered) {
    if (covered) return tell(EventKind::note, "is insured, or has nothing to lose");
    pay_bill(space().amount, kLosses);
  }

  void pay_dividend(int number) {
    const std::uint32_t stock = 1U << (number - 1);
    if ((rules_.stocks & ~state_.free_stocks & stock) == 0) return;
    int owner = 0;
    for (int seat = 0; seat < kSeats; ++seat) owner = (state_.seats[seat].stocks & stock) != 0 ? seat : owner;
    receive(owner, rules_.stock_dividend, kDividends);
  }

  void fine_for_speeding() {
    const unsigned officers = holders_of(rules_.speeding_profession) & ~(1U << state_.mover);
    if (officers == 0) return;
    pay(rules_.speeding_fine, kSpeedingFines);
    receive(next_among(officers), rules_.speeding_fine, kSpeedingFines);
  }

  void take_stock() {
    const std::uint32_t lowest = state_.free_stocks & (0U - state_.free_stocks);
    if (lowest == 0) return;
    state_.free_stocks ^= lowest;
    player().stocks |= lowest;
    tell(EventKind::note, "takes stock number", std::bit_width(lowest));
  }

  void hand_back_stock() {
    const std::uint32_t highest = std::bit_floor(player().stocks);
    if (highest == 0) return;
    state_.free_stocks |= highest;
    player().stocks ^= highest;
    tell(EventKind::note, "hands back stock number", std::bit_width(highest));
  }

  // Asks the next of this turn's three offers that applies, or goes on to the spin.
  void make_offers() {
    state_.phase = TrackPhase::spin;
    const unsigned considered = ~Base::observer_.foregone(state_.mover) >> kBuyAutoInsurance & 0b111U;
    if (considered == 0) return;
    const unsigned wanted = unsigned{!player().auto_insured} |
                            unsigned{!player().home_insured && player().house != rules_.houses.none()} << 1 |
                            unsigned{player().stocks == 0 && state_.free_stocks != 0} << 2;
    const unsigned left = (wanted & considered) >> state_.offers_made;
    if (left == 0) return;
    state_.offers_made += std::countr_zero(left) + 1;
    ask(kBuyAutoInsurance + state_.offers_made - 1, 2);
  }

  void answer_offer(bool buy) {
    if (buy && state_.question.decision == kBuyAutoInsurance) {
      pay(rules_.auto_insurance, kInsurance);
      player().auto_insured = true;
    } else if (buy && state_.question.decision == kBuyHomeInsurance) {
      pay(rules_.houses[player().house].insurance, kInsurance);
      player().home_insured = true;
    } else if (buy) {
      pay(rules_.stock_price, kStockPrice);
      take_stock();
    }
    make_offers();
  }
};

}  // namespace lifesim::classic
