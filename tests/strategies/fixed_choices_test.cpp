// `college`, `career` and `random` against the tables in the rules.
#include <doctest/doctest.h>

#include "tests/strategies/choices.h"

namespace lifesim::test::fixed_choices {

template <class Choice>
int fixed(const Choice& choice) {
  CHECK(choice.by("college") == choice.by("career"));
  return choice.by("college");
}

TEST_CASE("fixed choices: the route goes by name, and a fork takes its first branch") {
  CHECK(SpongebobChoice("college", "{}").by("college") == 1);
  CHECK(SpongebobChoice("college", "{}").by("career") == 0);
  CHECK(ClassicChoice("college", "{}").by("college") == 1);
  CHECK(ClassicChoice("college", "{}").by("career") == 0);
  CHECK(fixed(SpongebobChoice("fork", R"({"space": "1", "cash": 0})", R"("steps_left": 1)")) == 0);
  CHECK(fixed(ClassicChoice("fork", worker("artist", 20, R"("space": "7", "cash": 0, "house": "hut")"),
                            R"("steps_left": 1)")) == 0);
}

TEST_CASE("fixed choices in SpongeBob: the highest salary and the lowest fee and rent, with ties to the first") {
  const auto pick = [](const char* decision, const std::string& player, const std::string& offer) {
    return fixed(SpongebobChoice(decision, R"({"cash": 0, )" + player + "}", R"("offer": [)" + offer + "]"));
  };
  CHECK(pick("career", R"("space": "3")", R"("cook", "guard")") == 1);
  CHECK(pick("career", R"("space": "3")", R"("guard", "clerk")") == 0);
  CHECK(pick("job_swap", R"("space": "4", "career": "guard")", R"("cook", "clerk")") == 0);
  CHECK(pick("job_swap", R"("space": "4", "career": "clerk")", R"("cook", "guard")") == 2);
  CHECK(pick("pet", R"("space": "6", "career": "cook")", R"("clam", "worm")") == 1);
  CHECK(pick("pet", R"("space": "6", "career": "cook")", R"("snail", "worm")") == 0);
  CHECK(pick("home", R"("space": "7", "career": "cook", "pet": "worm")", R"("ship", "cave")") == 1);
  CHECK(pick("home", R"("space": "7", "career": "cook", "pet": "worm")", R"("cave", "rock")") == 0);
}

TEST_CASE("fixed choices in SpongeBob: a ticket only when chance times prize exceeds the price") {
  const std::string player = R"({"space": "5", "cash": 100, "career": "cook"})";
  CHECK(fixed(SpongebobChoice("raffle", player, R"("ticket": "even")")) == 0);  // 200 / 2 is just the price
  CHECK(fixed(SpongebobChoice("raffle", player, R"("ticket": "ace")")) == 1);   // 601 / 6
}

TEST_CASE("fixed choices in classic: nothing optional, the first career and the highest salary") {
  const auto at = [](int space) { return worker("artist", 30, fmt::format(R"("space": "{}", "cash": 900)", space)); };
  for (const char* decision : {"auto_insurance", "stock", "night_school"})
    CHECK(fixed(ClassicChoice(decision, at(3))) == 0);
  CHECK(fixed(ClassicChoice("change_career", at(4))) == 0);
  CHECK(fixed(ClassicChoice("home_insurance", worker("artist", 30, R"("space": "8", "cash": 900, "house": "hut")"))) ==
        0);
  CHECK(fixed(ClassicChoice("career", R"({"space": "2", "cash": 0, "degree": true})",
                            R"("offer": ["artist", "doctor"])")) == 0);
  CHECK(fixed(ClassicChoice("salary", at(2), R"("offer": ["s20", "s40"])")) == 1);
  CHECK(fixed(ClassicChoice("job_swap", at(3), R"("offer": ["athlete", "doctor"], "salary_offer": ["s20", "s50"])")) ==
        2);
  CHECK(fixed(ClassicChoice("job_swap", at(3), R"("offer": ["doctor"], "salary_offer": ["s20"])")) == 0);
  const auto rival = [](const char* career, int salary) {
    return "," + worker(career, salary, R"("space": "3", "cash": 0)");
  };
  CHECK(fixed(ClassicChoice("trade_salary", at(5) + rival("athlete", 20))) == 0);
  CHECK(fixed(ClassicChoice("trade_salary", at(5) + rival("athlete", 40) + rival("officer", 50))) == 2);
}

TEST_CASE("fixed choices in classic: a tile is stolen from whoever has the most") {
  const auto victim = [](int own, int next, int last) {
    return fixed(ClassicChoice("steal_tile",
                               fmt::format(R"({{"space": "end", "cash": 0, "retired_to": "countryside", "tiles": {}}},
        {{"space": "1", "cash": 0, "tiles": {}}}, {{"space": "1", "cash": 0, "tiles": {}}})",
                                           own, next, last)));
  };
  CHECK(victim(0, 1, 2) == 1);
  CHECK(victim(1, 1, 1) == 0);
}

TEST_CASE("fixed choices in classic: the Estates unless a rival's cash less repayments is greater, wherever they are") {
  const auto estates = [](const std::string& rival) {
    return fixed(ClassicChoice("estates", R"({"space": "end", "cash": 50})" + rival));
  };
  CHECK(estates("") == 1);
  CHECK(estates(R"(, {"space": "1", "cash": 100, "loans": 2})") == 1);
  CHECK(estates(R"(, {"space": "1", "cash": 101, "loans": 2})") == 0);
  CHECK(estates(R"(, {"space": "end", "cash": 51, "retired_to": "countryside"})") == 0);
  CHECK(estates(", {}") == 0);  // the starting cash is 100
}

TEST_CASE("random picks evenly among the options, alone or within an expression") {
  // Two drives and three swaps, so the last option stands alone in its group of four.
  const TroubleChoice press("move", R"({"cars": ["2", "4"]}, {"cars": ["7", "start"]})",
                            R"("number": 1, "face": "switch")");
  constexpr int kGames = 500;
  std::array<int, 5> taken{};
  for (std::uint64_t game = 0; game < kGames; ++game) ++taken.at(press.by("random", game));
  for (const int count : taken) CHECK(std::abs(count - kGames / 5) < 4 * std::sqrt(kGames * 0.2 * 0.8));
  for (std::uint64_t game = 0; game < 30; ++game)
    CHECK(press.by("random:move=random * 2", game) == press.by("random", game));
}

TEST_CASE("a tie goes to the first option, however many there are") {
  const TroubleChoice press("move", R"({"cars": ["2", "4"]}, {"cars": ["7", "9"]})",
                            R"("number": 1, "face": "switch")");
  CHECK(press.by("random:move=cars_home") == 0);
  CHECK(press.by("random:move=move.swaps") == 2);
  CHECK(press.by("random:move=car.steps_home == 7") == 1);
}

}  // namespace lifesim::test::fixed_choices
