// Classic rules, second layer: careers and salaries.
#pragma once

#include "engine/classic/money.h"

namespace lifesim::classic {

template <class Own, class Luck, class Observer>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): each game inherits the constructor
class JobRules : public MoneyRules<Own, Luck, Observer> {
  using Base = MoneyRules<Own, Luck, Observer>;

 public:
  using Base::Base;

 protected:
  using Base::ask, Base::player, Base::tell, Base::tell_card;
  using Base::observer_, Base::rules_, Base::state_;

  bool has_job() { return is_employed(player()); }

  void draw_careers(int wanted) {
    Base::draw_cards(state_.offer, kCareerDeck, &Pawn::career, Base::careers_open_to_player(), wanted);
  }

  void draw_salaries(int wanted) {
    Base::draw_cards(state_.salaries, kSalaryDeck, &Player::salary, rules_.salaries.none(), wanted, kSecondCardWord);
  }

  void take_career(int card) {
    player().career = card;
    player().profession = rules_.careers[card].row;
    tell_card(EventKind::hold, kCareerDeck, player().profession);
  }

  void take_salary(int card) {
    player().salary = card;
    tell_card(EventKind::hold, kSalaryDeck, rules_.salaries[card].row);
  }

  void draw_new_job() {
    draw_careers(1);
    draw_salaries(1);
    if (state_.offer.size > 0) take_career(state_.offer.cards[0]);
    if (state_.salaries.size > 0) take_salary(state_.salaries.cards[0]);
  }

  void search_for_job() {
    draw_careers(rules_.graduate_offer);
    if (state_.offer.size > 0) return ask(kCareer, state_.offer.size);
    offer_salaries();
  }

  void offer_salaries() {
    draw_salaries(rules_.graduate_offer);
    state_.phase = TrackPhase::spin;
    if (state_.salaries.size > 0) ask(kPickSalary, state_.salaries.size);
  }

  void change_career() {
    if (rules_.career_change_forced) return draw_new_job();
    ask(kTakeNewCareer, 2);
  }

  void enrol_at_night_school() {
    Base::pay_bill(Base::space().amount, kTuition);
    player().degree = true;
    draw_careers(rules_.night_school_offer);
    draw_salaries(rules_.night_school_offer);
    const int pairs = state_.offer.size * state_.salaries.size;
    if (pairs > 0) ask(kJobSwap, 1 + pairs);
  }

  void take_job_pair(int pair) {
    take_career(state_.offer.cards[pair / state_.salaries.size]);
    take_salary(state_.salaries.cards[pair % state_.salaries.size]);
  }

  void offer_salary_trade() {
    const int rivals = list_rivals(state_, is_employed);
    if (rivals > 0) ask(kPickTrade, 1 + rivals);
  }

  void trade_salary_with(int seat) {
    const int given = player().salary;
    take_salary(state_.seats[seat].salary);
    state_.seats[seat].salary = given;
    observer_.on({.kind = EventKind::hold, .seat = seat, .item = rules_.salaries[given].row, .deck = kSalaryDeck});
  }
};

}  // namespace lifesim::classic
