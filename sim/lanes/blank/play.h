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
  Play(const LanePlan& plan, GameId first) : TrackPlay(plan, first) {}

 private:
  static constexpr int kPlayerColumns = field::loans.column + 1;
  static constexpr int kKindsThatSpinAgain = 0;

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
