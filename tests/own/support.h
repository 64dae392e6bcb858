// Small editions with own rules, played a turn at a time with the spins written out.
#pragma once

#include "engine/blank/game.h"
#include "engine/classic/game.h"
#include "engine/spongebob/game.h"
#include "engine/track/own/play/game.h"
#include "sim/input/editions/edition.h"
#include "tests/support/matches.h"
#include "tests/support/refusals.h"
#include "tests/support/scripted_game.h"

namespace lifesim::test {

using Spaces = std::vector<std::string>;

// Each space is an effect, or else a JSON object of keys, and gets the id 1, 2 and so on. Ten plain spaces and "end"
// follow. A blank game starts on "0" with 1,000 in cash and a spinner of 10; the others are as in small_editions.cpp.
inline Json own_json(const std::string& game, Spaces spaces, const std::string& patch = "{}") {
  Json file =
      game != "track" ? small_edition_json(game, "") : Json::parse(R"({"format": 1, "game": "track", "name": "small",
      "rules": {"max_players": 4, "start_cash": 1000}, "board": [{"id": "0", "kind": "start"}, {}]})");
  file["rules"]["spinner"] = 10;
  file["board"].erase(file["board"].size() - 1);
  spaces.resize(spaces.size() + 10);
  int id = 0;
  for (const std::string& space : spaces) {
    Json row{{"id", std::to_string(++id)}, {"kind", "plain"}};
    if (!space.empty()) row.update(space.starts_with('{') ? Json::parse(space) : Json{{"effect", space}});
    file["board"].push_back(row);
  }
  file["board"].push_back({{"id", "end"}, {"kind", "retire"}});
  file.merge_patch(Json::parse(patch));
  return file;
}

inline Edition own_edition(const std::string& game, const Spaces& spaces, const std::string& patch = "{}") {
  return edition_from_json(own_json(game, spaces, patch), "small.json");
}

template <class Base>
class ScriptedOwn : public ScriptedGame<own::Game<Base>> {
  using Scripted = ScriptedGame<own::Game<Base>>;

 public:
  using Scripted::edition, Scripted::rules, Scripted::state;

  // Everyone stands on the career start, past their first decision.
  ScriptedOwn(int players, const Spaces& spaces, const std::string& patch = "{}")
      : Scripted(players, own_edition(std::string(Base::spec().name), spaces, patch)) {
    for (int seat = 0; seat < players; ++seat) state.seats[seat].space = rules.track.start(false);
  }
  ScriptedOwn(Edition played, int players) : Scripted(players, std::move(played)) {}

  auto& operator[](int seat) { return state.seats[seat]; }
  std::string space(int seat) { return edition.data.board[state.seats[seat].space].id(); }
  void put(int seat, const std::string& id) { state.seats[seat].space = find_row(edition.data.board, id); }
  std::vector<Money> cash() { return each(&Pawn::cash); }
  std::vector<Money> scores() { return each(&Pawn::score); }

  double& counter(int seat, const std::string& name) {
    return state.own.counters[seat].at(index_in(rules.book.counter_names, name));
  }
  double& shared(const std::string& name) { return state.own.shared.at(index_in(rules.book.shared_names, name)); }

  void hand(int seat, const std::string& deck, const std::string& id) {
    own::move_card(rules.book, state.own,
                   own::free_copy(rules.book, state.own, deck_named(deck), find_row(edition.data.deck(deck), id)),
                   seat);
  }
  // Makes it the next card drawn, if nothing is drawn from that deck first.
  void stack(const std::string& deck, const std::string& id) {
    const auto pile = own::pile_of(state.own.cards, rules.book.decks[deck_named(deck)]);
    const int card = own::free_copy(rules.book, state.own, deck_named(deck), find_row(edition.data.deck(deck), id));
    this->luck.picks.push_back(static_cast<int>(std::ranges::find(pile, card) - pile.begin()));
  }
  // The ids, in the deck's order and with a space after each.
  std::string held(int seat, const std::string& deck) {
    std::string ids;
    for (int card = 0; card < rules.book.no_card(); ++card) {
      const own::OwnCard& held = rules.book.cards[card];
      if (held.deck == deck_named(deck) && state.own.cards.places[card] == seat)
        ids += edition.data.deck(deck)[held.row].id() + " ";
    }
    return ids;
  }

 private:
  static std::size_t index_in(const std::vector<std::string>& names, const std::string& name) {
    REQUIRE_MESSAGE(std::ranges::count(names, name) == 1, name);
    return std::ranges::find(names, name) - names.begin();
  }
  int deck_named(const std::string& name) const {
    return index_by_name(edition.spec->decks, name) - rules.book.game_decks;
  }
  std::vector<Money> each(Money Pawn::* amount) {
    std::vector<Money> amounts(state.players);
    for (int seat = 0; seat < state.players; ++seat) amounts[seat] = state.seats[seat].*amount;
    return amounts;
  }
};

using Blank = ScriptedOwn<blank::Game>;
using OwnClassic = ScriptedOwn<classic::Game>;
using OwnSpongebob = ScriptedOwn<spongebob::Game>;
using Amounts = std::vector<Money>;

}  // namespace lifesim::test
