// The effects that every designer reaches for first, each held to a value worked out by hand.
#include "tests/own/support.h"

namespace lifesim::test::examples {

constexpr const char* kRich = R"({"rules": {"start_cash": 100000}})";

TEST_CASE("an event deck gives each card once, and is then shuffled") {
  Blank game(1, Spaces(3, "draw event"), R"({"decks": {"event": [{"id": "up", "effect": "collect 300"},
      {"id": "down", "amount": 20, "effect": "pay card.amount"}]}})");
  game.turn({1});
  CHECK(game[0].cash == 1300);
  game.turn({1});
  CHECK(game[0].cash == 1280);
  game.luck.picks = {1};
  game.turn({1});
  CHECK(game[0].cash == 1260);
}

TEST_CASE("a raise is paid on each later pay day, landed on or passed, on top of the salary") {
  OwnClassic game(1, {R"({"kind": "pay_day"})", "raise += 10000", R"({"kind": "pay_day"})", R"({"kind": "pay_day"})"},
                  R"({"counters": {"raise": 0}, "on": {"pay_day": "collect raise"}})");
  game.declined = ~0U;
  game[0].salary = 0;  // of 20
  game.turn({2});
  CHECK(game[0].cash == 120);
  game.turn({2});
  CHECK(game[0].cash == 120 + 2 * 10020);
}

TEST_CASE("every rival is paid, or one is sued") {
  Blank game(
      3, {"for rival in rivals { pay 5000 to rival }", "choose sue: victim in rivals { collect 100000 from victim }"},
      kRich);
  game.turn({1});
  CHECK(game.cash() == Amounts{90000, 105000, 105000});
  CHECK(game.turn({2}, {1}) == "sue: seat 3, seat 1");
  CHECK(game.cash() == Amounts{-10000, 205000, 105000});
}

TEST_CASE("a lottery is skipped, lost or won") {
  Blank game(3, {"choose lottery { skip { } play { pay 5000; if spin() == 10 { collect 100000 } } }"}, kRich);
  CHECK(game.turn({1}, {0}) == "lottery: skip, play");
  game.turn({1, 9}, {1});
  game.turn({1, 10}, {1});
  CHECK(game.cash() == Amounts{100000, 95000, 195000});
}

TEST_CASE("a pawn goes back, ahead, or straight to a space") {
  Blank game(3, {"collect 1", "", "", "move -3", "move 2", "go to \"92\"", "collect 70",
                 R"({"id": "92", "effect": "collect 920"})"});
  for (const int spin : {4, 5, 6}) game.turn({spin});
  CHECK(game.space(0) == "1");
  CHECK(game.space(1) == "7");
  CHECK(game.space(2) == "92");
  CHECK(game.cash() == Amounts{1000, 1070, 1920});
  CHECK(game.state.moves == 3);
}

TEST_CASE("two dice take a pawn seven steps on average, and count as one move") {
  const char* dice = R"json({"rules": {"move": "roll(6) + roll(6)"}, "on": {"spin": "collect number; end game"}})json";
  Blank game(1, Spaces(5), R"json({"rules": {"move": "roll(6) + roll(6)"}})json");
  game.turn({6, 6});
  CHECK(game.space(0) == "12");
  CHECK(game.state.moves == 1);

  std::array<int, 13> seen{};
  for (const Outcome& outcome : outcomes_of(setup_of(own_edition("track", {}, dice), "random"), 7200))
    ++seen.at(outcome.scores[0] - 1000);
  for (int total = 2; total <= 12; ++total) {
    const double expected = 200.0 * (6 - std::abs(total - 7));
    CHECK(std::abs(seen[total] - expected) < 4 * std::sqrt(expected));
  }
}

TEST_CASE("on retiring, a house is sold by a spin and an early bird gets a bonus; at the end each child gives") {
  OwnClassic game(
      2, {},
      R"json({"on": {"retire": ["collect house.price * (spin() > 5 ? 1.5 : 0.8)", "collect 100000 * rivals_working"],
      "end": "collect 10000 * children"}})json");
  game.declined = ~0U;
  for (int seat = 0; seat < 2; ++seat) {
    game.put(seat, "10");
    game[seat].house = seat;  // priced 55 and 200
    game[seat].children = 2 + seat;
  }
  game.turn({1, 6}, {kYes});
  game.turn({1, 5}, {kYes});
  CHECK(game.over);
  CHECK(game.scores() == Amounts{100 + 83 + 100000 + 20000, 100 + 160 + 30000});  // 82.5 rounds away from zero
}

TEST_CASE("a jackpot grows until it is won") {
  Blank game(3, {"pay 5000; pot += 5000", "collect pot; pot = 0"},
             R"({"shared": {"pot": 7}, "rules": {"start_cash": 9000}})");
  for (const int spin : {1, 1, 2, 1}) game.turn({spin});
  CHECK(game.cash() == Amounts{4000, 4000, 19007});
}

TEST_CASE("a spin is used twice") {
  Blank game(2, {"let n = spin(); if n >= 8 { collect 1000 * n } else { pay 1000 * n }"}, kRich);
  game.turn({1, 8});
  game.turn({1, 7});
  CHECK(game.cash() == Amounts{108000, 93000});
}

TEST_CASE("a turn is lost, or a spin gained") {
  Blank game(1, {"miss turn", "spin again"});
  game.turn({1});
  game.turn({});
  game.turn({1, 3});
  CHECK(game.space(0) == "5");
  CHECK(game.state.turns == 3);
  CHECK(game.state.moves == 3);
}

TEST_CASE("the editions in the manual are valid, and give no warning") {
  const std::vector<std::string> blocks = json_blocks(source_text("docs/own-rules.md"));
  REQUIRE(blocks.size() == 2);
  for (const std::string& block : blocks) {
    const Edition edition = edition_from_json(Json::parse(block), "manual");
    CHECK(edition.warnings.empty());
    CHECK(!outcomes_of(setup_of(edition, "random,random"), 1).front().unfinished);
  }
}

}  // namespace lifesim::test::examples
