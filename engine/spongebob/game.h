#pragma once

#include "engine/core/game.h"
#include "engine/spongebob/rulings.h"
#include "engine/spongebob/view.h"
#include "engine/track/own/host.h"

namespace lifesim::spongebob {

// See PlayableGame.
struct Game {
  using Rules = spongebob::Rules;
  using State = spongebob::State;
  using View = spongebob::View;
  template <class Luck, class Observer>
  using Play = spongebob::Play<Luck, Observer>;

  static const GameSpec& spec() { return spongebob::spec(); }

  static State start(const Rules& rules, int players);
  static Money score(const State& state, int seat) { return state.seats[seat].score; }
  static Money standing(const Rules& rules, const State& state, int seat) { return worth(rules, state.seats[seat]); }
  static int halfway_round(const Rules& rules) { return track_halfway_round(rules.track); }
  static void deal(const Rules& rules, State& state, int seat, int deck, int row);
  template <class Visit>
  static void for_each_deck(State& state, Visit visit) {
    for (Deck* deck : {&state.life, &state.expense, &state.raffle}) visit(*deck);
  }

  static std::vector<Fact> facts(const Rules& rules);

  static std::string option_text(const EditionData& data, const Rules& rules, const State& state, int option);
  static std::vector<std::string> option_groups(const EditionData& data, int decision);
  static int option_group(const Rules& rules, const State& state, int option);
  static std::string_view broken_invariant(const Rules& rules, const State& state);
  static PositionSpec position_spec(const EditionData& data);
  static State set_up(const EditionData& data, const Rules& rules, const Position& position, Faults& faults);

  // For own::Game.
  template <class Luck, class Observer>
  using Rulings = spongebob::Rulings<Luck, Observer>;
  static own::Terms terms(const EditionData& data, const Rules& rules);
  static int held_row(const Rules& rules, const Player& player, int deck);
  static void set(Player& player, int reading, std::int64_t value);
  static double debt(const Rules& rules, const Player& player);
};

}  // namespace lifesim::spongebob
