// A game and its strategies, played to the end.
#pragma once

#include <atomic>

#include "engine/core/game.h"
#include "engine/core/outcome.h"
#include "strategies/strategy.h"

namespace lifesim {

using Seated = BySeat<const Strategy*>;

template <PlayableGame G>
Outcome outcome_of(const typename G::State& state, const BySeat<Money>& halfway = {}, const SeatOrder& order = {}) {
  Outcome outcome{{},
                  halfway,
                  order,
                  state.unfinished,
                  static_cast<std::int8_t>(state.winner),
                  static_cast<std::uint8_t>(state.bankrupts),
                  false,
                  state.moves,
                  state.turns};
  for (int seat = 0; seat < state.players; ++seat) outcome.scores[seat] = G::score(state, seat);
  if constexpr (requires { state.deal; }) outcome.idle = state.deal.seat != kNobody;
  if constexpr (requires { state.own; }) outcome.idle |= state.own.cards.counts.dealt_seat != kNobody;
  return outcome;
}

// The choice of the strategy's own rules, without search.
template <PlayableGame G>
int choose_by_rules(const typename G::Rules& rules, const typename G::State& state, const Strategy& strategy,
                    Whim& whim) {
  const Chooser& chooser = strategy.choosers[state.question.decision];
  if (chooser.kind == Chooser::Kind::random) return whim.pick_option(state);
  if (chooser.kind == Chooser::Kind::fixed) return chooser.fixed_option;
  typename G::View view(rules, state);
  return chooser.choose_by_facts(view, state, whim);
}

// Thrown out of a long game once its run is cancelled.
struct GameCancelled {};

// Keeps the standings at the halfway turn, and spares the game questions whose answer is known.
template <PlayableGame G>
struct QuietObserver : NoObserver {
  static constexpr int kTurnsBetweenLooks = 1024;  // at `cancelled`

  const typename G::Rules& rules;
  const Seated& seated;
  const std::atomic<bool>& cancelled;
  int halfway_turn = 0;
  BySeat<Money> halfway{};
  int next_look = halfway_turn > 0 ? std::min(halfway_turn, kTurnsBetweenLooks) : kTurnsBetweenLooks;

  void turn_ended(const typename G::State& state) {
    if (state.turns < next_look) [[likely]]
      return;
    if (cancelled.load(std::memory_order_relaxed)) throw GameCancelled{};
    next_look = state.turns + kTurnsBetweenLooks;
    if (state.turns < halfway_turn) next_look = std::min(next_look, halfway_turn);
    if (state.turns != halfway_turn) return;
    for (int seat = 0; seat < state.players; ++seat) halfway[seat] = G::standing(rules, state, seat);
  }
  unsigned foregone(int seat) const { return static_cast<unsigned>(seated[seat]->foregone); }
};

// Lets a game have its answer on the spot, without stopping.
template <PlayableGame G>
struct DecidingObserver : QuietObserver<G> {
  Whim& whim;

  int decide(const typename G::State& state) {
    return choose_by_rules<G>(this->rules, state, *this->seated[state.question.seat], whim);
  }
};

inline constexpr int kNoAnswer = -1;
// In place of an answer, for a position that lies between two turns.
inline constexpr int kNoQuestion = -2;

// Before playing on from a position, so that nothing learned there rests on what its player has not seen.
template <PlayableGame G>
void hide_secrets(const typename G::Rules& rules, typename G::State& position, GameId id) {
  if constexpr (requires { G::hide_secrets(rules, position, id); }) G::hide_secrets(rules, position, id);
}

// The fast path. A state that waits on a question needs its `first_answer`.
template <PlayableGame G>
[[gnu::noinline, gnu::flatten]] void play_out(typename G::State& position, GameId id, QuietObserver<G>& observer,
                                              int first_answer = kNoAnswer) {
  // A local needs no register to point at it, which is worth a copy unless the state is large.
  constexpr bool kCopies = sizeof(position) < 4096;
  std::conditional_t<kCopies, typename G::State, typename G::State&> state = position;
  Luck luck(id);
  Whim whim(id);
  DecidingObserver<G> decider{observer, whim};
  typename G::template Play<Luck, DecidingObserver<G>> play(observer.rules, state, luck, decider);
  int answer = first_answer;
  if (answer != kNoAnswer) hide_secrets<G>(observer.rules, state, id);
  if (answer >= 0) luck.begin_move(state.mover, state.spins[state.mover]);
  while (true) {
    if (answer >= 0) play.answer(answer);
    if (!play.advance()) break;
    answer = decider.decide(state);
  }
  if constexpr (kCopies) position = state;
  observer.halfway = decider.halfway;
}

}  // namespace lifesim
