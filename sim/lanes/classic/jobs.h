// The rules of engine/classic/jobs.h: careers and salaries.
#pragma once

#include "sim/lanes/classic/money.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::classic::HWY_NAMESPACE {

class JobRules : public MoneyRules {
 protected:
  JobRules(const LanePlan& plan, const lanes::BatchOrder& order) : MoneyRules(plan, order) {}
  ~JobRules() = default;

  template <class Access>
  HWY_INLINE static Mask is_employed(const Games<Access>& games, int place = 0) {
    return games.get(field::profession.of(place)) != kNoProfession;
  }

  HWY_INLINE void draw_new_job(const Picked& games) const {
    if (games.none()) return;
    LaneOffer career;
    LaneOffer salary;
    draw_cards(career, games, careers(1));
    draw_cards(salary, games, salaries(1));
    take_career(games.where(career.size > 0), career.cards[0]);
    take_salary(games.where(salary.size > 0), salary.cards[0]);
  }

  void search_for_jobs(std::span<const std::int32_t> landed) {
    const int wanted = plan_.rules.graduate_offer;
    pick_card(kCareer, landed, careers(wanted), [&](const Picked& games, Ints card) { take_career(games, card); });
    pick_card(kPickSalary, landed, salaries(wanted), [&](const Picked& games, Ints card) { take_salary(games, card); });
  }

  void change_careers(std::span<const std::int32_t> landed) {
    const bool is_forced = plan_.rules.career_change_forced;
    ask_whether(
        is_forced ? -1 : kTakeNewCareer, landed, [](const Picked& games) { return is_employed(games); },
        [&](const Picked& games, Mask agrees) {
          games.where(is_forced ? is_employed(games) : agrees).send_to(agreed_);
        });
    batch_.serve(agreed_, [&](const Picked& games) { draw_new_job(games); });
  }

  void offer_night_school(std::span<const std::int32_t> landed) {
    ask_whether(
        kEnrol, landed, [](const Picked& games) { return is_employed(games); },
        [&](const Picked& games, Mask enrols) { games.where(enrols).send_to(agreed_); });
    ask(
        kJobSwap, agreed_.take(), [&](const Picked& students, Menu& menu) { enrol(students, menu); },
        [&](const Picked& students, const Menu& menu, Ints option) {
          clerk_.either_or(students.where(menu.options() > 0), kJobSwap, option);
          const Candidate job = menu.behind(option);
          take_career(students.where(option > 0), job.card());
          take_salary(students.where(option > 0), job.get(lanes::menu::salary_card));
        });
  }

  void offer_salary_trades(std::span<const std::int32_t> landed) {
    const auto list = [&](const Picked& games, Menu& menu) {
      const Mask has_job = is_employed(games);
      menu.add(everywhere(), 0, games.get(field::salary));
      each_rival([&](int place) {
        menu.add(has_job & is_employed(games, place), 0, games.get(field::salary.of(place)), place);
      });
      menu.drop_lone_options();
    };
    ask(kPickTrade, landed, list, [&](const Picked& games, const Menu& menu, Ints option) {
      clerk_.either_or(games.where(menu.options() > 0), kPickTrade, option);
      trade_salary(games.where(option > 0), menu.behind(option));
    });
  }

 private:
  HWY_INLINE Drawing salaries(int wanted) const {
    return {kSalaryDeck, field::salary, plan_.no_salary, wanted, kSecondCardWord};
  }

  HWY_INLINE void take_career(const Picked& games, Ints card) const {
    keep_card(games, kCareerDeck, field::career, card);
    games.set(field::profession, look_up(plan_.professions, card));
  }

  HWY_INLINE void take_salary(const Picked& games, Ints card) const {
    keep_card(games, kSalaryDeck, field::salary, card);
  }

  HWY_INLINE void enrol(const Picked& students, Menu& menu) const {
    pay_bill_of_space(students, gather(plan_.amounts, students.get(field::space)), kTuition);
    students.set(field::degree, 1);
    const int wanted = plan_.rules.night_school_offer;
    LaneOffer jobs;
    LaneOffer pay;
    draw_cards(jobs, students, careers(wanted));
    draw_cards(pay, students, salaries(wanted));
    menu.add(everywhere(), students.get(field::career), students.get(field::salary));
    for (int job = 0; job < wanted; ++job) {
      for (int salary = 0; salary < wanted; ++salary)
        menu.add((job < jobs.size) & (salary < pay.size), jobs.cards[job], pay.cards[salary]);
    }
    menu.drop_lone_options();
  }

  HWY_INLINE void trade_salary(const Picked& traders, Candidate rival) const {
    static_assert(field::player.column == field::salary.column);
    const lanes::Field word{field::salary.column};
    const Ints further = rival.get(lanes::menu::place);
    const Ints rivals_word = traders.get(word, further);
    const Ints given = traders.get(field::salary);
    const Ints taken = rival.get(lanes::menu::salary_card);
    traders.set(word, further, rivals_word + ((given - taken) << field::salary.shift));
    take_salary(traders, taken);
    if (clerk_.records())
      clerk_.hold_for(traders, extract(rivals_word, field::player.shift, field::player.bits), kSalaryDeck, given);
  }

  Queue agreed_;
};

}  // namespace lifesim::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
