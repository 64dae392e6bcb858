// Decides as Chooser in strategies/strategy.h does, with a different player in each lane.
#pragma once

#include "engine/track/view.h"
#include "sim/lanes/decisions.h"
#include "sim/lanes/vector/look_up.h"
#include "sim/lanes/vector/philox.h"
#include "sim/lanes/vector/program.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// The menu of a yes-or-no decision is its `yes` alone, numbered 0.
template <class Score>
HWY_INLINE Ints best(const Chooser& chooser, const Menu& menu, Score score) {
  const Candidate* candidate = menu.begin();
  Ints top = score(*candidate);
  if (chooser.yes_no) return one_if(top != 0);
  Ints chosen = 0;
  while (++candidate != menu.end()) {
    const Ints value = score(*candidate);
    const Mask leads = candidate->offered & ((candidate->option == 0) | (value > top));
    chosen = when(leads, candidate->option, chosen);
    top = when(leads, value, top);
  }
  return chosen;
}

HWY_INLINE Ints pick_at_random(const Chooser& chooser, const Menu& menu, const LaneView& view) {
  Ints word;
  view.whim(word);
  return below(word, chooser.yes_no ? Ints(2) : menu.options());
}

HWY_INLINE Ints choose_by_card(const SharedChooser& shared, const Menu& menu) {
  return best(*shared.chooser, menu, [&](const Candidate& candidate) { return look_up(shared.ranks, candidate.card); });
}

HWY_INLINE Ints choose_by(const SharedChooser& shared, const Menu& menu, const LaneView& view) {
  const Chooser& chooser = *shared.chooser;
  if (chooser.kind == Chooser::Kind::random) return pick_at_random(chooser, menu, view);

  // Most scores are one reading, or one small table, and need no doubles.
  if (shared.ranks.size > 0 || chooser.program.is_only(Op::reading)) {
    const int reading = chooser.program.steps.front().reading;
    return best(chooser, menu, [&](const Candidate& candidate) {
      Ints value = candidate.card;
      if (reading != kReadCard) view.read(reading, candidate, value);
      return shared.ranks.size > 0 ? look_up(shared.ranks, only(candidate.offered, value)) : value;
    });
  }

  const Ints lucky = chooser.needs_luck ? pick_at_random(chooser, menu, view) - (chooser.yes_no ? 1 : 0) : Ints(0);
  Readings readings(view);
  Leader leader{reals(0.0), reals(0.0)};
  for (const Candidate& candidate : menu) {
    readings.turn_to(candidate);
    const Reals score = run(chooser.program, readings, candidate.option == lucky);
    if (chooser.yes_no) return one_if(is_true(score));
    leader.challenge(score, reals(when(candidate.offered, candidate.option, -1)));
  }
  return whole(leader.option);
}

// Sets `option` in the `asked` lanes whose `player` has more than a fixed answer.
inline HWY_NOINLINE HWY_FLATTEN void ask_choosers(const DecisionPlan& plan, const Menu& menu, const LaneView& view,
                                                  const Ints& player, const Mask& asked, Ints& option) {
  for (const SharedChooser& shared : plan.choosers) {
    const Mask deciding = asked & is_in(player, shared.players);
    if (any(deciding)) option = when(deciding, choose_by(shared, menu, view), option);
  }
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
