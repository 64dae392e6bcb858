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

  std::pair<const CommonState*, const own::State*> reach(const Rollout& rollout, Outcome& outcome) override {
    outcome = {.order = rollout.order};
    try {
      if (!reaches_turn_end(rollout, outcome)) return {};
    } catch (const LimitError&) {
      outcome.moves = kOverflowed;  // so that the scalar engine says which game it was
      return {};
    }
    if constexpr (requires { at_turn_end_.own; }) return {&at_turn_end_, &at_turn_end_.own};
    return {&at_turn_end_, nullptr};
  }

 private:
  // A game cannot be stopped just as its turn ends. It runs on to its next question, or else is made to end.
  struct Watcher : NoObserver {
    State& playing;
    State& kept;
    bool seen = false;

    void turn_ended(const State& state) {
      if (!std::exchange(seen, true)) kept = state;
      if constexpr (requires { playing.own; }) {
        playing.own.ending = true;
        playing.working = 0;
      }
    }
  };

  bool reaches_turn_end(const Rollout& rollout, Outcome& outcome) {
    const GameId id{first_.seed, first_.game + rollout.game};
    State state = static_cast<const State&>(*rollout.position);
    hide_secrets<G>(rules_, state, id);
    Luck luck(id);
    Whim whim(id);
    Watcher watcher{{}, state, at_turn_end_};
    typename G::template Play<Luck, Watcher> play(rules_, state, luck, watcher);
    luck.begin_move(state.mover, state.spins[state.mover]);
    if (rollout.answer != kNoQuestion) play.answer(rollout.answer);
    while (play.advance() && !watcher.seen)
      play.answer(choose_by_rules<G>(rules_, state, setup_.lineup[outcome.order[state.question.seat]], whim));
    if (!watcher.seen) outcome = outcome_of<G>(state, {}, outcome.order);
    return watcher.seen;
  }

  const typename G::Rules& rules_;
  const LaneSetup& setup_;
  GameId first_;
  State at_turn_end_;
};

}  // namespace lifesim::lanes
