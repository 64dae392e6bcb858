#include "tests/engine/trouble_game.h"

namespace lifesim::test::trouble_rules {

// The first car stands just before a card space, with a baby, a speedway and another card space beyond it.
Game before_card(const std::string& effect, int amount, int players = 2) {
  Game game(loop_with("card baby speedway card", "plain entry plain plain"),
            fmt::format(R"({{"rules": {{"max_players": 3}},
                "decks": {{"action": [{{"id": "card", "effect": "{}", "amount": {}}}]}}}})",
                        effect, amount),
            players);
  game.put(kFirst, 1);
  return game;
}

TEST_CASE("trouble: the speedway may be declined") {
  Game game(loop_with("speedway plain plain plain"));
  CHECK(game.turn({2, kArrow}, {0, kNo}).ends_with("; speedway: no, yes"));
  CHECK(game.place(kFirst) == "2");
}

TEST_CASE("trouble: a race changes pegs, then leaves by any speedway space free of the player's other cars") {
  Game game(loop_with("speedway speedway baby plain", "speedway plain plain plain"));
  game.put(kFirst, 1);
  game.put(kSecond, 3, 1);
  game.put(kRival, 7, 2);
  CHECK(Game(game)
            .turn({1, kArrow, 1}, {0, kYes, 0, 0})
            .ends_with("yes; remove_peg: car 2; speedway_exit: space 2, space 7"));
  CHECK(game.turn({1, kArrow, 4}, {0, kYes, 0, 1})
            .ends_with("yes; add_peg: car 1, car 2; speedway_exit: space 2, space 7"));
  CHECK(game.place(kFirst) == "7");
  CHECK(game.pegs(kFirst) == 1);
  CHECK(game.place(kRival) == "start");
  CHECK(game.state.moves == 1);
}

TEST_CASE("trouble: a drive captures, then earns its pegs, then acts on the space") {
  Game game = before_card("send_back", 1);
  game.put(kRival, 5);
  game.put(kOtherRival, 9);
  CHECK(game.turn({4, kArrow}, {0, 0, 0}).ends_with("; add_peg: car 1; send_back: seat 2's car 2"));
}

TEST_CASE("trouble: a U-turn acts on its space too") {
  Game game = before_card("pegs", 2);
  game.turn({6, kUTurn}, {0, 0, 0});
  CHECK(game.place(kFirst) == "5");
  CHECK(game.pegs(kFirst) == 2);
}

TEST_CASE("trouble: a loss falls only on cars on the track that have pegs, and the rest lapses") {
  Game game = before_card("pegs", -3);
  game.state.add_pegs(kFirst, 1);
  game.state.add_pegs(kSecond, 2);
  CHECK(game.turn({1, kArrow}, {0, 0}).ends_with("; remove_peg: car 1"));
  CHECK(game.pegs(kFirst) == 0);
  CHECK(game.pegs(kSecond) == 2);
}

TEST_CASE("trouble: rivals change their own pegs, in turn order after the mover") {
  constexpr int kThirdSeatsCar = 2 * trouble::kMaxCars;
  Game game = before_card("rivals_pegs", 1, 3);
  game.put(kThirdSeatsCar, 9);
  game.put(kRival, 10);
  CHECK(Game(game).turn({1, kArrow}, {0, 0, 0}).ends_with("; seat 2 add_peg: car 1; seat 3 add_peg: car 1"));
  game.turn({1, kUTurn}, {0});  // captures the second seat's car, whose gain will lapse
  game.turn({1, kUTurn});
  CHECK(game.turn({3, kArrow}, {0, 0}).ends_with("; seat 1 add_peg: car 1"));
  CHECK(game.pegs(kFirst) == 1);
  CHECK(game.pegs(kRival) == 0);
  CHECK(game.pegs(kThirdSeatsCar) == 0);
}

TEST_CASE("trouble: a move card captures, with no pegs, action or going home") {
  for (const auto& [amount, lands] : {std::pair{2, 4}, {3, 5}, {-3, 9}, {21, 3}}) {
    Game game = before_card("move", amount);
    game.state.add_pegs(kFirst, 3);
    game.put(kRival, lands);
    CHECK(game.turn({1, kArrow}, {0}) == "move: car 1 to 2");
    CHECK(game.place(kFirst) == std::to_string(lands));
    CHECK(game.place(kRival) == "start");
    CHECK(game.pegs(kFirst) == 3);
  }
}

TEST_CASE("trouble: a move card leaves the car where it is when its own colour is in the way") {
  Game game = before_card("move", 2);
  game.put(kSecond, 4);
  game.turn({1, kArrow}, {0});
  CHECK(game.place(kFirst) == "2");
}

TEST_CASE("trouble: send_back takes rival cars on the track one by one, and they keep their pegs") {
  Game game = before_card("send_back", 3);
  game.put(kRival, 7, 2);
  game.put(kOtherRival, 9);
  CHECK(game.turn({1, kArrow}, {0, 1, 0})
            .ends_with("; send_back: seat 2's car 1, seat 2's car 2; send_back: seat 2's car 1"));
  CHECK(game.place(kRival) == "start");
  CHECK(game.pegs(kRival) == 2);
}

TEST_CASE("trouble: the deck is reshuffled only when it runs out") {
  Game game("entry card card card card card", R"({"rules": {"max_players": 1, "cars": 1, "pegs_needed": 99}, "decks": {
    "action": [{"id": "one", "effect": "pegs", "amount": 1}, {"id": "two", "effect": "pegs", "amount": 2}]}})",
            1);
  game.put(kFirst, 1);
  game.luck.picks = {0, 0, 1, 0};
  for (const int pegs : {1, 2, 2, 1}) game.turn({1, kArrow}, Numbers(1 + pegs, 0));
  CHECK(game.pegs(kFirst) == 6);
}

}  // namespace lifesim::test::trouble_rules
