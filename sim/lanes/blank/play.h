// The rules of engine/blank/game.h, which are no more than retiring and repaying loans.
#pragma once

#include "sim/lanes/plans/blank_plan.h"
#include "sim/lanes/track/play.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::blank::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

class Play final : public lanes::HWY_NAMESPACE::TrackPlay<Play, LanePlan, kMaxPlayers> {
  friend TrackPlay;

 public:
  Play(const LanePlan& plan, const lanes::BatchOrder& order) : TrackPlay(plan, order) {}

 private:
  static constexpr lanes::Field kLastOfPlayer = field::loans;
  static constexpr int kKindsThatSpinAgain = 0;
  static constexpr int kWordsOfLuck = kMoveWord + 1;

  // A wage that rests on a negative counter, or might overflow, is left to the scalar engine.
  template <class Access>
  HWY_INLINE void collect_salary(const Games<Access>& games, Ints pay_days) const {
    const lanes::OwnRules::Wage& wage = plan_.own.wage;
    if (!wage.exists || !any(pay_days > 0)) return;
    const Ints count = games.of_seat(own_table_.words().subspan(wage.counter * lanes::kWordsOfCounter),
                                     games.get(field::seat), plan_.players);
    const Ints due = wage.base + count * wage.rate;
    const Mask is_unusual = (count < wage.least_count) | (count > wage.most_count) |
                            (((due >> Hop::kCountBits) + 1) * pay_days > kMaxAmount >> Hop::kCountBits);
    const Ints amount = only(!is_unusual, due * pay_days);
    const Mask is_spoiled = (is_unusual & (pay_days > 0)) | (games.get(field::cash) + amount > plan_.most_holdings);
    if (any(is_spoiled)) games.where(is_spoiled).set(field::spoiled, 1);
    games.add(field::cash, amount);
  }

  void land() {
    arrive_and([&](const Row& games, Ints kind) { retire_pawn(games.where(kind == kRetire)); });
  }

  template <class Access>
  HWY_INLINE Ints holdings(const Games<Access>& games, int place) const {
    const Ints cash = games.get(field::cash.of(place));
    return max(cash, -cash) + games.get(field::loans.of(place)) * plan_.rules.loan_repayment;
  }

  void final_count(const Row& games) const {
    for (int place = 0; place < plan_.players; ++place)
      receive(games, -games.get(field::loans.of(place)) * plan_.rules.loan_repayment, kRepayments, place);
  }
};

}  // namespace lifesim::blank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
