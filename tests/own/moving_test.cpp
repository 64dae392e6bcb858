#include "tests/own/support.h"

namespace lifesim::test::moving {

constexpr const char* kBump = R"({"rules": {"occupied": "bump"}})";

TEST_CASE("each key of a space runs when it should") {
  Blank game(3, {R"({"effect": "collect 1", "pass_effect": "collect 20", "leave_effect": "collect 300"})",
                 R"({"effect": "collect 4000", "when": "pass"})"});
  game.turn({1});
  game.turn({2});
  game.turn({3});
  CHECK(game.cash() == Amounts{1001, 5320, 5320});
  game.turn({1});
  CHECK(game[0].cash == 5301);
}

TEST_CASE("an effect runs after its space's kind, and a kind's before the space's own") {
  OwnClassic game(2,
                  {R"({"kind": "collect", "amount": 50, "effect": "pay cash / 2 + space.amount"})",
                   R"({"kind": "double", "effect": "collect 1"})"},
                  R"({"kinds": {"double": "collect cash"}})");
  game.declined = ~0U;
  game.turn({1});
  game.turn({2});
  CHECK(game.cash() == Amounts{25, 201});
}

TEST_CASE("a stop ends a move and gives one more spin, unless it is plain to the player or the turn is ended") {
  Blank game(
      3, {R"({"stop": true, "only_if": "seat != 2", "effect": "collect 5; spin again; if seat == 3 { end turn }"})"});
  game.turn({7, 2});
  game.turn({7});
  game.turn({7});
  CHECK(game.space(0) == "3");
  CHECK(game.space(1) == "7");
  CHECK(game.space(2) == "1");
  CHECK(game.cash() == Amounts{1005, 1000, 1005});
}

TEST_CASE("a bumped pawn passes the space, and one going back goes one further") {
  Blank game(3, {"", R"({"effect": "collect 1", "pass_effect": "collect 20"})", "", "", "move -2"}, kBump);
  game.turn({2});
  game.turn({2});
  CHECK(game.space(1) == "3");
  CHECK(game.cash() == Amounts{1001, 1020, 1000});
  game.turn({5});
  CHECK(game.space(2) == "1");
}

// 1 forks to 2 or to 3 and 4, and they join at 5.
Spaces forked(const std::string& on_six) { return {R"({"next": ["2", "3"]})", R"({"next": "5"})", "", "", "", on_six}; }

TEST_CASE("move goes back the way that the pawn came, and go back by the shortest route") {
  for (const auto& [effect, short_way, long_way] :
       {std::tuple("move -2", "2", "4"), {"go back 2", "2", "2"}, {"move -30", "0", "0"}}) {
    Blank game(2, forked(effect));
    CHECK(game.turn({4}, {0}) == "fork: space 2, space 3");
    game.turn({5}, {1});
    CHECK(game.space(0) == short_way);
    CHECK(game.space(1) == long_way);
  }
}

TEST_CASE("move halts on a stop when going back, and go back does not; neither sets anything off") {
  for (const auto& [effect, end] : {std::pair("move -3", "2"), {"go back 3", "1"}, {"go back to \"1\"", "1"}}) {
    Blank game(1, {"collect 7", R"({"stop": true, "effect": "collect 100"})", "", effect});
    game.turn({5, 2});
    CHECK(game.space(0) == end);
    CHECK(game[0].cash == 1100);
  }
}

TEST_CASE("during a move, more steps add to it and a jump ends it") {
  Blank game(2, {R"({"pass_effect": "if seat == 1 { move 2 } else { go to \"2\" }"})", "collect 9"});
  game.turn({3});
  game.turn({8});
  CHECK(game.space(0) == "5");
  CHECK(game.space(1) == "2");
  CHECK(game.cash() == Amounts{1000, 1009});
}

TEST_CASE("moves wait for the end of the effect, and come in order") {
  Blank game(1, {"move 1; collect cash; move 1", "pay 100", "pay cash / 2"});
  game.turn({1});
  CHECK(game[0].cash == 950);
}

TEST_CASE("a rival who is moved acts there, and spins again after a stop") {
  Blank game(2, {"for rival in rivals { as rival { move 3 } }", R"({"stop": true, "effect": "collect 8"})"});
  game.turn({1, 4});
  CHECK(game.space(0) == "1");
  CHECK(game.space(1) == "6");
  CHECK(game.cash() == Amounts{1000, 1008});
  game.turn({1});
  CHECK(game.space(1) == "7");
}

TEST_CASE("a fork is settled by a spin, by an id, by asking early, or by closing a branch") {
  const auto end_of = [](const char* keys, const Numbers& spins, const Numbers& answers, const char* on_branch = "{}") {
    Spaces spaces = forked("");
    spaces[0] = fmt::format(R"({{"next": ["2", "3"], {}}})", keys);
    spaces[2] = on_branch;
    Blank game(1, spaces);
    game.turn(spins, answers);
    return game.space(0);
  };
  CHECK(end_of(R"("leave_effect": "take branch spin() > 5 ? 2 : 1")", {2, 6}, {}) == "3");
  CHECK(end_of(R"("leave_effect": "take branch spin() > 5 ? 2 : 1")", {2, 5}, {}) == "2");
  CHECK(end_of(R"("pass_effect": "take branch \"3\"")", {2}, {}) == "3");
  CHECK(end_of(R"("stop": true, "effect": "choose branch")", {9, 2}, {1}) == "4");
  CHECK(end_of(R"("name": "gate")", {2}, {}, R"({"open_if": "cash > 5000"})") == "2");
}

TEST_CASE("a space that only a jump reaches is reachable") {
  Blank game(1, {R"({"effect": "go to space.target", "target": "2", "next": "3"})", "miss turn; miss turn"});
  game.turn({1});
  game.turn({});
  game.turn({});
  game.turn({1});
  CHECK(game.space(0) == "3");
}

TEST_CASE("on.start, on.turn and on.spin run in order, and not in a missed turn") {
  Blank game(own_edition("track", {"miss turn"}, R"({"counters": {"log": 0}, "kinds": {"start": "log = 10 * log + 2"},
      "on": {"start": "log = 1", "turn": "log = 10 * log + 3", "spin": "log = 10 * log + 4 * number", "end": "collect log"}})"),
             1);
  game.turn({1});
  game.turn({});
  CHECK(game.counter(0, "log") == 1234);
}

TEST_CASE("effects never shift a spin, and a space reached without a spin has luck of its own") {
  const Edition plain = load_edition("classic");
  for (const char* change :
       {"on.turn=let unused = spin() + roll(6)", "rules.move=spin()", "on.spin=pick rival in rivals { }"}) {
    const bool same = outcomes_of(setup_of(change_edition(plain, {change}), "random,expert,college"), 100) ==
                      outcomes_of(setup_of(plain, "random,expert,college"), 100);
    CHECK_MESSAGE(same, change);
  }
  const Edition twice = own_edition(
      "classic", {R"({"kind": "collect_per_spin", "amount": 1, "stop": true, "effect": "move 1; end turn"})",
                  R"({"kind": "collect_per_spin", "amount": 100, "effect": "end game"})"});
  int alike = 0;
  for (const Outcome& outcome : outcomes_of(setup_of(twice, "career"), 1000))
    alike += (outcome.scores[0] - 100) % 101 == 0;
  CHECK(std::abs(alike - 100) < 40);  // one game in ten, within four standard errors
}

}  // namespace lifesim::test::moving
