// The rules of engine/classic/jobs.h: careers and salaries.
#pragma once

#include "sim/lanes/classic/money.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::classic::HWY_NAMESPACE {

class JobRules : public MoneyRules {
 protected:
  JobRules(const LanePlan& plan, GameId first) : MoneyRules(plan, first) {}

  template <class Access>
  HWY_INLINE static Mask is_employed(const Games<Access>& games, int place = 0) {
    return games.get(field::profession.of(place)) != kNoProfession;
  }

  HWY_INLINE void draw_new_job(const Picked& games) const {
    if (games.none()) return;
    LaneOffer careers;
    LaneOffer salaries;
    draw_careers(careers, games, 1);
    draw_salaries(salaries, games, 1);
    take_career(games.where(careers.size > 0), careers.cards[0]);
    take_salary(games.where(salaries.size > 0), salaries.cards[0]);
  }

  HWY_INLINE void search_for_job(const Picked& games) const {
    const int wanted = plan_.rules.graduate_offer;
    LaneOffer offer;
    draw_careers(offer, games, wanted);
    take_career(games.where(offer.size > 0), pick_card(kCareer, games, offer, wanted));
    draw_salaries(offer, games, wanted);
    take_salary(games.where(offer.size > 0), pick_card(kPickSalary, games, offer, wanted));
  }

  HWY_INLINE void change_career(const Picked& landed) const {
    const Picked games = landed.where(is_employed(landed));
    draw_new_job(plan_.rules.career_change_forced ? games : games.where(agrees(kTakeNewCareer, games)));
  }

  HWY_INLINE void offer_night_school(const Picked& games) const {
    const Picked students = games.where(agrees(kEnrol, games.where(is_employed(games))));
    if (students.none()) return;
    pay_bill_of_space(students, gather(plan_.amounts.data(), students.get(field::space)), kTuition);
    students.set(field::degree, 1);
    offer_job_pairs(students);
  }

  HWY_INLINE void offer_salary_trade(const Picked& landed) const {
    const Picked games = landed.where(is_employed(landed));
    const Ints given = games.get(field::salary);
    Menu menu;
    menu.add(everywhere(), 0, given);
    each_rival([&](int place) { menu.add(is_employed(games, place), 0, games.get(field::salary.of(place)), place); });
    const Ints option = keep_or_pick(kPickTrade, games, menu);
    Ints column = 0;
    for (const Candidate& rival : menu)
      column = when(rival.option == option, field::salary.of(rival.place).column, column);
    const lanes::Field first_column{0};
    const Ints cards = games.get(first_column, column);
    games.set(first_column, column,
              cards ^ (given ^ menu.behind(option, &Candidate::salary_card)) << field::salary.shift);
    const Picked traders = games.where(option > 0);
    take_salary(traders, menu.behind(option, &Candidate::salary_card));
    static_assert(field::player.column == field::salary.column);
    if (clerk_.records())
      clerk_.hold_for(traders, extract(cards, field::player.shift, field::player.bits), kSalaryDeck, given);
  }

 private:
  HWY_INLINE void draw_salaries(LaneOffer& offer, const Picked& games, int wanted) const {
    draw_cards(offer, games, {kSalaryDeck, field::salary, wanted, kSecondCardWord}, plan_.no_salary);
  }

  HWY_INLINE void take_career(const Picked& games, Ints card) const {
    keep_card(games, kCareerDeck, field::career, card);
    games.set(field::profession, look_up(plan_.professions, card));
  }

  HWY_INLINE void take_salary(const Picked& games, Ints card) const {
    keep_card(games, kSalaryDeck, field::salary, card);
  }

  HWY_INLINE void offer_job_pairs(const Picked& games) const {
    const int wanted = plan_.rules.night_school_offer;
    LaneOffer careers;
    LaneOffer salaries;
    draw_careers(careers, games, wanted);
    draw_salaries(salaries, games, wanted);
    Menu menu;
    menu.add(everywhere(), games.get(field::career), games.get(field::salary));
    for (int career = 0; career < wanted; ++career) {
      for (int salary = 0; salary < wanted; ++salary)
        menu.add((career < careers.size) & (salary < salaries.size), careers.cards[career], salaries.cards[salary]);
    }
    const Ints option = keep_or_pick(kJobSwap, games, menu);
    take_career(games.where(option > 0), menu.behind(option));
    take_salary(games.where(option > 0), menu.behind(option, &Candidate::salary_card));
  }
};

}  // namespace lifesim::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
