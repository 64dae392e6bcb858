// The rules of engine/classic/money.h: loans, bills, stocks and insurance.
#pragma once

#include "engine/classic/rulings.h"
#include "sim/lanes/plans/classic_plan.h"
#include "sim/lanes/track/play.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::classic::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

class Play;

class MoneyRules : public lanes::HWY_NAMESPACE::TrackPlay<Play, LanePlan, kSeats> {
 protected:
  MoneyRules(const LanePlan& plan, const lanes::BatchOrder& order) : TrackPlay(plan, order) {}
  ~MoneyRules() = default;

  // Only a retired player's cash is negative, and paying nothing must not make them borrow.
  template <class Access>
  HWY_INLINE void pay(const Games<Access>& games, Ints amount, Ints source) const {
    const Ints cash = games.get(field::cash);
    const Ints lacking = max(amount - max(cash, 0), 0);
    const Ints loans = divide(lacking + (plan_.rules.loan - 1), plan_.loan);
    games.add(field::loans, loans);
    games.set(field::cash, cash + loans * plan_.rules.loan - amount);
    if (!clerk_.records(games)) return;
    clerk_.money(games, source, -amount);
    if (!any(loans > 0)) return;
    clerk_.money(games, kLoans, loans * plan_.rules.loan);
    clerk_.count(games, kLoansTaken, loans);
  }

  // To the first working rival in turn order who holds the profession, or else to the bank.
  template <class Access>
  HWY_INLINE void pay_to(const Games<Access>& games, Ints amount, Ints profession, Ints source,
                         Source payees_source) const {
    pay(games, amount, source);
    Ints unclaimed = amount;
    Ints payee = 0;
    each_rival([&](int place) {
      const Ints fee = only(games.get(field::profession.of(place)) == profession, unclaimed);
      games.add(field::cash.of(place), fee);
      if (clerk_.records(games)) payee = when(fee != 0, games.get(field::player.of(place)), payee);
      unclaimed = unclaimed - fee;
    });
    if (clerk_.records(games)) clerk_.money_for(games, payee, payees_source, amount - unclaimed);
  }

  template <class Access>
  HWY_INLINE void pay_bill(const Games<Access>& games, Ints amount, Ints profession, Ints source) const {
    const Ints payee = when(profession == kNoProfession, kNobody, profession);
    pay_to(games, only(games.get(field::profession) != payee, amount), payee, source, kCareerFees);
  }

  HWY_INLINE static Ints payee_in(Ints entry) { return extract(entry, 0, LanePlan::kPayeeBits); }

  HWY_INLINE void pay_bill_of_space(const Picked& games, Ints amount, Source source) const {
    pay_bill(games, amount, payee_in(gather(plan_.payees, games.get(field::space))), source);
  }

  HWY_INLINE void pay_dividend(const Row& games, Mask moving, Ints number) const {
    const Ints owned = games.get(field::free_stocks) ^ plan_.rules.stocks;
    if (!any(owned != 0)) return;
    const Ints stock = Ints(1) << ((number - 1) & (kMaxStocks - 1));
    const Ints dividend = only(moving & (number > 0) & (number <= kMaxStocks), plan_.rules.stock_dividend);
    const auto pay_holder = [&](int place) {
      receive(games.where((games.get(field::stocks.of(place)) & stock) == stock), dividend, kDividends, place);
    };
    pay_holder(0);
    each_rival(pay_holder);
  }

  HWY_INLINE void catch_speeders(const Row& games) {
    if (plan_.rules.speeding_profession == kNoProfession) return;
    Mask patrolled = everywhere(false);
    const Ints police = plan_.rules.speeding_profession;
    each_rival([&](int place) { patrolled = patrolled | (games.get(field::profession.of(place)) == police); });
    games.where(patrolled).send_to(speeders_);
  }

  void fine_speeders() {
    batch_.serve(speeders_, [&](const Picked& games) {
      pay_to(games, plan_.rules.speeding_fine, plan_.rules.speeding_profession, kSpeedingFines, kSpeedingFines);
    });
  }

  HWY_INLINE static void take_stock(const Picked& games) {
    const Ints free = games.get(field::free_stocks);
    const Ints lowest = free & -free;
    games.set(field::free_stocks, free ^ lowest);
    games.add(field::stocks, lowest);
  }

  HWY_INLINE static void hand_back_stock(const Picked& games) {
    const Ints held = games.get(field::stocks);
    Ints up_to_highest = held;
    for (int bits = 1; bits < kMaxStocks; bits *= 2) up_to_highest = up_to_highest | up_to_highest >> bits;
    const Ints highest = up_to_highest ^ up_to_highest >> 1;
    games.set(field::stocks, held ^ highest);
    games.add(field::free_stocks, highest);
  }

  // `games` are those whose mover is starting a turn.
  HWY_INLINE void queue_offers(const Row& games) {
    queue_offer(kBuyAutoInsurance, games.where(!games.has(field::auto_insured)), uninsured_cars_);
    queue_offer(kBuyHomeInsurance,
                games.where((games.get(field::house) != plan_.no_house) & !games.has(field::home_insured)),
                uninsured_homes_);
    queue_offer(kBuyStock, games.where((games.get(field::stocks) == 0) & (games.get(field::free_stocks) != 0)),
                without_stock_);
  }

  void make_offers() {
    offer(kBuyAutoInsurance, uninsured_cars_, [&](const Picked& buyers) {
      pay(buyers, plan_.rules.auto_insurance, kInsurance);
      buyers.add(field::auto_insured, 1);
    });
    offer(kBuyHomeInsurance, uninsured_homes_, [&](const Picked& buyers) {
      pay(buyers, look_up(plan_.premiums, buyers.get(field::house)), kInsurance);
      buyers.add(field::home_insured, 1);
    });
    offer(kBuyStock, without_stock_, [&](const Picked& buyers) {
      pay(buyers, plan_.rules.stock_price, kStockPrice);
      take_stock(buyers);
    });
  }

 private:
  HWY_INLINE void queue_offer(int decision, const Row& games, Queue& queue) const {
    const int interested = plan_.decisions[decision].interested;
    const auto is_interested = [&] { return is_in(games.get(field::player), interested); };
    if (clerk_.records(games)) clerk_.either_or(games.where(!is_interested()), decision, 0);
    if (interested != 0) games.where(is_interested()).send_to(queue);
  }

  // Most are declined, so the few who buy are brought together.
  template <class Buy>
  HWY_INLINE void offer(int decision, Queue& queue, Buy buy) {
    ask_whether(decision, queue.take(), [&](const Picked& games, Mask buys) { games.where(buys).send_to(queue); });
    batch_.serve(queue, buy);
  }

  Queue speeders_;
  Queue uninsured_cars_;
  Queue uninsured_homes_;
  Queue without_stock_;
};

}  // namespace lifesim::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
