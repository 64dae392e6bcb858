#include "tests/engine/classic_game.h"

namespace lifesim::test::classic_rules {

TEST_CASE("classic: college starts with loans and the college cash; a career with a job that needs no degree") {
  ScriptedTrack<classic::Game> game(2, "pay_day plain", R"({"rules": {"college_cash": 9}})");
  game.turn({1}, {kYes, kNo, kNo});
  CHECK(game[0].loans == 2);
  CHECK(game[0].cash == 109);
  game.luck.picks = {2, 3};
  CHECK(game.turn({1}, {kNo, kNo, kNo}) == "college: no, yes; auto_insurance: no, yes; stock: no, yes");
  CHECK(game[1].career == kOfficer);
  CHECK(game[1].loans == 0);
  CHECK(game[1].cash == 150);
}

TEST_CASE("classic: each turn offers car insurance, home insurance and a stock, while the player has none") {
  Game game(1, "buy_house plain plain plain");
  game.declined = 0;
  game[0].cash = 1000;
  CHECK(game.turn({4, 1}, {kNo, kNo}) == "auto_insurance: no, yes; stock: no, yes");
  CHECK(game.turn({1}, {kYes, kNo, kNo}) == "auto_insurance: no, yes; home_insurance: no, yes; stock: no, yes");
  CHECK(game.turn({2}, {kYes, kYes}) == "home_insurance: no, yes; stock: no, yes");
  CHECK(game[0].cash == 1000 - 55 - 10 - 11 - 50);
  CHECK(game.turn({1}).empty());
}

TEST_CASE("classic: a new stock is the lowest free number, and none is offered when all are taken") {
  Game game(3, repeated("plain", 4));
  game.declined = decisions(classic::kBuyAutoInsurance);
  game.give_stock(2, 1);
  game.give_stock(2, 3);
  game.turn({2}, {kYes});
  CHECK(game[0].stocks == 0b010);
  CHECK(game[0].cash == 100 - 50 + 7);
  CHECK(game.turn({4}).empty());
}

TEST_CASE("classic: a stock pays its owner on every spin that moves, even in retirement") {
  Game game(2, "marry plain plain");
  game.give_stock(0, 1);
  game.turn({4, 5}, {kYes});
  game.turn({1, 1});
  CHECK(game[0].retired);
  CHECK(game[0].cash == 100 + 2 * 7);
  CHECK(game[1].cash == 100);
}

TEST_CASE("classic: the top number pays a fine to another working officer, and otherwise nothing") {
  Game game(2, repeated("plain", 16));
  game.turn({6});
  CHECK(game[0].cash == 100);
  game.employ(1, kOfficer, 20);
  game.turn({6});
  CHECK(game[1].cash == 100);
  game.turn({6});
  CHECK(game[0].cash == 95);
  CHECK(game[1].cash == 105);
}

TEST_CASE("classic: the dividend comes before the fine") {
  Game game(2, repeated("plain", 6), R"({"rules": {"stocks": 6}})");
  game.employ(1, kOfficer, 20);
  game.give_stock(0, 6);
  game[0].cash = 0;
  game.turn({6});
  CHECK(game[0].cash == 7 - 5);
  CHECK(game[0].loans == 0);
}

TEST_CASE("classic: with copies of a career, a holder pays no bill but is fined, and the next holder is paid") {
  Game game(3, repeated("plain", 5) + "pay:30:officer", R"({"decks": {"career": [{"id": "officer", "count": 3}]}})");
  game.employ(0, 0, 20);
  game.employ(2, 1, 30);
  game.turn({6});
  CHECK(game[0].cash == 95);
  game.turn({6});
  CHECK(game[1].cash == 100 - 5 - 30);
  CHECK(game[2].cash == 100 + 5 + 5 + 30);
}

TEST_CASE("classic: whoever lacks the cash takes the fewest loans that cover it") {
  for (const auto& [bill, loans] : {std::pair{100, 0}, {101, 1}, {120, 1}, {121, 2}}) {
    Game game(1, fmt::format("pay:{}", bill));
    game.turn({1});
    CHECK(game[0].loans == loans);
    CHECK(game[0].cash == 100 + 20 * loans - bill);
  }
}

TEST_CASE("classic: a career's bill goes to its holder, to the bank with none, and is not paid by the holder") {
  Game game(2, "pay:30:artist pay:11:doctor");
  game.employ(1, kArtist, 20);
  game.turn({1});
  game.turn({1});
  game.turn({1});
  CHECK(game[0].cash == 100 - 30 - 11);
  CHECK(game[1].cash == 100 + 30);
}

TEST_CASE("classic: a retired holder is paid neither bills nor fines") {
  Game game(2, repeated("plain", 5) + "pay:30:officer");
  game.employ(0, kOfficer, 20);
  game[0].space = game.rules.track.size() - 2;
  game.turn({1}, {kYes});
  game.turn({6});
  CHECK(game[0].cash == 100);
  CHECK(game[1].cash == 70);
}

TEST_CASE("classic: collect, and collect_per_spin, whose spin pays no dividend or fine and is no move") {
  Game game(2, "plain collect:9 plain collect_per_spin:10", R"({"rules": {"stocks": 6}})");
  game.employ(1, kOfficer, 20);
  game.give_stock(1, 6);
  game.turn({4, 6});
  game.turn({2});
  CHECK(game[0].cash == 160);
  CHECK(game[1].cash == 109);
  CHECK(game.state.moves == 2);
}

TEST_CASE("classic: babies, twins, weddings and life each give one tile, and each child costs") {
  Game game(1, "pay_per_child:7 baby twins marry life pay_per_child:7",
            R"({"decks": {"tile": [{"id": "tile", "value": 1, "count": 9}]}})");
  for (int turn = 0; turn < 3; ++turn) game.turn({1});
  CHECK(game[0].cash == 100);
  game.turn({5, 1});
  game.turn({1});
  CHECK(game[0].tiles == 4);
  CHECK(game[0].cash == 100 - 3 * 7);
}

TEST_CASE("classic: taxes are the salary card's, and nothing with no job") {
  Game game(2, "taxes");
  game.employ(1, kArtist, 40);
  game.turn({1});
  game.turn({1});
  CHECK(game[0].cash == 100);
  CHECK(game[1].cash == 96);
}

TEST_CASE("classic: insurance covers a loss and survives the claim; no house, no home loss") {
  Game game(1, "pay_unless_home:1 pay_unless_auto:2 buy_house pay_unless_home:4 " +
                   repeated("pay_unless_auto:8 pay_unless_home:16", 2));
  game.turn({1});
  game.turn({1});
  game.turn({1, 1});
  CHECK(game[0].cash == 100 - 2 - 55 - 4);
  game[0].auto_insured = game[0].home_insured = true;
  for (int turn = 0; turn < 4; ++turn) game.turn({1});
  CHECK(game[0].cash == 100 - 2 - 55 - 4);
}

TEST_CASE("classic: a house is drawn from those unheld, and bought on loans if need be") {
  Game game(2, "buy_house");
  game.turn({3, 1});
  game.turn({3, 1});
  CHECK(game[0].cash == 45);
  CHECK(game[1].cash == 0);
  CHECK(game[1].loans == 5);
}

TEST_CASE("classic: stock_gain gives even a second stock, and stock_loss hands back the highest") {
  Game game(1, "plain plain plain stock_loss " + repeated("plain plain plain stock_gain", 4) +
                   "plain plain plain stock_loss");
  for (const unsigned held : {0b000, 0b001, 0b011, 0b111, 0b111, 0b011}) {
    game.turn({4});
    CHECK(game[0].stocks == held);
  }
  CHECK(game[0].cash == 100);
}

TEST_CASE("classic: a missed turn has no offers and no spin, yet counts as a turn") {
  Game game(1, "miss_turn plain");
  game.turn({1});
  game.declined = 0;
  CHECK(game.turn({}).empty());
  game.turn({1}, {kNo, kNo});
  CHECK(game.state.turns == 3);
  CHECK(game.state.moves == 2);
}

TEST_CASE("classic: spin_again_if_behind needs a rival strictly nearer the end by the shortest route") {
  // From space 2 the end is four steps away. From space 3, further on, it is five, and from space 4 it is four.
  for (const std::string rival : {"", "2", "3", "4", "5", "end"}) {
    Game game(2, "plain spin_again_if_behind>3|6 plain plain plain>7 plain");
    game[1].space = rival.empty() ? game.rules.track.nowhere() : find_row(game.edition.data.board, rival);
    const bool behind = rival == "5" || rival == "end";
    behind ? game.turn({2, 1}, {1}) : game.turn({2});
    CHECK_MESSAGE(game.space(0) == (behind ? "6" : "2"), "the rival is on ", rival);
  }
}

}  // namespace lifesim::test::classic_rules
