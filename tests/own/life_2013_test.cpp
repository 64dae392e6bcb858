// The rulings of docs/games/life-2013.md. The reference figures hold the game as a whole.
#include "tests/own/support.h"

namespace lifesim::test::life_2013 {

// A player whose space is empty has not had a turn.
Blank game_at(const Spaces& spaces, const std::vector<std::string>& changes = {}) {
  Blank game(load_edition("life-2013", changes), static_cast<int>(spaces.size()));
  for (int seat = 0; seat < std::ssize(spaces); ++seat) {
    if (!spaces[seat].empty()) game.put(seat, spaces[seat]);
    game[seat].retired = spaces[seat] == "91";
    game.state.working -= game[seat].retired;
  }
  return game;
}

TEST_CASE("2013: pawns share spaces, and a pay day pays more when landed on") {
  Blank game = game_at({"2", "2"});
  game.hand(0, "careers", "actor");
  game.turn({1});
  game.turn({1});
  CHECK(game.space(1) == "3");
  CHECK(game.cash() == Amounts{400'000, 300'000});
}

TEST_CASE("2013: only a spin to move pays a bonus, to the mover and the retired too") {
  Blank game = game_at({"9", "91", ""});
  game.hand(0, "careers", "dancer");
  game.hand(1, "careers", "race_driver");
  game.stack("actions", "collect-40k");
  game.turn({2, 2, 1});  // the second 2 is black, for the presents
  CHECK(game.cash() == Amounts{200'000 + 20'000 + 200'000 + 40'000, 120'000, 100'000});
}

TEST_CASE("2013: loans wait for the end, where each house is sold by a spin of its own") {
  Blank game = game_at({"90"});
  game[0].loans = 2;
  game.counter(0, "children") = 3;
  game.hand(0, "houses", "ranch");
  game.hand(0, "houses", "teepee");
  game.hand(0, "actions", "fired");
  game.turn({5, 1, 2});
  CHECK(game.scores() == Amounts{200'000 + 400'000 + 600'000 + 150'000 + 100'000 + 150'000 - 120'000});
}

TEST_CASE("2013: whoever draws houses buys one, a held one is out of the deck, and the oldest is listed first") {
  Blank game = game_at({"19"});
  game.hand(0, "houses", "villa");
  game.stack("houses", "ranch");
  CHECK(game.turn({1}, {1, 0}).starts_with("house: nothing, buy, sell; buy_house: ranch"));
  CHECK(game[0].loans == 8);
  CHECK(game.state.own.cards.counts.decks[3].in_pile == 12);
  game.put(0, "19");
  const std::string questions = game.turn({1, 4}, {2, 1});
  CHECK(questions.find("sell_house: villa") != std::string::npos);
  CHECK(game[0].cash == 750'000);
  CHECK(game.held(0, "houses") == "villa ");
}

TEST_CASE("2013: a graduate may enrol, and takes the second branch with either career") {
  for (const auto& [answer, career] : {std::pair(0, "doctor "), std::pair(1, "vet ")}) {
    Blank game = game_at({"21"});
    game.hand(0, "college_careers", "doctor");
    game.stack("college_careers", "vet");
    CHECK(game.turn({5, 1}, {kYes, answer}) == "night_school: no, yes; take_career: old, new");
    CHECK(game.space(0) == "n1");
    CHECK(game.held(0, "college_careers") == career);
  }
  Blank declined = game_at({"21"});
  declined.turn({5, 1}, {kNo});
  CHECK(declined.space(0) == "23");
}

TEST_CASE("2013: a path is chosen before the spin") {
  Blank game = game_at({"41"});
  CHECK(game.turn({9, 2}, {1}) == "fork: space 43, space f1");
  CHECK(game.counter(0, "children") == 2);
}

TEST_CASE("2013: a career given up returns after the draw, so the sack cannot give it back") {
  Blank game = game_at({"1"}, {"decks.careers.*.count=0", "decks.careers.actor.count=1", "decks.careers.chef.count=1"});
  game.hand(0, "careers", "actor");
  game.stack("actions", "fired");
  CHECK(game.turn({1}).empty());
  CHECK(game.held(0, "careers") == "chef ");
}

TEST_CASE("2013: a card with nobody or nothing to act on is still kept, and an empty deck does nothing") {
  for (const char* card : {"lawsuit-50k", "contest-50k", "fired"}) {
    Blank game = game_at({"1"});
    game.stack("actions", card);
    game.turn({1});
    CHECK(game.held(0, "actions") == std::string(card) + " ");
    CHECK(game[0].cash == 200'000);
  }
  Blank empty = game_at({"1"}, {"decks.actions.*.count=0"});
  empty.turn({1});
  CHECK(empty[0].cash == 200'000);
}

TEST_CASE("2013: a level contest is spun again, and the bank pays the higher") {
  Blank game = game_at({"1", "", "91"});
  game.stack("actions", "contest_per_spin-10k");
  CHECK(game.turn({1, 4, 4, 3, 9}, {1}) == "rival: seat 2, seat 3");
  CHECK(game.cash() == Amounts{200'000, 200'000, 290'000});
}

TEST_CASE("2013: the mover has two chances in spin to win, and a later retirement pays less") {
  for (const auto& [roll, winner] : {std::pair(1, 0), std::pair(2, 1), std::pair(3, 0)}) {
    Blank game = game_at({"4", ""});
    game.turn({1, roll});
    CHECK(game[winner].cash == 400'000);
    CHECK(game[1 - winner].cash == 200'000);
  }
  Blank game = game_at({"90", "91", "91", "1"});
  game.turn({1});
  CHECK(game[0].cash == 400'000);
}

}  // namespace lifesim::test::life_2013
