#include <doctest/doctest.h>

#include "sim/input/editions/edition.h"
#include "tests/lanes/support.h"

namespace lifesim::test {
namespace {

// The usual draw twice, and then two cards of each deck that can be dealt, between which the first decision that
// is yes or no is forced each way.
std::vector<MatchSetup> treated_arms(const MatchSetup& usual) {
  std::vector<MatchSetup> arms{usual, usual};
  for (int deck = 0; const DeckSpec& spec : usual.edition->spec->decks) {
    for (int row = 0; spec.can_be_dealt() && row < 2; ++row) arms.emplace_back(usual).dealt = {deck, row};
    const auto& decisions = usual.edition->spec->decisions;
    const auto asked = std::ranges::find(decisions, DecisionSpec::Shape::yes_no, &DecisionSpec::shape);
    if (asked != decisions.end())
      arms.push_back(usual.with({Forcing::Way::insists, static_cast<int>(asked - decisions.begin()), deck % 2}));
    ++deck;
  }
  return arms;
}

}  // namespace

TEST_CASE("arms that share batches have the games that each has alone") {
  for (const char* edition : {"spongebob", "classic", "life-2013", "trouble"}) {
    for (const std::uint64_t games : {1, 48, 700}) {
      INFO(edition, ", ", games, " games");
      CHECK(check_shared_batches(treated_arms(lane_setup(load_edition(edition), {"random", "master", "random"})),
                                 games) == 0);
    }
  }
}

TEST_CASE("the start of a turn sees the cards left, whether they were dealt, kept or on offer as the game ended") {
  const Edition edition = edition_from_json(Json::parse(R"json({
    "format": 1, "game": "track", "name": "dwindling", "rules": {"max_players": 2, "spinner": 2, "start_cash": 0},
    "on": {"turn": "collect gems.left", "end": "collect 100 * gems.left"},
    "decks": {"gems": [{"id": "ruby", "count": 4}, {"id": "opal", "count": 5}]},
    "board": [{"id": "a", "kind": "start"}, {"id": "b", "kind": "plain", "effect": "take gems"},
              {"id": "c", "kind": "plain", "effect": "choose gem: g in 2 from gems { keep g }"},
              {"id": "d", "kind": "plain", "effect": "for g in 2 from gems { end game }"}, {"id": "e", "kind": "retire"}]
  })json"),
                                            "dwindling");
  CHECK(check_shared_batches(treated_arms(lane_setup(edition, {"random", "random"})), 48) == 0);
}

TEST_CASE("in a shared batch, a card that passes a limit fails only the games in which it is drawn") {
  const Edition edition = edition_from_json(Json::parse(R"json({
    "format": 1, "game": "track", "name": "risky", "rules": {"max_players": 2, "spinner": 2, "start_cash": 0},
    "decks": {"fates": [{"id": "ruin", "effect": "collect 1000000000 * spin()"}, {"id": "calm", "count": 9}]},
    "board": [{"id": "a", "kind": "start"}, {"id": "b", "kind": "plain", "effect": "draw fates"}, {"id": "c", "kind": "retire"}]
  })json"),
                                            "risky");
  const std::int64_t unfinished = check_shared_batches(treated_arms(lane_setup(edition, {"random", "random"})), 48);
  CHECK(unfinished > 0);
  CHECK(unfinished < 48);
}

}  // namespace lifesim::test
