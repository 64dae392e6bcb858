#pragma once

#include "engine/core/game.h"
#include "engine/trouble/play.h"
#include "engine/trouble/view.h"

namespace lifesim::trouble {

// See PlayableGame.
struct Game {
  using Rules = trouble::Rules;
  using State = trouble::State;
  using View = trouble::View;
  template <class Luck, class Observer>
  using Play = trouble::Play<Luck, Observer>;

  static const GameSpec& spec() { return trouble::spec(); }

  static State start(const Rules& rules, int players);
  static Money score(const State& state, int seat) { return state.cars_home(seat); }
  static Money standing(const Rules& rules, const State& state, int seat);
  static int halfway_round(const Rules& rules);
  // No card is ever held.
  static void deal(const Rules& /*rules*/, State& /*state*/, int /*seat*/, int /*deck*/, int /*row*/) {}
  template <class Visit>
  static void for_each_deck(State& state, Visit visit) {
    visit(state.deck);
  }

  static std::vector<Fact> facts(const Rules& rules);

  static std::string option_text(const EditionData& data, const Rules& rules, const State& state, int option);
  static std::vector<std::string> option_groups(const EditionData& data, int decision);
  static int option_group(const Rules& rules, const State& state, int option);
  static std::string_view broken_invariant(const Rules& rules, const State& state);
  static PositionSpec position_spec(const EditionData& data);
  static State set_up(const EditionData& data, const Rules& rules, const Position& position, Faults& faults);
};

}  // namespace lifesim::trouble
