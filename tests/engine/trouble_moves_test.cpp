#include "tests/engine/trouble_game.h"

namespace lifesim::test::trouble_rules {

TEST_CASE("trouble: each car at start is an option, and its entry is step one") {
  Game game;
  CHECK(game.turn({1, kArrow}, {1}) == "move: car 1 to 1, car 2 to 1");
  CHECK(game.place(kSecond) == "1");
  CHECK(game.turn({2, kDouble}, {0}) == "move: car 1 to 9, car 2 to 9");
}

TEST_CASE("trouble: seats use the entries in turn from the first entry row, and two players sit opposite") {
  const std::string board = "plain entry entry entry entry entry";
  Game three(board, R"({"rules": {"max_players": 3}})", 3);
  for (const char* entry : {"2", "3", "4"}) CHECK(three.turn({1, kArrow}, {0}).ends_with(entry));
  Game two(board);
  for (const char* entry : {"2", "4"}) CHECK(two.turn({1, kArrow}, {0}).ends_with(entry));
}

TEST_CASE("trouble: rows may stand in any order") {
  Game game("plain>4 entry>1 plain>2 entry>3");
  CHECK(game.turn({2, kArrow}, {0}).ends_with("to 1"));
  CHECK(game.turn({2, kArrow}, {0}).ends_with("to 3"));
}

TEST_CASE("trouble: a U-turn moves back, but not from start, and a turn with no option is still a move") {
  Game game;
  game.put(kFirst, 2, 9);
  CHECK(game.turn({4, kUTurn}, {0}) == "move: car 1 to 8");
  CHECK(game.turn({4, kUTurn}).empty());
  CHECK(game.state.moves == 2);
}

TEST_CASE("trouble: a move may pass the player's other car but not end on it, and may end where it began") {
  Game game;
  game.put(kFirst, 2);
  game.put(kSecond, 4);
  CHECK(Game(game).turn({2, kArrow}, {0}) == "move: car 2 to 6");
  CHECK(Game(game).turn({3, kArrow}, {0}) == "move: car 1 to 5, car 2 to 7");
  CHECK(game.turn({5, kDouble}, {0}) == "move: car 1 to 2, car 2 to 4");
  CHECK(game.place(kFirst) == "2");
}

TEST_CASE("trouble: a rival landed on goes back to start with its pegs, in either direction") {
  for (const Side side : {kArrow, kUTurn}) {
    Game game;
    game.put(kFirst, 4);
    game.put(kRival, side == kArrow ? 6 : 2, 2);
    game.put(kOtherRival, side == kArrow ? 5 : 3);
    game.turn({2, side}, {0});
    CHECK(game.place(kRival) == "start");
    CHECK(game.pegs(kRival) == 2);
    CHECK(game.place(kOtherRival) != "start");
  }
}

TEST_CASE("trouble: babies earn pegs passed or landed on, on each lap, but not on leaving") {
  struct Case {
    int from;
    int number;
    Side side;
    int pegs;
  };
  for (const Case& given : {Case{1, 1, kArrow, 2}, Case{1, 2, kArrow, 3}, Case{2, 3, kArrow, 1}, Case{5, 3, kUTurn, 3},
                            Case{3, 2, kUTurn, 1}, Case{1, 6, kDouble, 5}, Case{2, 5, kDouble, 3}}) {
    Game game(loop_with("baby baby plain plain"), R"({"rules": {"cars": 1, "pegs_needed": 99}})");
    game.put(kFirst, given.from);
    game.turn({given.number, given.side}, Numbers(1 + given.pegs, 0));
    CHECK(game.pegs(kFirst) == given.pegs);
  }
}

TEST_CASE("trouble: pegs are placed one at a time, among the cars on the track") {
  Game game(loop_with("baby plain plain plain"));
  CHECK(Game(game).turn({2, kArrow}, {1, 0, 0}).ends_with("; add_peg: car 2; add_peg: car 2"));
  game.put(kFirst, 8);
  CHECK(game.turn({2, kArrow}, {1, 0, 1}).ends_with("; add_peg: car 1, car 2; add_peg: car 1, car 2"));
  CHECK(game.pegs(kFirst) == 1);
  CHECK(game.pegs(kSecond) == 1);
}

TEST_CASE("trouble: going home needs the pegs, a forward move and a step beyond the turn-off") {
  const auto options = [](int from, int pegs, int number, Side side) {
    Game game(loop_with(repeated("plain", 4)), R"({"rules": {"cars": 1}})");
    game.put(kFirst, from, pegs);
    return game.turn({number, side}, {0});
  };
  CHECK(options(8, 3, 3, kArrow) == "move: car 1 to 1, car 1 home");
  CHECK(options(8, 3, 3, kSwitch) == "move: car 1 to 1, car 1 home");
  CHECK(options(10, 3, 1, kArrow) == "move: car 1 to 1, car 1 home");
  CHECK(options(8, 3, 2, kArrow) == "move: car 1 to 10");
  CHECK(options(8, 2, 3, kArrow) == "move: car 1 to 1");
  CHECK(options(1, 3, 3, kUTurn) == "move: car 1 to 8");
}

TEST_CASE("trouble: a car at start is not on its turn-off, but can lap to it") {
  Game game(loop_with(repeated("plain", 4)), R"({"rules": {"cars": 1, "pegs_needed": 0}})");
  CHECK(Game(game).turn({5, kDouble}, {0}) == "move: car 1 to 10");
  CHECK(game.turn({6, kDouble}, {1}) == "move: car 1 to 2, car 1 home");
}

TEST_CASE("trouble: pegs earned before the turn-off count, the car takes those it lacks, and the rest are placed") {
  Game game(loop_with("baby plain plain plain", "plain baby baby baby"));
  game.put(kFirst, 7, 1);
  game.put(kSecond, 3);
  CHECK(game.turn({6, kArrow}, {0, 0}) == "move: car 1 home, car 2 to 9; add_peg: car 2");  // driving on is blocked
  CHECK(game.place(kFirst) == "home");
  CHECK(game.pegs(kFirst) == 3);
  CHECK(game.pegs(kSecond) == 1);
}

TEST_CASE("trouble: going home is offered once, at the first turn-off that qualifies") {
  Game game("entry baby entry plain");
  game.put(kFirst, 3, 2);
  game.put(kSecond, 1);
  // Car 1 passes its turn-off on steps 1, 5 and 9. It has its pegs on the second, with none to spare.
  CHECK(game.turn({6, kDouble}, {1}) == "move: car 1 to 3, car 1 home, car 2 to 1, car 2 home");
  CHECK(game.pegs(kFirst) == 3);
}

TEST_CASE("trouble: a switch also offers each pair of cars on the track, and a swap does nothing else") {
  Game game(loop_with("baby card speedway plain"));
  game.put(kFirst, 4);
  game.put(kRival, 2, 1);
  game.put(kOtherRival, 3);
  CHECK(game.turn({1, kSwitch}, {3}) ==
        "move: car 1 to 5, car 2 to 1, swap car 1 with seat 2's car 1, swap car 1 with seat 2's car 2, "
        "swap seat 2's car 1 with seat 2's car 2");
  CHECK(game.place(kFirst) == "3");
  CHECK(game.place(kOtherRival) == "4");
  CHECK(game.pegs(kFirst) == 0);
}

TEST_CASE("trouble: the last car home wins at once, even on the last turn allowed") {
  Game game(loop_with(repeated("plain", 4)), R"({"rules": {"max_turns": 3}})");
  game.put(kFirst, 9, 3);
  game.put(kSecond, 10, 5);
  game.turn({3, kArrow}, {1});
  game.turn({1, kUTurn});
  CHECK(game.turn({1, kArrow}, {1}) == "move: car 2 to 1, car 2 home");
  CHECK(game.over);
  CHECK(!game.state.unfinished);
  CHECK(trouble::Game::score(game.state, 0) == 2);
  CHECK(trouble::Game::score(game.state, 1) == 0);
}

TEST_CASE("trouble: after max_turns turns the game is unfinished") {
  Game game(loop_with(repeated("plain", 4)), R"({"rules": {"max_turns": 2}})");
  game.turn({1, kUTurn});
  CHECK(!game.over);
  game.turn({1, kUTurn});
  CHECK(game.over);
  CHECK(game.state.unfinished);
}

}  // namespace lifesim::test::trouble_rules
