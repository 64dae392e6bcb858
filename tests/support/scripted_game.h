// A game played a turn at a time, with the spins and answers written out.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

#include "engine/core/game.h"
#include "tests/support/small_editions.h"

namespace lifesim::test {

using Numbers = std::deque<int>;

struct ScriptedLuck {
  Numbers spins;
  Numbers picks;  // each the place of a card among those that could be drawn; once these run out, the first

  void begin_move(int /*seat*/, int /*move*/) {}

  int spin(int /*word*/, int sides) {
    REQUIRE_MESSAGE(!spins.empty(), "the turn needs more spins");
    REQUIRE(spins.front() <= sides);
    return take(spins);
  }

  int pick(int /*word*/, int count) {
    if (picks.empty()) return 0;
    REQUIRE(picks.front() < count);
    return take(picks);
  }

  int spin_for_effect(EffectDraw /*draw*/, int sides) { return spin(0, sides); }
  int pick_for_effect(EffectDraw /*draw*/, int count) { return pick(0, count); }
  static int take(Numbers& numbers) {
    const int first = numbers.front();
    numbers.pop_front();
    return first;
  }
};

template <class G>
class ScriptedGame {
 public:
  ScriptedGame(int players, const std::string& spaces, const std::string& patch = "{}")
      : ScriptedGame(players, small_edition(std::string(G::spec().name), spaces, patch)) {}
  ScriptedGame(int players, Edition played)
      : edition(std::move(played)), rules(edition.data), state(G::start(rules, players)) {}

  // Plays one turn, which must use just these spins and answers. Returns the questions asked, as in
  // "pet: clam (fee 70), worm (fee 30); raffle: no, yes".
  std::string turn(Numbers spins, Numbers answers = {}) {
    luck.spins = std::move(spins);
    OneTurn observer{{}, declined, state.turns};
    typename G::template Play<ScriptedLuck, OneTurn> play(rules, state, luck, observer);
    std::vector<std::string> questions;
    try {
      while (!(over = !play.advance())) {
        questions.push_back(question_text());
        REQUIRE_MESSAGE(!answers.empty(), "unanswered: ", questions.back());
        REQUIRE(answers.front() < state.question.options);
        play.answer(ScriptedLuck::take(answers));
      }
    } catch (const TurnEnded&) {
      CHECK(!over);
    }
    CHECK_MESSAGE(luck.spins.empty(), "spins are left over");
    CHECK_MESSAGE(answers.empty(), "answers are left over");
    CHECK(std::string(G::broken_invariant(rules, state)).empty());
    return fmt::format("{}", fmt::join(questions, "; "));
  }

  Edition edition;
  typename G::Rules rules;
  typename G::State state;
  ScriptedLuck luck;
  unsigned declined = 0;  // decisions that the game may leave unasked
  bool over = false;

 private:
  struct TurnEnded {};

  struct OneTurn : NoObserver {
    unsigned declined;
    int turns_before;

    void turn_ended(const CommonState& table) const {
      if (table.turns > turns_before) throw TurnEnded{};
    }
    unsigned foregone(int /*seat*/) const { return declined; }
  };

  std::string question_text() const {
    std::vector<std::string> options(state.question.options);
    for (int option = 0; option < state.question.options; ++option) {
      options[option] = G::option_text(edition.data, rules, state, option);
    }
    const std::string who = state.question.seat == state.mover ? "" : fmt::format("seat {} ", state.question.seat + 1);
    return fmt::format("{}{}: {}", who, edition.spec->decisions[state.question.decision].name,
                       fmt::join(options, ", "));
  }
};

// The answers to a yes-or-no question.
inline constexpr int kNo = 0;
inline constexpr int kYes = 1;

template <class G>
class ScriptedTrack : public ScriptedGame<G> {
 public:
  using ScriptedGame<G>::ScriptedGame;

  auto& operator[](int seat) { return this->state.seats[seat]; }
  std::string space(int seat) { return this->edition.data.board[(*this)[seat].space].id(); }

  // Puts every player past their first decision, on the career start with no cards.
  void skip_routes() {
    for (int seat = 0; seat < this->state.players; ++seat) (*this)[seat].space = this->rules.track.start(false);
  }
};

}  // namespace lifesim::test
