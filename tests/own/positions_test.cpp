#include "tests/support/positions.h"
#include "tests/own/support.h"

namespace lifesim::test::own_positions {

std::shared_ptr<const Edition> shared(Edition edition) { return std::make_shared<Edition>(std::move(edition)); }

BySeat<Money> scores_after(const std::shared_ptr<const Edition>& edition, const std::shared_ptr<const Situation>& start,
                           int answer) {
  MatchSetup setup = setup_of(*edition, start->common().players == 1 ? "random" : "random,random", Seating::fixed);
  setup.start = start;
  setup.first_answer = answer;
  return outcomes_of(setup, 1).front().scores;
}

TEST_CASE("a position states counters and held cards, and its effect runs up to the decision") {
  const auto edition = shared(own_edition(
      "track", {"pay 1; let n = spin(); choose sell: home in my homes { collect home.price * n; return home }"},
      R"({"counters": {"raise": 0}, "shared": {"pot": 0}, "on": {"end": "collect raise + pot + homes.held * 100000"},
          "decks": {"homes": [{"id": "hut", "price": 10}, {"id": "villa", "name": "Big Villa", "price": 200}]}})"));
  const auto start = typed_position(
      edition, "sell",
      R"({"space": "1", "cash": 5000, "counters": {"raise": 30000}, "cards": {"homes": ["Big Villa", "hut"]}})",
      R"("spins": [3], "shared": {"pot": 7})");
  CHECK(options_in(*start) == "Big Villa (price 200), hut (price 10)");
  CHECK(scores_after(edition, start, 0)[0] == 4999 + 600 + 30007 + 100000);
  CHECK(scores_after(edition, start, 1)[0] == 4999 + 30 + 30007 + 100000);

  const char* holder = R"({"space": "1", "cash": 0, "cards": {"homes": ["hut", "villa"]}})";
  check_refused([&] { typed_position(edition, "sell", holder); }, {"spins", "a number from 1 to 10"});
  check_refused([&] { typed_position(edition, "sell", R"({"space": "2", "cash": 0})"); },
                {"no effect comes to this decision"});
  check_refused(
      [&] { typed_position(edition, "sell", R"({"space": "1", "cash": 0, "cards": {"homes": ["hut", "hut"]}})"); },
      {"one place only"});
  check_refused([&] { typed_position(edition, "sell", R"({"space": "1", "cash": 0, "counters": {"rase": 1}})"); },
                {"counters.raise"});
}

TEST_CASE("a decision in passing, on a spin, at a turn's start, on retiring or at the end can be typed") {
  const std::string choice = "choose tip { no { } yes { collect 50 } }";
  const auto gain = [&](const Spaces& spaces, const char* occasion, const char* space, const std::string& table) {
    const auto edition = shared(own_edition(
        "track", spaces,
        occasion == nullptr ? "{}" : Json{{"on", {{occasion, "if cash == 7 { " + choice + "; collect 1 }"}}}}.dump()));
    const auto start = typed_position(edition, "tip", fmt::format(R"({{"space": "{}", "cash": 7}})", space), table);
    return scores_after(edition, start, 1)[0] - scores_after(edition, start, 0)[0];
  };
  CHECK(gain({Json{{"pass_effect", choice}}.dump()}, nullptr, "1", R"("steps_left": 2)") == 50);
  CHECK(gain({}, "spin", "1", R"("steps_left": 2)") == 50);
  CHECK(gain({}, "turn", "1", "") == 50);
  CHECK(gain({}, "retire", "end", "") == 50);
  CHECK(gain({}, "end", "end", "") == 50);
}

TEST_CASE("the printings' decisions can be typed, with the cards and answers that came before") {
  const auto life_2013 = shared(load_edition("life-2013"));
  const auto options = [&](const char* decision, const char* space, const char* table) {
    return options_in(
        *typed_position(life_2013, decision,
                        fmt::format(R"({{"space": "{}", "cash": 0}}, {{"space": "2", "cash": 0}})", space), table));
  };
  CHECK(options("house", "20", "") == "nothing, buy");
  CHECK(options("buy_house", "20", R"("answers": ["buy"], "offer": ["ranch", "teepee"])").starts_with("ranch"));
  CHECK(options("fork", "42", "") == "space 43, space f1");
  check_refused([&] { options("buy_house", "20", ""); }, {"first asks 'house'", "nothing; buy"});
  check_refused([&] { options("career", "u11", ""); }, {"turns up a card of 'college_careers'"});

  const auto life_1977 = shared(load_edition("life-1977"));
  CHECK(options_in(*typed_position(life_1977, "fork", R"({"space": "41", "cash": 0})", R"("steps_left": 3)")) ==
        "space 42, space m1");
  CHECK(options_in(*typed_position(life_1977, "buy_auto", R"({"space": "0", "cash": 10000}, {})")) == "no, yes");
}

TEST_CASE("a decision of the game itself is followed by the space's effect") {
  const auto edition =
      shared(own_edition("classic", {R"({"kind": "change_career", "effect": "collect 100000; end game"})"}));
  const auto start =
      typed_position(edition, "change_career", R"({"space": "1", "cash": 5, "career": "artist", "salary": "s20"})");
  CHECK(scores_after(edition, start, 0)[0] == 100005);
}

}  // namespace lifesim::test::own_positions
