// What the rest of the program needs from a game. Each game's game.h declares a struct with these members.
#pragma once

#include <concepts>
#include <string>
#include <vector>

#include "engine/core/deck.h"
#include "engine/core/events.h"
#include "engine/core/facts.h"
#include "engine/core/position.h"

namespace lifesim {

template <class G>
concept PlayableGame = requires(const EditionData& data, const typename G::Rules& rules, typename G::State& state,
                                typename G::template Play<Luck, NoObserver>& play, typename G::View& view,
                                const Position& position, Faults& faults, int index) {
  requires std::is_trivially_copyable_v<typename G::State> && std::derived_from<typename G::State, CommonState>;
  { G::spec() } -> std::same_as<const GameSpec&>;

  // Playing: `advance` runs to the next question, or returns false at the end; `answer` takes an option.
  { G::start(rules, index) } -> std::same_as<typename G::State>;
  { play.advance() } -> std::same_as<bool>;
  play.answer(index);
  { G::score(state, index) } -> std::same_as<Money>;
  { G::standing(rules, state, index) } -> std::same_as<Money>;  // how well a seat is doing mid-game
  { G::halfway_round(rules) } -> std::same_as<int>;
  G::deal(rules, state, index, index, index);  // holds back a row of a deck for a seat
  G::for_each_deck(state, [](Deck&) {});

  // Deciding.
  { G::facts(rules) } -> std::convertible_to<std::vector<Fact>>;
  { view.read(index, index) } -> std::convertible_to<double>;

  // Explaining.
  { G::option_text(data, rules, state, index) } -> std::same_as<std::string>;
  { G::option_groups(data, index) } -> std::same_as<std::vector<std::string>>;
  { G::option_group(rules, state, index) } -> std::same_as<int>;
  { G::broken_invariant(rules, state) } -> std::same_as<std::string_view>;
  { G::position_spec(data) } -> std::same_as<PositionSpec>;
  { G::set_up(data, rules, position, faults) } -> std::same_as<typename G::State>;
};

}  // namespace lifesim
