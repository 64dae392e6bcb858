// A track game together with an edition's own rules. An edition without any plays the game alone, and pays nothing for
// this.
#pragma once

#include "engine/core/game.h"
#include "engine/track/own/cards.h"
#include "engine/track/own/compile/compile_rules.h"
#include "engine/track/own/play/flow.h"
#include "engine/track/own/play/host_of.h"
#include "engine/track/own/play/position.h"
#include "engine/track/own/play/view.h"
#include "engine/track/own/secrets.h"

namespace lifesim::own {

// For GameSpec::with_own_rules.
template <class Base>
GameSpec spec_with_own_rules(const EditionData& data, Faults& faults) {
  const typename Base::Rules rules(data);
  return compile_rules(data, rules.track, Base::terms(data, rules), faults)->spec;
}

// See PlayableGame. Beyond that, `Base` has terms, Rulings, held_row, set and debt, as in engine/blank/game.h.
template <class Base>
struct Game {
  struct Rules : Base::Rules {
    explicit Rules(const EditionData& data) : Base::Rules(data), shared_book(book_of(data, *this)) {}

    std::shared_ptr<const Rulebook> shared_book;
    const Rulebook& book = *shared_book;
  };

  struct State : Base::State {
    own::State own;
  };

  class View {
   public:
    View(const Rules& rules, const State& state) : sight_(rules, state), seen_{rules.book, state, state.own, sight_} {}

    double read(int reading, int option) const { return seen_.read(seen_.table.mover, reading, option); }
    Money standing(int seat) const { return seen_.standing(seat); }

   private:
    SightOf<Base> sight_;
    Seen seen_;
  };

  template <class Luck, class Observer>
  class Play {
   public:
    Play(const Rules& rules, State& state, Luck& luck, Observer& observer)
        : host_(rules, state, luck, observer),
          sight_(rules, state),
          dice_(luck),
          flow_({rules.book, state, state.own, host_, dice_, sight_, pawns_of(state), Observer::kListens}) {}

    bool advance() { return flow_.advance(); }
    void answer(int option) { flow_.answer(option); }

   private:
    HostOf<Base, State, Luck, Observer> host_;
    SightOf<Base> sight_;
    DiceOf<Luck> dice_;
    Flow flow_;
  };

  static const GameSpec& spec() { return Base::spec(); }
  static State start(const Rules& rules, int players) {
    State state{Base::start(rules, players)};
    set_out(rules.book, state.own);
    plan_opening(rules.book, players, state.own);
    return state;
  }
  static Money score(const State& state, int seat) { return state.seats[seat].score; }
  static Money standing(const Rules& rules, const State& state, int seat) { return View(rules, state).standing(seat); }
  static int halfway_round(const Rules& rules) {
    constexpr int kOfEndlessRing = 15;  // only playing it can tell
    const int of_rounds = rules.book.rounds > 0 ? std::max(rules.book.rounds / 2, 1) : INT32_MAX;
    return rules.track.always_ends() ? std::min(track_halfway_round(rules.track), of_rounds)
           : rules.book.rounds > 0   ? of_rounds
                                     : kOfEndlessRing;
  }
  static void hide_secrets(const Rules& rules, State& state, GameId id) {
    const int seat = state.phase == TrackPhase::decide ? state.question.seat : state.own.viewer;
    if (seat != kNobody) hide_from(rules.book, state, seat, id, state.own);
  }
  static void deal(const Rules& rules, State& state, int seat, int deck, int row) {
    if (deck < rules.book.game_decks) return Base::deal(rules, state, seat, deck, row);
    const int card = free_copy(rules.book, state.own, deck - rules.book.game_decks, row);
    if (card >= 0) hold_back(rules.book, state.own.cards, seat, card);
  }
  template <class Visit>
  static void for_each_deck(State& state, Visit visit) {
    Base::for_each_deck(state, visit);
  }

  static const std::vector<Fact>& facts(const Rules& rules) { return rules.book.facts_of_strategies; }

  static std::string option_text(const EditionData& data, const Rules& rules, const State& state, int option) {
    if (state.own.asker == own::State::Asker::effect) return own::option_text(data, rules.book, state.own, option);
    return Base::option_text(data, rules, state, option_of_game(state, option));
  }
  static std::vector<std::string> option_groups(const EditionData& data, int decision) {
    const Rules rules(data);
    const int own_decision = decision - rules.book.game_decisions;
    return own_decision < 0 ? Base::option_groups(data, decision) : rules.book.option_groups[own_decision];
  }
  static int option_group(const Rules& rules, const State& state, int option) {
    if (state.own.asker == own::State::Asker::effect) return own::option_group(rules.book, state.own, option);
    return Base::option_group(rules, state, option_of_game(state, option));
  }
  // Effects may break what the game alone keeps to, as when they take away a degree, so only their own cards are
  // checked.
  static std::string_view broken_invariant(const Rules& rules, const State& state) {
    return broken_card_invariant(
        rules.book, state.own.cards, !state.own.frames.empty(),
        [&](int seat, const OwnDeck& deck) { return state.own.counters[seat][deck.held_counter]; });
  }

  static PositionSpec position_spec(const EditionData& data) {
    return with_own_keys(Base::position_spec(data), Rules(data).book);
  }
  static State set_up(const EditionData& data, const Rules& rules, const Position& position, Faults& faults) {
    State typed{Base::set_up(data, rules, part_for_game(rules.book, position), faults)};
    if (has_errors(faults)) return typed;
    State state;
    Luck luck({});
    NoObserver nobody;
    HostOf<Base, State, Luck, NoObserver> host(rules, state, luck, nobody);
    const SightOf<Base> sight(rules, state);
    set_up_own(data, position, {rules.book, state, state.own, host, sight, pawns_of(state), [&] { state = typed; }},
               faults);
    return state;
  }

 private:
  static std::shared_ptr<const Rulebook> book_of(const EditionData& data, const typename Base::Rules& rules) {
    Faults warnings;
    const auto known = compiled_lately(Base::spec(), data);
    return known ? known : compile_rules(data, rules.track, Base::terms(data, rules), warnings);
  }

  static BySeat<Pawn*> pawns_of(State& state) {
    BySeat<Pawn*> pawns{};
    for (int seat = 0; seat < State::kSeats; ++seat) pawns[seat] = &state.seats[seat];
    return pawns;
  }

  // Closed branches are not among a fork's options.
  static int option_of_game(const State& state, int option) {
    return state.own.asker == own::State::Asker::fork ? state.own.options.items[option].item : option;
  }
};

}  // namespace lifesim::own
