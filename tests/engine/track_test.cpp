// The rules that the two track games share, tried on SpongeBob.
#include <cmath>

#include "engine/spongebob/game.h"
#include "tests/support/matches.h"
#include "tests/support/scripted_game.h"

namespace lifesim::test::track_rules {

using Game = ScriptedTrack<spongebob::Game>;
constexpr const char* kBumping = R"({"rules": {"occupied": "bump"}})";
constexpr int kCook = 0;  // a salary of 100

Game at_work(int players, const std::string& spaces, const std::string& patch = "{}") {
  Game game(players, spaces, patch);
  game.skip_routes();
  game[game.state.players - 1].career = kCook;
  return game;
}

TEST_CASE("track: a first turn picks a route, and a spin of 1 reaches the space after that start") {
  Game game(2, "plain plain", R"({"board": [
    {"id": "b", "kind": "plain", "next": ["end"]}, {"id": "end", "kind": "retire"},
    {"id": "career", "kind": "start_career", "next": ["b"]},
    {"id": "college", "kind": "start_college"}, {"id": "a", "kind": "plain", "next": ["b"]}]})");
  CHECK(game.turn({1}, {kYes}) == "college: no, yes");
  CHECK(game.space(0) == "a");
  CHECK(game[0].degree);
  game.turn({1}, {kNo});
  CHECK(game.space(1) == "b");
  CHECK(!game[1].degree);
  CHECK(game.turn({1}).empty());
}

TEST_CASE("track: each pay day pays once, passed or landed on, and not again on leaving") {
  Game game = at_work(1, "pay_day pay_day plain pay_day plain plain");
  game.turn({4});
  CHECK(game[0].cash == 500 + 3 * 100);
  game.turn({1});
  CHECK(game[0].cash == 500 + 3 * 100);
}

TEST_CASE("track: no job, no pay") {
  Game game = at_work(2, "pay_day pay_day plain");
  game.turn({2});
  CHECK(game[0].cash == 500);
}

TEST_CASE("track: a stop ends the move early, then the player spins again in the same turn") {
  Game game = at_work(1, "plain adopt_pet pay_day plain plain plain plain");
  game.turn({6, 2}, {0});
  CHECK(game.space(0) == "4");
  CHECK(game[0].cash == 500 - 70 + 100);
  CHECK(game.state.moves == 2);
  CHECK(game.state.turns == 1);
}

TEST_CASE("track: the game ends the moment the last player retires, and retired turns count as turns") {
  Game game = at_work(2, "plain plain");
  game.turn({6});
  CHECK(game.space(0) == "end");
  game.turn({1});
  game.turn({});
  CHECK(!game.over);
  game.turn({2});
  CHECK(game.over);
  CHECK(game.state.moves == 3);
  CHECK(game.state.turns == 4);
}

TEST_CASE("track: a bump takes ordinary steps, which collect pay, and only the last space acts") {
  Game game = at_work(3, "expense pay_day life plain", kBumping);
  game.turn({1});
  game.turn({1});
  CHECK(game.space(1) == "2");
  CHECK(game[1].cash == 500);
  game.turn({1});
  CHECK(game.space(2) == "3");
  CHECK(game[2].cash == 500 + 100);
  CHECK(game[2].tiles == 1);
}

TEST_CASE("track: pawns are passed freely, and shared when bumping is off") {
  Game bumping = at_work(2, "plain plain plain", kBumping);
  bumping.turn({1});
  bumping.turn({2});
  CHECK(bumping.space(1) == "2");
  Game sharing = at_work(2, "plain plain plain");
  sharing.turn({1});
  sharing.turn({1});
  CHECK(sharing.space(1) == "1");
}

TEST_CASE("track: a bump obeys a stop, and retire is never occupied") {
  Game game = at_work(3, "plain adopt_pet plain", kBumping);
  game.turn({1});
  game.turn({1, 2}, {0});
  game.turn({1, 2}, {0});
  CHECK(game.space(1) == "end");
  CHECK(game.space(2) == "end");
}

TEST_CASE("track: a fork is asked on stepping off it, not on landing there") {
  Game game = at_work(1, "plain>2|4 pay_day plain>end plain plain plain");
  CHECK(game.turn({1}).empty());
  CHECK(game.turn({2}, {1}) == "fork: space 2, space 4");
  CHECK(game.space(0) == "5");
  CHECK(game[0].cash == 500);
}

TEST_CASE("track: one move can take several forks, and a fork passed does not act") {
  Game game = at_work(1, "expense>2|6 pay_day>3|4|5 plain plain pay_day plain plain");
  CHECK(game.turn({4}, {0, 2}) == "fork: space 2, space 6; fork: space 3, space 4, space 5");
  CHECK(game.space(0) == "6");
  CHECK(game[0].cash == 500 + 2 * 100);
}

TEST_CASE("track: a bump off an occupied fork asks for the branch") {
  Game game = at_work(2, "plain>2|3 plain plain plain", kBumping);
  game.turn({1});
  CHECK(game.turn({1}, {1}) == "fork: space 2, space 3");
  CHECK(game.space(1) == "3");
}

TEST_CASE("track: a stop or a start can be a fork") {
  Game game = at_work(1, "adopt_pet>2|3 plain plain plain");
  CHECK(game.turn({5, 1}, {0, 1}).ends_with("; fork: space 2, space 3"));
  CHECK(game.space(0) == "3");

  Game forked(1, "plain", R"({"board": [{"id": "college", "kind": "start_college", "next": ["a", "b"]},
    {"id": "career", "kind": "start_career"}, {"id": "a", "kind": "plain"}, {"id": "b", "kind": "plain"},
    {"id": "end", "kind": "retire"}]})");
  CHECK(forked.turn({1}, {kYes, 1}) == "college: no, yes; fork: space a, space b");
  CHECK(forked.space(0) == "b");
}

TEST_CASE("track: an offer leaves out held cards, repeats none, and is shorter when few are left") {
  Game game = at_work(3, "adopt_pet plain plain");
  game.luck.picks = {1, 1};
  CHECK(game.turn({1, 1}, {0}) == "pet: worm (fee 30), snail (fee 30)");
  CHECK(game.turn({1, 1}, {0}) == "pet: clam (fee 70), snail (fee 30)");
  CHECK(game.turn({1, 1}, {0}) == "pet: snail (fee 30)");
}

TEST_CASE("track: offers from a large deck skip the held cards too") {
  Game game = at_work(2, "adopt_pet plain", R"({"decks": {"pet": [
    {"id": "ant", "fee": 1, "count": 38}, {"id": "bee", "fee": 2}, {"id": "cat", "fee": 3}]}})");
  game.luck.picks = {38, 38};
  CHECK(game.turn({1, 1}, {0}) == "pet: bee (fee 2), cat (fee 3)");
  game.luck.picks = {38, 37};
  CHECK(game.turn({1, 1}, {0}) == "pet: cat (fee 3), ant (fee 1)");
}

TEST_CASE("track: one player on a plain track takes the mean number of moves that the recurrence gives") {
  constexpr int kSteps = 41;
  constexpr int kSpinner = 6;
  constexpr int kGames = 100'000;
  std::vector<double> mean(kSteps + 1);
  std::vector<double> mean_square(kSteps + 1);
  for (int left = 1; left <= kSteps; ++left) {
    for (int spin = 1; spin <= kSpinner; ++spin) {
      const int rest = std::max(left - spin, 0);
      mean[left] += (1 + mean[rest]) / kSpinner;
      mean_square[left] += (1 + 2 * mean[rest] + mean_square[rest]) / kSpinner;
    }
  }
  const double error = std::sqrt((mean_square[kSteps] - mean[kSteps] * mean[kSteps]) / kGames);
  for (const char* game : {"spongebob", "classic"}) {
    const MatchSetup setup = setup_of(small_edition(game, repeated("plain", kSteps - 1)), "career");
    double moves = 0;
    for (const Outcome& outcome : outcomes_of(setup, kGames, Engine::scalar)) moves += outcome.moves;
    CHECK(std::abs(moves / kGames - mean[kSteps]) < 4 * error);
  }
}

}  // namespace lifesim::test::track_rules
