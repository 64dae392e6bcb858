// What the suites that every game inherits have in common.
#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "engine/classic/game.h"
#include "engine/spongebob/game.h"
#include "engine/trouble/game.h"
#include "tests/support/random_editions.h"

TYPE_TO_STRING(lifesim::spongebob::Game);
TYPE_TO_STRING(lifesim::classic::Game);
TYPE_TO_STRING(lifesim::trouble::Game);

namespace lifesim::test {

// A random edition with a number of players that it allows, and the luck of one game.
struct Sample {
  Edition edition;
  int players = 0;
  GameId id;
};

template <class Property>
void check_random_editions(std::string_view game, const Property& property) {
  CHECK(rc::check(std::string(game), [&] {
    const auto seed = *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
    Edition edition = random_edition(game, seed);
    const int most = edition.data.rules.small("max_players");
    property(Sample{std::move(edition), std::max(1, most - static_cast<int>(seed % 7 / 3)), {seed, seed % 1000}});
  }));
}

// Plays on at random from wherever the state stands, and calls `at_question` before each answer.
template <class G, class AtQuestion>
void play_at_random(const typename G::Rules& rules, typename G::State& state, GameId id,
                    const AtQuestion& at_question) {
  Luck luck(id);
  Whim whim(id);
  NoObserver nobody;
  typename G::template Play<Luck, NoObserver> play(rules, state, luck, nobody);
  luck.begin_move(state.mover, state.spins[state.mover]);
  while (play.advance()) {
    at_question();
    play.answer(whim.pick_option(state));
  }
}

}  // namespace lifesim::test
