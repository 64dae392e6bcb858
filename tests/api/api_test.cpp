#include <doctest/doctest.h>
#include <lifesim/lifesim.h>

namespace {

int best_paid(const lifesim::Choice& choice) {
  int best = 0;
  for (int option = 1; option < choice.options(); ++option) {
    if (choice.fact("card.salary", option) > choice.fact("card.salary", best)) best = option;
  }
  return best;
}

lifesim::Result play_against_career(const lifesim::Contestant& contestant) {
  return lifesim::simulate({.lineup = {contestant, {"career"}}, .games = 2000});
}

}  // namespace

TEST_CASE("a C++ rule plays the same games as the rule that it copies") {
  const double copied = play_against_career({"college:career=random", "copy", {{"career", {"card.salary"}, best_paid}}})
                            .at("players.0.score")
                            .value;
  CHECK(copied == play_against_career({"college"}).at("players.0.score").value);
  CHECK(copied > play_against_career({"college:career=random"}).at("players.0.score").high);
}

TEST_CASE("the library refuses bad input with its own error") {
  const auto nine = [](const lifesim::Choice& /*choice*/) { return 9; };
  CHECK_THROWS_AS(play_against_career({"colege"}), lifesim::Error);
  CHECK_THROWS_AS(play_against_career({"college", "", {{"rafle", {}, nine}}}), lifesim::Error);
  CHECK_THROWS_AS(play_against_career({"college", "", {{"raffle", {}, nine}}}), lifesim::Error);
  CHECK_THROWS_AS(play_against_career({"college", "", {{"raffle", {"deck.order"}, best_paid}}}), lifesim::Error);
  CHECK_THROWS_AS(play_against_career({"college", "", {{"career", {}, best_paid}}}), lifesim::Error);
  CHECK_THROWS_AS(play_against_career({"college"}).at("players.2.score"), lifesim::Error);
  CHECK_THROWS_AS(lifesim::simulate({.games = 0}), lifesim::Error);
}
