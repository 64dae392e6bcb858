#include "tests/engine/classic_game.h"

namespace lifesim::test::classic_rules {

TEST_CASE("classic: retiring sells the house, rounded down, and repays each loan, even into debt") {
  Game game(1, "buy_house", R"({"rules": {"house_resale_percent": 50}})");
  game[0].loans = 4;
  game.turn({1, 5}, {kYes});
  CHECK(game.over);
  CHECK(game[0].score == 100 - 55 + 27 - 4 * 25);
}

TEST_CASE("classic: Countryside Acres gives a tile, and the score counts each tile's value once") {
  Game game(2, "life");
  game.turn({1});
  game.turn({5}, {kNo});
  game.luck.picks = {2, 0, 0};
  game.turn({5}, {kNo});
  CHECK(game[0].score == 100 + 4000 + 2000);
  CHECK(game[1].score == 100 + 1000);
}

TEST_CASE("classic: with the pile empty a tile is stolen from a rival, in turn order after the mover") {
  Game game(3, "plain marry life", R"({"rules": {"estates_tiles": 1}})");
  game.give_tiles(0, 1);
  game.give_tiles(2, 1);
  game.turn({1});
  CHECK(game.turn({2, 1}, {1, 0}) == "steal_tile: from seat 3, from seat 1; steal_tile: from seat 3");
  CHECK(game[1].tiles == 2);
}

TEST_CASE("classic: tiles are safe at Countryside Acres, but not at the Estates") {
  for (const int estates : {kNo, kYes}) {
    Game game(2, "life");
    game.give_tiles(0, 3);
    game.turn({5}, {estates});
    estates == kYes ? game.turn({1}, {0}) : game.turn({1});
    CHECK(game[1].tiles == estates);
    CHECK(game[0].tiles == 3 - estates);
  }
}

TEST_CASE("classic: the tile for Countryside Acres can be stolen too, and then the turn is over") {
  Game game(2, "plain");
  game.give_tiles(1, 3);
  CHECK(game.turn({5}, {kNo, 0}).ends_with("steal_tile: from seat 2"));
  CHECK(game[0].tiles == 1);
}

TEST_CASE("classic: nothing is gained from an empty pile when the edition has no stealing") {
  Game game(2, "baby", R"({"rules": {"tile_shortage": "none"}})");
  game.give_tiles(1, 3);
  CHECK(game.turn({1}).empty());
  CHECK(game[0].tiles == 0);
  CHECK(game[0].children == 1);
}

TEST_CASE("classic: the tiles set aside go to the Estates resident with most cash, and those level share them") {
  struct Case {
    std::array<Money, 3> cash;
    std::array<int, 3> estates;
    std::array<int, 3> tiles;
  };
  for (const Case& given : {Case{{5, 9, 7}, {1, 1, 1}, {0, 3, 0}}, Case{{5, 9, 7}, {1, 0, 1}, {0, 0, 3}},
                            Case{{9, 9, 7}, {1, 1, 1}, {1, 1, 0}}, Case{{5, 9, 7}, {0, 0, 0}, {0, 0, 0}}}) {
    Game game(3, "plain", R"({"rules": {"estates_tiles": 3}})");
    for (const int seat : {0, 1, 2}) {
      game[seat].cash = given.cash[seat];
      game[seat].loans = 1;  // so that the richest is in debt
      game.turn({5}, {given.estates[seat]});
    }
    CHECK(game.over);
    for (const int seat : {0, 1, 2}) CHECK(game[seat].tiles == given.tiles[seat]);
  }
}

}  // namespace lifesim::test::classic_rules
