#pragma once

#include "engine/classic/rulings.h"
#include "engine/classic/view.h"
#include "engine/core/game.h"
#include "engine/track/own/host.h"

namespace lifesim::classic {

// See PlayableGame.
struct Game {
  using Rules = classic::Rules;
  using State = classic::State;
  using View = classic::View;
  template <class Luck, class Observer>
  using Play = classic::Play<Luck, Observer>;

  static const GameSpec& spec() { return classic::spec(); }

  static State start(const Rules& rules, int players);
  static Money score(const State& state, int seat) { return state.seats[seat].score; }
  static Money standing(const Rules& rules, const State& state, int seat) { return worth(rules, state.seats[seat]); }
  static int halfway_round(const Rules& rules) { return track_halfway_round(rules.track); }
  static void deal(const Rules& rules, State& state, int seat, int deck, int row);
  template <class Visit>
  static void for_each_deck(State& /*state*/, Visit /*visit*/) {}

  static std::vector<Fact> facts(const Rules& rules);

  static std::string option_text(const EditionData& data, const Rules& rules, const State& state, int option);
  static std::vector<std::string> option_groups(const EditionData& data, int decision);
  static int option_group(const Rules& rules, const State& state, int option);
  static std::string_view broken_invariant(const Rules& rules, const State& state);
  static PositionSpec position_spec(const EditionData& data);
  static State set_up(const EditionData& data, const Rules& rules, const Position& position, Faults& faults);

  // For own::Game.
  template <class Luck, class Observer>
  using Rulings = classic::Rulings<Luck, Observer>;
  static own::Terms terms(const EditionData& data, const Rules& rules);
  static int held_row(const Rules& rules, const Player& player, int deck);
  static void set(Player& player, int reading, std::int64_t value);
  static double debt(const Rules& rules, const Player& player);
};

}  // namespace lifesim::classic
