// The classic game of 1991: turns, spaces, tiles and retirement. Money is in money.h and careers in jobs.h.
#pragma once

#include <limits>

#include "engine/classic/jobs.h"
#include "engine/core/deck.h"

namespace lifesim::classic {

template <class Luck, class Observer>
class Play : public JobRules<Play<Luck, Observer>, Luck, Observer> {
  using Base = JobRules<Play, Luck, Observer>;
  friend TrackPlay<Play, Rules, State, Luck, Observer>;

 public:
  using Base::Base;

  void answer(int option) {
    state_.phase = TrackPhase::end_turn;
    switch (state_.question.decision) {
      case kCollege: return start_out(option == 1);
      case kFork: return Base::take_branch(option);
      case kCareer: Base::take_career(state_.offer.cards[option]); return Base::offer_salaries();
      case kPickSalary: state_.phase = TrackPhase::spin; return Base::take_salary(state_.salaries.cards[option]);
      case kEnrol: return option == 1 ? Base::enrol_at_night_school() : void();
      case kJobSwap: return option > 0 ? Base::take_job_pair(option - 1) : void();
      case kTakeNewCareer: return option == 1 ? Base::draw_new_job() : void();
      case kPickTrade: return option > 0 ? Base::trade_salary_with(state_.rivals.cards[option - 1]) : void();
      case kPickVictim: return steal_tile_from(state_.rivals.cards[option]);
      case kEstates: return settle_at(option == 1);
      default: return Base::answer_offer(option == 1);
    }
  }

 protected:
  using Base::ask, Base::has_job, Base::pay_bill, Base::player, Base::receive, Base::space, Base::tell;
  using Base::luck_, Base::observer_, Base::rules_, Base::state_;

  void start_turn() {
    state_.phase = TrackPhase::end_turn;
    state_.offers_made = 0;
    if (const Player& mover = player(); mover.retired | mover.misses_turn) {
      if (player().misses_turn) tell(EventKind::note, "misses this turn");
      player().misses_turn = false;
      return;
    }
    if (Base::is_first_turn()) return ask(kCollege, 2);
    Base::make_offers();
  }

  void start_out(bool college) {
    Base::take_route(college);
    begin_route(college);
    Base::make_offers();
  }

  void begin_route(bool college) {
    if (college) {
      Base::borrow(rules_.college_loans, rules_.college_cash, kCollegeCash);
    } else {
      luck_.begin_move(state_.mover, 0);
      Base::draw_new_job();
    }
  }

  void spin() { settle_spin(Base::spin_to_move()); }

  void settle_spin(int number) {
    Base::pay_dividend(number);
    if (number == rules_.track.spinner()) Base::fine_for_speeding();
  }

  Money salary() { return rules_.salaries[player().salary].salary; }

  void land(int kind) {
    switch (kind) {
      case kCollect: return receive(space().amount, kWindfalls);
      case kCollectPerSpin: return collect_per_spin();
      case kPay: return pay_bill(space().amount, kBills);
      case kPayPerChild: return pay_bill(space().amount * player().children, kBills);
      case kTaxes: return has_job() ? pay_bill(rules_.salaries[player().salary].tax, kTaxesPaid) : void();
      case kPayUnlessAuto: return Base::pay_unless(player().auto_insured);
      case kPayUnlessHome: return Base::pay_unless(player().home_insured || player().house == rules_.houses.none());
      case kMissTurn: player().misses_turn = true; return;
      case kLife: return take_tile();
      case kBaby: return add_children(1);
      case kTwins: return add_children(2);
      case kMarry: state_.phase = TrackPhase::spin; return take_tile();
      case kJobSearch: return Base::search_for_job();
      case kBuyHouse: return buy_house();
      case kChangeCareer: return has_job() ? Base::change_career() : void();
      case kNightSchool: return has_job() ? ask(kEnrol, 2) : void();
      case kTradeSalary: return has_job() ? Base::offer_salary_trade() : void();
      case kStockGain: return Base::take_stock();
      case kStockLoss: return Base::hand_back_stock();
      case kSpinAgainIfBehind: return spin_again_if_behind();
      case kRetire: return retire();
      default: return;
    }
  }

  void collect_per_spin() { receive(space().amount * Base::spin_for("for the amount", kSecondSpinWord), kWindfalls); }

  void add_children(int children) {
    player().children += children;
    tell(EventKind::gain, "child", children);
    take_tile();
  }

  void take_tile() {
    if (state_.pile > 0) {
      --state_.pile;
      return gain_tile();
    }
    if (!rules_.tiles_can_be_stolen) return;
    const int victims = list_rivals(state_, can_be_robbed);
    if (victims > 0) ask(kPickVictim, victims);
  }

  void gain_tile() {
    ++player().tiles;
    tell(EventKind::gain, "tile", 1);
  }

  void steal_tile_from(int seat) {
    --state_.seats[seat].tiles;
    observer_.on({.kind = EventKind::gain, .seat = seat, .amount = -1, .what = "tile"});
    gain_tile();
    if (rules_.track.kind(player().space) == kMarry) state_.phase = TrackPhase::spin;
  }

  void buy_house() {
    state_.phase = TrackPhase::spin;
    Base::draw_cards(state_.offer, kHouseDeck, &Player::house, rules_.houses.none(), 1);
    if (state_.offer.size == 0) return;
    player().house = state_.offer.cards[0];
    Base::tell_card(EventKind::hold, kHouseDeck, rules_.houses[player().house].row);
    pay_bill(rules_.houses[player().house].price, kHousePrice);
  }

  void spin_again_if_behind() {
    const std::vector<std::int32_t>& distances = rules_.track.distances();
    bool behind = false;
    for (const Player& rival : state_.seats) behind |= distances[rival.space] < distances[player().space];
    if (behind) state_.phase = TrackPhase::spin;
  }

  void retire() {
    Base::retire_pawn();
    receive(rules_.houses[player().house].resale, kHouseResale);
    receive(-player().loans * rules_.loan_repayment, kRepayments);
    player().loans = 0;
    player().profession = kNoProfession;
    ask(kEstates, 2);
  }

  void settle_at(bool estates) {
    player().at_estates = estates;
    player().at_countryside = !estates;
    if (!estates) take_tile();
  }

  void award_estates_tiles() {
    Money most = std::numeric_limits<Money>::min();
    for (const Player& resident : state_.seats) most = resident.at_estates ? std::max(most, resident.cash) : most;
    const auto is_richest = [most](const Player& resident) { return resident.at_estates && resident.cash == most; };
    const auto richest = std::count_if(state_.seats.begin(), state_.seats.end(), is_richest);
    for (int seat = 0; seat < state_.players; ++seat) {
      if (!is_richest(state_.seats[seat])) continue;
      const std::int64_t share = rules_.estates_tiles / richest;
      state_.seats[seat].tiles += share;
      observer_.on({.kind = EventKind::gain, .seat = seat, .amount = share, .what = "Millionaire Estates tile"});
    }
  }

  void final_count() {
    award_estates_tiles();
    Deck tiles(static_cast<int>(rules_.tiles.size()));
    luck_.begin_move(kBankSeat, 0);
    int word = 0;
    for (int seat = 0; seat < state_.players; ++seat) {
      Player& counted = state_.seats[seat];
      Money value = 0;
      for (std::int64_t held = 0; held < counted.tiles; ++held) {
        const Tile& tile = rules_.tiles[tiles.draw(luck_, word++)];
        observer_.on({.kind = EventKind::draw, .seat = seat, .item = tile.row, .deck = kTileDeck});
        value += tile.value;
      }
      Base::count(seat, value, kTiles);
      counted.score = counted.cash + value;
    }
  }
};

}  // namespace lifesim::classic
