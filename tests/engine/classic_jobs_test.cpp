#include "tests/engine/classic_game.h"

namespace lifesim::test::classic_rules {

TEST_CASE("classic: a job search offers careers, then as many salaries, and the player spins on") {
  Game game(1, "job_search pay_day");
  game[0].degree = true;
  game.luck.picks = {3, 0, 2, 2};
  CHECK(game.turn({5, 1}, {0, 1}) == "career: doctor, artist; salary: salary 40, salary 50");
  CHECK(game[0].career == kDoctor);
  CHECK(game[0].cash == 150);
}

TEST_CASE("classic: a job search gives no degree, and replaces the cards held, which return after the draw") {
  Game game(2, "job_search", R"({"rules": {"graduate_offer": 8}})");
  game.employ(0, kArtist, 50);
  CHECK(game.turn({1, 1}, {0, 0}) == "career: athlete, officer; salary: salary 20, salary 30, salary 40");
  CHECK(!game[0].degree);
  CHECK(game.turn({1, 1}, {0, 0}) == "career: artist, officer; salary: salary 30, salary 40, salary 50");
}

TEST_CASE("classic: a job search with no career free still offers salaries") {
  Game game(3, "job_search");
  for (const int seat : {0, 1, 2}) game.employ(seat, seat, 20 + 10 * seat);
  CHECK(game.turn({1, 1}, {0}) == "salary: salary 50");
  CHECK(game[0].career == kArtist);
}

TEST_CASE("classic: with no job, trade_salary, change_career and night_school do nothing") {
  for (const char* space : {"trade_salary", "change_career", "night_school:10"}) {
    Game game(2, space, R"({"rules": {"career_change": "forced"}})");
    game.employ(1, kArtist, 20);
    CHECK(game.turn({1}).empty());
    CHECK(game.salary(0) == 0);
    CHECK(game[0].cash == 100);
  }
}

TEST_CASE("classic: an optional change of career is declined before drawing, and never redraws the old cards") {
  Game game(1, "change_career change_career");
  game.employ(0, kArtist, 20);
  CHECK(game.turn({1}, {kNo}) == "change_career: no, yes");
  CHECK(game.salary(0) == 20);
  game.turn({1}, {kYes});
  CHECK(game[0].career == kAthlete);
  CHECK(game.salary(0) == 30);
}

TEST_CASE("classic: a forced change asks nothing, and with no eligible career free only the salary changes") {
  Game game(3, "change_career", R"({"rules": {"career_change": "forced"}})");
  for (const int seat : {0, 1, 2}) game.employ(seat, seat, 20 + 10 * seat);
  game[1].degree = true;
  CHECK(game.turn({1}).empty());
  CHECK(game[0].career == kArtist);
  CHECK(game.salary(0) == 50);
  game.turn({1});
  CHECK(game[1].career == kDoctor);
  CHECK(game.salary(1) == 20);
}

TEST_CASE("classic: night school costs its amount, gives a degree first, and offers each pair of cards") {
  Game game(1, "night_school:10 night_school:10");
  game.employ(0, kArtist, 20);
  CHECK(game.turn({1}, {kNo}) == "night_school: no, yes");
  CHECK(!game[0].degree);
  CHECK(game[0].cash == 100);
  game.luck.picks = {2, 0, 0, 0};
  CHECK(game.turn({1}, {kYes, 2}) ==
        "night_school: no, yes; job_swap: keep artist with salary 20, doctor with salary 30, doctor with salary 40, "
        "athlete with salary 30, athlete with salary 40");
  CHECK(game[0].career == kDoctor);
  CHECK(game.salary(0) == 40);
  CHECK(game[0].cash == 90);
}

TEST_CASE("classic: a student who keeps the old cards has still paid, and keeps the degree") {
  Game game(2, "night_school:10:athlete");
  game.employ(0, kArtist, 20);
  game.employ(1, kAthlete, 30);
  game.turn({1}, {kYes, 0});
  CHECK(game[0].degree);
  CHECK(game.salary(0) == 20);
  CHECK(game[0].cash == 90);
  game.turn({1}, {kYes, 0});
  CHECK(game[1].cash == 110);
}

TEST_CASE("classic: night school with no salary free gives only the degree") {
  Game game(1, "night_school:10",
            R"({"rules": {"max_players": 1}, "decks": {"salary": [{"id": "only", "salary": 20, "tax": 0}]}})");
  game.employ(0, kArtist, 20);
  CHECK(game.turn({1}, {kYes}) == "night_school: no, yes");
  CHECK(game[0].degree);
}

TEST_CASE("classic: a salary trade lists the working rivals in turn order after the mover") {
  Game game(3, "plain trade_salary");
  for (const int seat : {0, 1, 2}) game.employ(seat, seat, 20 + 10 * seat);
  game.turn({1});
  CHECK(game.turn({2}, {1}) == "trade_salary: keep salary 30, seat 3's salary 40, seat 1's salary 20");
  CHECK(game.salary(1) == 40);
  CHECK(game.salary(2) == 30);
  CHECK(game[1].career == kAthlete);
}

TEST_CASE("classic: nobody trades with a retired or jobless rival") {
  Game game(3, "trade_salary");
  game.employ(0, kArtist, 50);
  game.employ(1, kAthlete, 20);
  game.turn({5}, {kYes});
  CHECK(game.turn({1}).empty());
}

TEST_CASE("classic: a retiree's career, salary and house leave play for good") {
  Game game(2, "job_search buy_house", R"({"rules": {"graduate_offer": 8}})");
  game.turn({1, 1, 5}, {0, 0, kYes});
  CHECK(game.turn({1, 1, 1}, {0, 0}) == "career: athlete, officer; salary: salary 30, salary 40, salary 50");
  CHECK(game.rules.houses[game[1].house].price == 200);
}

}  // namespace lifesim::test::classic_rules
