#include "engine/spongebob/game.h"
#include "tests/support/scripted_game.h"

namespace lifesim::test::spongebob_rules {

using Game = ScriptedTrack<spongebob::Game>;
enum Career { kCook, kClerk, kGuard, kDoctor };

Game under_way(int players, const std::string& spaces, const std::string& patch = "{}") {
  Game game(players, spaces + " plain plain", patch);
  game.skip_routes();
  return game;
}

TEST_CASE("spongebob: a degree career is offered only to those who went to college") {
  Game game(2, "career_choice pay_day plain", R"({"rules": {"cards_offered": 8}})");
  CHECK(game.turn({1, 1}, {kNo, 1}).ends_with("career: cook (salary 100), clerk (salary 200), guard (salary 300)"));
  CHECK(game[0].cash == 500 + 200);
  CHECK(game.turn({1, 1}, {kYes, 2}).ends_with("career: cook (salary 100), guard (salary 300), doctor (salary 900)"));
  CHECK(game[1].cash == 500 + 900);
}

TEST_CASE("spongebob: a pet costs its fee, and a home its rent at once and on each rent space") {
  Game game = under_way(1, "rent adopt_pet pick_home rent");
  game.turn({1});
  CHECK(game[0].cash == 500);
  game.turn({1, 1, 1}, {1, 0});
  CHECK(game[0].cash == 500 - 30 - 80 - 80);
}

TEST_CASE("spongebob: a bill that cannot be met takes all the cash, or nothing when excused") {
  for (const bool excused : {false, true}) {
    const std::string patch = excused ? R"({"rules": {"shortfall": "excused"}})" : "{}";
    for (const std::string kind : {"expense", "adopt_pet", "pick_home", "rent"}) {
      Game game = under_way(1, kind, patch);
      game[0].cash = 20;
      if (kind == "rent") game[0].home = 0;
      kind == "expense" || kind == "rent" ? game.turn({1}) : game.turn({1, 1}, {0});
      CHECK_MESSAGE(game[0].cash == (excused ? 20 : 0), kind);
    }
    Game exact = under_way(1, "expense", patch);
    exact[0].cash = 200;
    exact.turn({1});
    CHECK(exact[0].cash == 0);
  }
}

TEST_CASE("spongebob: a deck is shuffled once, and then cycles in that order") {
  Game game = under_way(1, repeated("life", 7));
  game.luck.picks = {2, 1, 0};
  std::vector<std::int64_t> gains;
  for (int turn = 0; turn < 7; ++turn) {
    const std::int64_t before = game[0].tiles;
    game.turn({1});
    gains.push_back(game[0].tiles - before);
  }
  CHECK(gains == std::vector<std::int64_t>{3, 1, 2, 3, 1, 2, 3});
}

TEST_CASE("spongebob: a won ticket leaves the deck, and a lost or declined one goes to the bottom") {
  Game game = under_way(1, repeated("raffle", 6));
  CHECK(game.turn({1}, {kNo}) == "raffle: no, yes");
  CHECK(game[0].cash == 500);
  game.turn({1, 2}, {kYes});  // the ace loses on a 2
  CHECK(game[0].prizes == 0);
  game.turn({1, 2}, {kYes});  // the even ticket is back on top
  CHECK(game[0].prizes == 200);
  game.turn({1, 2}, {kYes});
  game.turn({1, 1}, {kYes});
  CHECK(game[0].prizes == 801);
  CHECK(game[0].cash == 100);
  CHECK(game.turn({1}).empty());
  CHECK(game.state.moves == 6);
}

TEST_CASE("spongebob: a ticket needs its price in cash, and is turned up even so") {
  Game game = under_way(1, "raffle raffle");
  game[0].cash = 99;
  CHECK(game.turn({1}).empty());
  game[0].cash = 100;
  game.turn({1, 1}, {kYes});
  CHECK(game[0].prizes == 601);
  CHECK(game[0].cash == 0);
}

TEST_CASE("spongebob: spin_again moves again in the same turn") {
  Game game = under_way(1, "spin_again spin_again plain plain");
  game.turn({1, 1, 2});
  CHECK(game.space(0) == "4");
  CHECK(game.state.moves == 3);
}

TEST_CASE("spongebob: change_jobs keeps or swaps, bars degree careers, and frees the old card after the draw") {
  Game game = under_way(2, "change_jobs", R"({"rules": {"cards_offered": 8}})");
  game[0].career = kCook;
  game[1].career = kClerk;
  game[1].degree = true;
  CHECK(game.turn({1}, {1}) == "job_swap: keep cook (salary 100), guard (salary 300)");
  CHECK(game[0].career == kGuard);
  CHECK(game.turn({1}, {0}) == "job_swap: keep clerk (salary 200), cook (salary 100), doctor (salary 900)");
  CHECK(game[1].career == kClerk);
}

TEST_CASE("spongebob: change_jobs does nothing with no job, or with no card to offer") {
  CHECK(under_way(1, "change_jobs").turn({1}).empty());
  Game full = under_way(3, "change_jobs");
  for (const int seat : {0, 1, 2}) full[seat].career = seat;
  CHECK(full.turn({1}).empty());
}

TEST_CASE("spongebob: a retiree spins from the next turn on, and the top number turns up a free ticket") {
  Game game = under_way(2, "plain plain", R"({"rules": {"retiree_spin": true}})");
  game.turn({6});
  game.turn({1});
  game.turn({5});
  game.turn({1});
  game.turn({6, 1});  // the even ticket loses
  game.turn({1});
  game.turn({6, 1});
  CHECK(game[0].prizes == 601);
  CHECK(game[0].cash == 500);
  CHECK(game.state.moves == 4);
}

TEST_CASE("spongebob: missing tiles are cashed in one at a time by whoever holds the most, lowest seat first") {
  struct Case {
    std::array<std::int64_t, 3> held;
    int in_bank;
    int card;
    std::array<std::int64_t, 3> cashed;
  };
  for (const Case& given :
       {Case{{0, 2, 2}, 0, 1, {0, 1, 0}}, Case{{1, 2, 2}, 0, 3, {1, 1, 1}}, Case{{5, 1, 0}, 1, 3, {2, 0, 0}},
        Case{{0, 2, 3}, 0, 2, {0, 1, 1}}, Case{{10, 40, 30}, 0, 57, {3, 32, 22}}, Case{{2, 2, 2}, 3, 3, {0, 0, 0}}}) {
    const std::int64_t supply = given.in_bank + given.held[0] + given.held[1] + given.held[2];
    Game game = under_way(3, "life",
                          fmt::format(R"({{"rules": {{"tile_supply": {}}},
        "decks": {{"life": [{{"id": "card", "tiles": {}}}]}}}})",
                                      supply, given.card));
    game.state.bank_tiles = given.in_bank;
    for (const int seat : {0, 1, 2}) game[seat].tiles = given.held[seat];
    game.turn({1});
    for (const int seat : {0, 1, 2}) {
      CHECK(game[seat].cash == 500 + 10 * given.cashed[seat]);
      CHECK(game[seat].tiles == given.held[seat] - given.cashed[seat] + (seat == 0 ? given.card : 0));
    }
  }
}

TEST_CASE("spongebob: the score is cash, prizes, the home's value and the tiles") {
  Game game = under_way(1, "pick_home raffle life");
  game.turn({1, 1, 4}, {1, kYes});
  game.luck.picks = {2};
  game.turn({1});
  game.turn({6});
  CHECK(game.over);
  CHECK(game[0].score == (500 - 40 - 100) + 200 + 300 + 3 * 10);
}

}  // namespace lifesim::test::spongebob_rules
