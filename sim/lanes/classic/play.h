// The rules of engine/classic/play.h: turns, spaces and retirement.
#pragma once

#include "sim/lanes/classic/tiles.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::classic::HWY_NAMESPACE {

class Play final : public TileRules {
  friend TrackPlay;

 public:
  Play(const LanePlan& plan, const lanes::BatchOrder& order)
      : TileRules(plan, order), kinds_that_wait_(kinds_that_wait()) {}

 private:
  static constexpr lanes::Field kLastOfPlayer = field::stocks;
  static constexpr int kKindsThatSpinAgain = set_of(kMarry, kJobSearch, kBuyHouse);

  // A space whose offer everyone declines is as good as plain, unless that is recorded.
  int kinds_that_wait() const {
    int kinds = set_of(kJobSearch, kBuyHouse, kStockGain, kStockLoss, kSpinAgainIfBehind, kRetire);
    if (plan_.recorded || plan_.is_asked(kTakeNewCareer) || plan_.rules.career_change_forced)
      kinds |= set_of(kChangeCareer);
    if (plan_.recorded || plan_.is_asked(kEnrol)) kinds |= set_of(kNightSchool);
    if (plan_.recorded || plan_.is_asked(kPickTrade)) kinds |= set_of(kTradeSalary);
    return kinds;
  }

  void set_out() {
    batch_.each_row([&](const Row& games) { set_out(games); });
  }

  HWY_INLINE void set_out(const Row& games) const {
    for (int place = 0; place < plan_.players; ++place) {
      games.set(field::career.of(place), plan_.no_career);
      games.set(field::profession.of(place), kNoProfession);
      games.set(field::salary.of(place), plan_.no_salary);
      games.set(field::house.of(place), plan_.no_house);
    }
    games.set(field::free_stocks, plan_.rules.stocks);
    games.set(field::pile, plan_.tiles.values.size - plan_.rules.estates_tiles);
  }

  // Gives where the new mover will move.
  HWY_INLINE static Mask start_turn(const Row& games) {
    const Row playing = games.where(!(games.has(field::retired) | games.has(field::misses_turn)));
    games.set(field::misses_turn, 0);
    return playing.chosen();
  }

  HWY_INLINE void open_turn(const Row& games) { queue_offers(games); }

  void before_spinning() { make_offers(); }

  HWY_INLINE void begin_route(const Picked& games, Mask college) const {
    games.where(college).add(field::loans, plan_.rules.college_loans);
    clerk_.count(games.where(college), kLoansTaken, plan_.rules.college_loans);
    receive(games.where(college), plan_.rules.college_cash, kCollegeCash);
    begin_luck(plan_, philox_, games);
    draw_new_job(games.where(!college));
  }

  HWY_INLINE void after_spin(const Row& games, Mask moving, Ints number) {
    pay_dividend(games, moving, number);
    catch_speeders(games.where(moving & (number == plan_.spinner)));
  }

  void before_walking() { fine_speeders(); }

  template <class Access>
  HWY_INLINE void collect_salary(const Games<Access>& games, Ints pay_days) const {
    receive(games, pay_days * look_up(plan_.salaries, games.get(field::salary)), kSalary);
  }

  // Effects may also bring more children than the limit allows for.
  template <class Access>
  HWY_INLINE Ints holdings(const Games<Access>& games, int place) const {
    const Ints cash = games.get(field::cash.of(place));
    const Ints money = max(cash, -cash) + games.get(field::loans.of(place)) * plan_.loan_weight;
    return when(games.get(field::children.of(place)) > 2 * plan_.most_children, INT32_MAX, money);
  }

  void land() {
    arrive_and([&](const Row& games, Ints kind) {
      games.where(kind == kMissTurn).set(field::misses_turn, 1);
      games.add(field::children, one_if(kind == kBaby) + only(kind == kTwins, 2));
      take_tile(games.where(is_in(kind, set_of(kLife, kBaby, kTwins, kMarry))));
      wait_to_act(games.where(is_in(kind, kinds_that_wait_)), kind);
    });
    each_landing([&](const Row& games, Ints kind) { collect_or_pay(games, kind); });
  }

  HWY_INLINE void collect_or_pay(const Row& games, Ints kind) const {
    const Ints space = games.get(field::space);
    const Ints payee_and_amount = gather(plan_.payees, space);
    const Ints payee = payee_in(payee_and_amount);
    const Ints amount =
        plan_.amounts_are_small ? payee_and_amount >> LanePlan::kPayeeBits : gather(plan_.amounts, space);
    const Ints windfalls = when(kind == kCollectPerSpin, spin_for(games, kSecondSpinWord), one_if(kind == kCollect));
    receive(games, amount * windfalls, kWindfalls);
    const Mask is_loss = (kind == kPayUnlessAuto) | (kind == kPayUnlessHome);
    pay_bill(games, bill(games, kind, amount), payee, when(kind == kTaxes, kTaxesPaid, when(is_loss, kLosses, kBills)));
  }

  HWY_INLINE Ints bill(const Row& games, Ints kind, Ints amount) const {
    const Mask home_covered = games.has(field::home_insured) | (games.get(field::house) == plan_.no_house);
    const Mask in_full = (kind == kPay) | ((kind == kPayUnlessAuto) & !games.has(field::auto_insured)) |
                         ((kind == kPayUnlessHome) & !home_covered);
    const Ints times = when(kind == kPayPerChild, games.get(field::children), one_if(in_full));
    const Ints tax = look_up(plan_.taxes, games.get(field::salary));
    return amount * times + only((kind == kTaxes) & is_employed(games), tax);
  }

  void act() {
    search_for_jobs(landed_on(kJobSearch));
    batch_.visit(landed_on(kBuyHouse), [&](const Picked& games) { buy_house(games); });
    change_careers(landed_on(kChangeCareer));
    offer_night_school(landed_on(kNightSchool));
    offer_salary_trades(landed_on(kTradeSalary));
    deed(kTakeStock, landed_on(kStockGain));
    deed(kReturnStock, landed_on(kStockLoss));
    batch_.visit(landed_on(kSpinAgainIfBehind), [&](const Picked& games) { spin_again_if_behind(games); });
    ask_whether(
        kEstates, landed_on(kRetire), [&](const Picked& games) { return retire(games), everywhere(); },
        [&](const Picked& games, Mask estates) { settle(games, estates); });
    steal_tiles(true);
  }

  void deed(int deed, std::span<const std::int32_t> listed) {
    if (listed.empty()) return;
    batch_.visit(listed, [&](const Picked& games) {
      deed == kTakeTile ? take_tile(games) : deed == kTakeStock ? take_stock(games) : hand_back_stock(games);
    });
    if (deed == kTakeTile) steal_tiles(false);
  }

  HWY_INLINE void buy_house(const Picked& games) const {
    LaneOffer offer;
    draw_cards(offer, games, {kHouseDeck, field::house, plan_.no_house});
    const Picked buyers = games.where(offer.size > 0);
    keep_card(buyers, kHouseDeck, field::house, offer.cards[0]);
    pay_bill_of_space(buyers, look_up(plan_.prices, offer.cards[0]), kHousePrice);
  }

  HWY_INLINE Ints distance(const Picked& games, int place) const {
    return gather(plan_.track.distances(), games.get(field::space.of(place)));
  }

  HWY_INLINE void spin_again_if_behind(const Picked& games) const {
    Ints nearest = kMaxSpaces;
    for (int place = 1; place < plan_.players; ++place) nearest = min(nearest, distance(games, place));
    games.set(field::phase, when(nearest < distance(games, 0), lanes::kMustSpin, lanes::kTurnOver));
  }

  HWY_INLINE void retire(const Picked& games) {
    retire_pawn(games);
    receive(games, look_up(plan_.resales, games.get(field::house)), kHouseResale);
    receive(games, -games.get(field::loans) * plan_.rules.loan_repayment, kRepayments);
    games.set(field::loans, 0);
    games.set(field::profession, kNoProfession);
  }

  HWY_INLINE void settle(const Picked& games, Mask estates) {
    games.where(estates).add(field::at_estates, 1);
    games.where(!estates).add(field::at_countryside, 1);
    take_tile(games.where(!estates));
  }

  int kinds_that_wait_;
};

}  // namespace lifesim::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
