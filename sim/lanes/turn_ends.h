// The scalar engine plays out the turn in which a position lies, so the lanes need no way into the middle of one.
#pragma once

#include "sim/lanes/batch_order.h"
#include "strategies/play_out.h"

namespace lifesim::lanes {

template <PlayableGame G>
class ScalarTurnEnds final : public TurnEnds {
 public:
  using State = typename G::State;

  ScalarTurnEnds(const typename G::Rules& rules, const LaneSetup& setup, GameId first)
      : rules_(rules), setup_(setup), first_(first) {}

  const CommonState* reach(const Rollout& rollout, Outcome& outcome) override {
    const GameId id{first_.seed, first_.game + rollout.game};
    outcome = {.order = rollout.order};
    State state = static_cast<const State&>(*rollout.position);
    Luck luck(id);
    Whim whim(id);
    Watcher watcher{{}, at_turn_end_};
    typename G::template Play<Luck, Watcher> play(rules_, state, luck, watcher);
    luck.begin_move(state.mover, state.spins[state.mover]);
    if (rollout.answer != kNoQuestion) play.answer(rollout.answer);
    // The game cannot be stopped as the turn ends, so it runs on to its next question.
    while (play.advance() && !watcher.seen)
      play.answer(choose_by_rules<G>(rules_, state, setup_.lineup[outcome.order[state.question.seat]], whim));
    if (watcher.seen) return &at_turn_end_;
    outcome = outcome_of<G>(state, {}, outcome.order);
    return nullptr;
  }

 private:
  struct Watcher : NoObserver {
    State& kept;
    bool seen = false;

    void turn_ended(const State& state) {
      if (!seen) kept = state;
      seen = true;
    }
  };

  const typename G::Rules& rules_;
  const LaneSetup& setup_;
  GameId first_;
  State at_turn_end_;
};

}  // namespace lifesim::lanes
