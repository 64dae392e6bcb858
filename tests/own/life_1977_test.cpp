// The rulings of docs/games/life-1977.md. The reference figures hold the game as a whole.
#include "strategies/play_out.h"
#include "tests/own/support.h"

namespace lifesim::test::life_1977 {

Blank game_at(const Spaces& spaces, Money cash = 100'000) {
  Blank game(load_edition("life-1977"), static_cast<int>(spaces.size()));
  for (int seat = 0; seat < std::ssize(spaces); ++seat) {
    game.put(seat, spaces[seat]);
    game[seat].cash = cash;
    game.counter(seat, "salary") = 10'001;
    game[seat].retired = spaces[seat] == "134";
    game.state.working -= game[seat].retired;
  }
  return game;
}

TEST_CASE("1977: car insurance is offered once, and university leads to a job by a jump that acts") {
  Blank game(load_edition("life-1977"), 1);
  CHECK(game.turn({1, 9}, {kNo, 1}) == "buy_auto: no, yes; fork: space 3, space u1");
  CHECK(game.space(0) == "7");
  CHECK(game[0].cash == 10'000 + 3'000 - 5'000 + 24'000);
  game.put(0, "0");
  CHECK(game.turn({3}).empty());  // with a salary, university is closed
  CHECK(game.space(0) == "3");
}

TEST_CASE("1977: notes are repaid at 20,000 before each spin, a further one included") {
  Blank game = game_at({"13"}, 45'000);
  game[0].loans = 9;
  game.counter(0, "salary") = 30'000;
  game.turn({9, 7, 1});  // a pay day, the wedding with no presents, then a bill of 3,000
  CHECK(game[0].loans == 6);
  CHECK(game[0].cash == 45'000 - 40'000 + 30'000 - 20'000 - 3'000);
}

TEST_CASE("1977: a pass space acts before the bump, and collect_if_spun goes by the spin") {
  Blank game = game_at({"38", "46"});
  game.counter(0, "stock") = 1;
  game.turn({8}, {0});  // half the salary on 39, and the pay day on 46
  CHECK(game.space(0) == "47");
  CHECK(game[0].cash == 100'000 - 5'000 + 10'001 + 80'000);
}

TEST_CASE("1977: a jump bumps, and going back takes the shortest route past occupied spaces, setting nothing off") {
  Blank jump = game_at({"70", "p1"});
  jump.turn({1}, {0});
  CHECK(jump.space(0) == "p2");
  CHECK(jump[0].cash == 110'001);

  Blank back = game_at({"106", "92", "91"});
  back.turn({1});
  CHECK(back.space(0) == "90");
  CHECK(back[0].cash == 100'000);
}

TEST_CASE("1977: revenge spares the retired, takes only from those who have it, and sends back through a stop") {
  Blank game = game_at({"49", "134", "22", "52"});
  game[3].cash = 200'000;
  CHECK(game.turn({1}, {2}) == "revenge: send_back: seat 3, take: seat 4, send_back: seat 4");
  CHECK(game.space(3) == "42");
  Blank far = game_at({"49", "22"});
  far.counter(1, "married") = 1;
  CHECK(far.turn({1}).empty());
  CHECK(far.space(1) == "12");
  far.turn({6});  // the wedding is now plain
  CHECK(far.space(1) == "18");
}

TEST_CASE("1977: a wedding that has been done is plain, and still never occupied") {
  Blank game = game_at({"16", "17"});
  game.counter(0, "married") = 1;
  game.turn({1});
  CHECK(game.space(0) == "17");
  Blank first = game_at({"16", "134"});
  first.turn({9, 4, 1});
  CHECK(first.cash() == Amounts{100'000 + 1'000 - 3'000, 99'000});
}

TEST_CASE("1977: the bridge is owned for good, its toll comes before the pay day, and a bankrupt's is free") {
  Blank game = game_at({"110", "111", "110"}, 20'000);
  game.turn({3});
  game.turn({1});
  CHECK(game[1].loans == 1);
  CHECK(game.cash() == Amounts{20'000 + 10'001 + 120'000 + 24'000, 16'000 + 10'001, 20'000});
  game.put(2, "129");
  game.turn({1, 2}, {kYes});
  game.put(0, "129");
  game.turn({1, 2}, {kYes});
  game.put(1, "111");
  game[1].loans = 0;
  game.turn({1});
  CHECK(game[1].cash == 26'001 + 10'001);
}

TEST_CASE("1977: from the reckoning on there are no notes, and it is done only once") {
  Blank game = game_at({"129"}, 0);
  game[0].loans = 3;
  game.counter(0, "children") = 1;
  CHECK(game.turn({5, 3}, {kNo}) == "tycoon: no, yes");
  CHECK(game[0].loans == 0);
  CHECK(game[0].cash == 48'000 - 75'000 - 20'000);
  game.put(0, "129");
  CHECK(game.turn({2}).empty());
  CHECK(game.space(0) == "131");
}

TEST_CASE("1977: only the first to retire gets a lucky number, which only a spin to move pays") {
  Blank game = game_at({"133", "41", "133"});
  game.turn({1, 7});
  game.turn({1, 7}, {0});
  game.turn({7});
  CHECK(game.cash() == Amounts{100'000 + 240'000 + 24'000, 107'000, 76'000});
}

TEST_CASE("1977: a Tycoon wins at once, and everyone is scored where they stand") {
  Blank game = game_at({"129", "50"}, 0);
  game[1].cash = 900'000;
  game[1].loans = 2;
  game.counter(1, "stock") = game.counter(0, "life_insured") = 1;
  game.turn({1, 1}, {kYes});
  CHECK(game.over);
  CHECK(game.state.winner == 0);
  CHECK(game.scores() == Amounts{8'000, 900'000 + 120'000 - 50'000});
}

TEST_CASE("1977: a bankrupt gives no presents, and loses even to a player in debt") {
  Blank game = game_at({"129", "31"});
  game.counter(0, "stock") = 1;
  game.turn({1, 2}, {kYes});
  game.turn({1});
  CHECK(game[1].cash == 100'000);
  game.turn({});
  game.put(1, "133");
  game[1].cash = -300'000;
  game.turn({1, 5});
  CHECK(game.scores() == Amounts{0, -60'000});
  CHECK(outcome_of<own::Game<blank::Game>>(game.state).wins(2) == BySeat<int>{0, kWholeWin});
}

}  // namespace lifesim::test::life_1977
