// Classic rules, first layer: loans, bills, stocks and insurance.
#pragma once

#include <bit>

#include "engine/classic/state.h"
#include "engine/core/seat_set.h"
#include "engine/track/play.h"

namespace lifesim::classic {

inline Money only_if(bool due, Money amount) { return amount * due; }

// The purchases offered at the start of a turn, a bit for each in the order of their decisions.
using OfferSet = unsigned;
inline constexpr int kOffers = 3;
static_assert(kBuyHomeInsurance == kBuyAutoInsurance + 1 && kBuyStock == kBuyAutoInsurance + 2);
inline OfferSet offers_among(unsigned decisions) { return decisions >> kBuyAutoInsurance & ((1U << kOffers) - 1); }
inline OfferSet offer_if(bool open, int decision) { return unsigned{open} << (decision - kBuyAutoInsurance); }
// The first one that has not been made yet, or kOffers.
inline int first_offer(OfferSet offers, int made) { return made + std::countr_zero((offers | 1U << kOffers) >> made); }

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
      const std::int64_t loans = loans_to_cover(amount - player().cash, rules_.loan);
      borrow(loans, loans * rules_.loan, kLoans);
    }
    receive(-amount, source);
  }

  // The working players who hold it. Only a card with a `count` can have several.
  SeatSet holders_of(int profession) const {
    SeatSet holders;
#pragma GCC unroll 6
    for (int seat = 0; seat < kSeats; ++seat) holders.add_if(state_.seats[seat].profession == profession, seat);
    return holders.only_if(profession != kNoProfession);
  }

  // Who holds the career is too random to branch on, so unless someone is listening, a payment that is not due is made
  // with an amount of zero.
  void pay_bill(Money amount, int source) {
    const SeatSet holders = holders_of(space().profession);
    const bool exempt = holders.has(state_.mover);
    if (Observer::kListens && exempt) return tell(EventKind::note, "holds this space's career, and pays nothing");
    const Money due = only_if(!exempt, amount);
    pay(due, source);
    if (Observer::kListens && holders.empty()) return;
    receive(holders.with(state_.mover).next_after_mover(state_), only_if(!holders.empty(), due), kCareerFees);
  }

  void pay_unless(bool covered) {
    if (covered) return tell(EventKind::note, "is insured, or has nothing to lose");
    pay_bill(space().amount, kLosses);
  }

  void pay_dividend(int number) {
    const StockSet stock = stock_numbered(number);
    if ((rules_.stocks & ~state_.free_stocks & stock) == 0) return;
    int owner = 0;
    for (int seat = 0; seat < kSeats; ++seat) owner = (state_.seats[seat].stocks & stock) != 0 ? seat : owner;
    receive(owner, rules_.stock_dividend, kDividends);
  }

  void fine_for_speeding() {
    const SeatSet officers = holders_of(rules_.speeding_profession).without(state_.mover);
    if (officers.empty()) return;
    pay(rules_.speeding_fine, kSpeedingFines);
    receive(officers.next_after_mover(state_), rules_.speeding_fine, kSpeedingFines);
  }

  void take_stock() {
    const StockSet lowest = lowest_stock(state_.free_stocks);
    if (lowest == 0) return;
    state_.free_stocks ^= lowest;
    player().stocks |= lowest;
    tell(EventKind::note, "takes stock number", number_of(lowest));
  }

  void hand_back_stock() {
    const StockSet highest = highest_stock(player().stocks);
    if (highest == 0) return;
    state_.free_stocks |= highest;
    player().stocks ^= highest;
    tell(EventKind::note, "hands back stock number", number_of(highest));
  }

  // Asks the next of this turn's three offers that applies, or goes on to the spin.
  void make_offers() {
    state_.phase = TrackPhase::spin;
    const OfferSet considered = offers_among(~Base::observer_.foregone(state_.mover));
    if (considered == 0) return;
    const OfferSet open =
        offer_if(!player().auto_insured, kBuyAutoInsurance) |
        offer_if(!player().home_insured && player().house != rules_.houses.none(), kBuyHomeInsurance) |
        offer_if(player().stocks == 0 && state_.free_stocks != 0, kBuyStock);
    const int next = first_offer(open & considered, state_.offers_made);
    if (next == kOffers) return;
    state_.offers_made = next + 1;
    ask(kBuyAutoInsurance + next, 2);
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
