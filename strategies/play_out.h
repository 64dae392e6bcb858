// A game and its strategies, played to the end.
#pragma once

#include "engine/core/game.h"
#include "strategies/strategy.h"

namespace lifesim {

using Seated = BySeat<const Strategy*>;

// Wins are counted in sixtieths, which any tie among six players divides exactly.
inline constexpr int kWholeWin = 60;

// The sixtieths that each seat wins with these scores.
inline BySeat<int> share_win(const BySeat<Money>& scores, int players) {
  constexpr std::array<int, kMaxPlayers + 1> kShares{0, 60, 30, 20, 15, 12, 10};
  Money top = scores[0];
  for (int seat = 1; seat < players; ++seat) top = std::max(top, scores[seat]);
  int winners = 0;
  for (int seat = 0; seat < players; ++seat) winners += scores[seat] == top;
  BySeat<int> shares{};
  for (int seat = 0; seat < players; ++seat) shares[seat] = (scores[seat] == top) * kShares[winners];
  return shares;
}

template <PlayableGame G>
BySeat<Money> final_scores(const typename G::State& state) {
  BySeat<Money> scores{};
  for (int seat = 0; seat < state.players; ++seat) scores[seat] = G::score(state, seat);
  return scores;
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

// Keeps the standings at the halfway turn, and spares the game questions whose answer is known.
template <PlayableGame G>
struct QuietObserver : NoObserver {
  const typename G::Rules& rules;
  const Seated& seated;
  int halfway_turn = 0;
  BySeat<Money> halfway{};

  void turn_ended(const typename G::State& state) {
    if (state.turns != halfway_turn) [[likely]]
      return;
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

// The fast path. A state that waits on a question needs its `first_answer`.
template <PlayableGame G>
[[gnu::noinline, gnu::flatten]] void play_out(typename G::State& position, GameId id, QuietObserver<G>& observer,
                                              int first_answer = kNoAnswer) {
  typename G::State state = position;  // a local needs no register to point at it
  Luck luck(id);
  Whim whim(id);
  DecidingObserver<G> decider{observer, whim};
  typename G::template Play<Luck, DecidingObserver<G>> play(observer.rules, state, luck, decider);
  int answer = first_answer;
  if (answer != kNoAnswer) luck.begin_move(state.mover, state.spins[state.mover]);
  while (true) {
    if (answer != kNoAnswer) play.answer(answer);
    if (!play.advance()) break;
    answer = decider.decide(state);
  }
  position = state;
  observer.halfway = decider.halfway;
}

}  // namespace lifesim
