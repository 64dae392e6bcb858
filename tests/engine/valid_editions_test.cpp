// The edges of what the rules call a valid edition.
#include "tests/support/matches.h"
#include "tests/support/refusals.h"
#include "tests/support/small_editions.h"

namespace lifesim::test::valid_editions {

struct Variant {
  const char* game;
  const char* spaces;
  const char* patch = "{}";
  const char* fault = "";
};

TEST_CASE("editions at the edge of validity are accepted, and play") {
  for (const Variant& edge : {
           Variant{"spongebob", "raffle", R"({"decks": {"raffle": [], "life": [], "expense": []}})"},
           {"spongebob", "raffle", R"({"decks": {"raffle": null}, "rules": {"retiree_spin": true, "spinner": 1}})"},
           {"spongebob", "raffle", R"({"decks": {"raffle": [{"id": "dud", "prize": 0, "numbers": []}]}})"},
           {"spongebob", "life", R"({"rules": {"tile_supply": 0}, "decks": {"life": [{"id": "none", "tiles": 0}]}})"},
           {"spongebob", "pick_home adopt_pet career_choice", R"({"rules": {"tile_supply": 3}})"},
           {"spongebob", "plain>2|3 adopt_pet>4 adopt_pet plain"},
           {"classic", "plain", R"({"decks": {"tile": []}, "rules": {"stocks": 0, "speeding_career": null}})"},
           {"classic", "life", R"({"rules": {"estates_tiles": 3, "stocks": 6, "loan": 1, "loan_repayment": 0}})"},
           {"classic", "buy_house:-:artist night_school:0:doctor taxes:-:artist pay_per_child:1:artist job_search"},
           {"classic", "pay:1000000000 collect:1000000000", R"({"rules": {"house_resale_percent": 1000}})"},
           {"trouble", "entry entry", R"({"decks": {"action": []}, "rules": {"pegs_needed": 0, "max_turns": 1}})"},
           {"trouble", "entry card entry",
            R"({"decks": {"action": [{"id": "far", "effect": "move", "amount": -1000000000},
              {"id": "all", "effect": "send_back", "amount": 1000000000}, {"id": "odd", "effect": "send_back", "amount": -1}]}})"},
       }) {
    INFO(std::string(edge.spaces), " ", std::string(edge.patch));
    const MatchSetup setup = setup_of(small_edition(edge.game, edge.spaces, edge.patch), "random,expert");
    for (const Outcome& outcome : outcomes_of(setup, 20, Engine::scalar)) CHECK(outcome.moves > 0);
  }
}

TEST_CASE("editions that break a rule of validity are refused") {
  for (const Variant& wrong : {
           Variant{"spongebob", "adopt_pet adopt_pet", "{}", "meets 'adopt_pet' twice"},
           {"spongebob", "plain>2|career plain", "{}", "leads to the start"},
           {"spongebob", "plain plain>1|end", "{}", "making a loop"},
           {"spongebob", "plain>3 plain plain", "{}", "unreachable"},
           {"spongebob", "plain", R"({"rules": {"max_players": 4}})", "3 cards without 'degree' for 4 players"},
           {"spongebob", "expense", R"({"decks": {"expense": []}})", "the deck is empty"},
           {"spongebob", "plain", R"({"rules": {"tile_supply": 2}})", "a Life card of 3 tiles"},
           {"spongebob", "plain", R"({"rules": {"spinner": 5}})", "6 is not on the spinner"},
           {"spongebob", "plain", R"({"decks": {"raffle": [{"id": "a", "prize": 1, "numbers": [2, 2]}]}})",
            "listed twice"},
           {"classic", "pay:1:pilot", "{}", "no career has the id 'pilot'"},
           {"classic", "collect:1:artist", "{}", "has no 'career'"},
           {"classic", "baby", R"({"decks": {"tile": []}})", "the deck is empty"},
           {"classic", "plain", R"({"rules": {"estates_tiles": 4}})", "more than the 3 tiles"},
           {"classic", "plain", R"({"rules": {"stocks": 7}})", "more than the 6 numbers"},
           {"classic", "pay:1000000000", R"({"rules": {"loan": 1, "loan_repayment": 1000000}})", "worst-case score"},
           {"trouble", "entry plain", "{}", "1 'entry' spaces for 2 players"},
           {"trouble", "entry>2|3 plain entry", "{}", "no forks"},
           {"trouble", "entry entry plain>2", "{}", "smaller loop"},
           {"trouble", "entry entry", R"({"rules": {"die": []}})", "0 faces"},
           {"trouble", "entry entry", R"({"rules": {"speedway": [1]}})", "1 values for a spinner of 6"},
       }) {
    check_refused([&] { small_edition(wrong.game, wrong.spaces, wrong.patch); }, {"small.json", wrong.fault});
  }
}

TEST_CASE("a route that lacks a stop earns a warning") {
  CHECK(small_edition("spongebob", "career_choice adopt_pet pick_home").warnings.empty());
  CHECK(small_edition("spongebob", "career_choice>2|3 adopt_pet pick_home").warnings.size() == 1);
}

}  // namespace lifesim::test::valid_editions
