// Each fact against its value worked out by hand, on the boards of tests/support/positions.h.
#include <doctest/doctest.h>

#include <fmt/ranges.h>

#include "sim/games/game_entry.h"
#include "sim/games/specs.h"
#include "tests/strategies/choices.h"
#include "tests/support/matches.h"

namespace lifesim::test::facts {

// One value stands for every option.
using Expected = std::vector<std::pair<std::string, std::vector<double>>>;

template <class Choice>
void check_facts(const Choice& choice, const Expected& expected) {
  for (const auto& fact : expected) {
    const std::vector<double> found = choice.values(fact.first);
    const bool each = fact.second.size() > 1;
    CHECK_MESSAGE(found == (each ? fact.second : std::vector(found.size(), fact.second.front())),
                  fmt::format("{} is {}", fact.first, fmt::join(found, ", ")));
  }
}

TEST_CASE("facts of SpongeBob") {
  const std::string rivals =
      R"(, {"space": "8", "cash": 50, "career": "doctor", "degree": true, "pet": "worm", "home": "rock"},
      {"space": "end", "cash": 700, "career": "guard", "pet": "clam", "home": "cave"})";
  check_facts(SpongebobChoice(
                  "raffle", R"({"space": "5", "cash": 120, "career": "cook", "tiles": 4, "tickets": ["ace"]})" + rivals,
                  R"("ticket": "even")"),
              {{"cash", {120}},
               {"tiles", {4}},
               {"degree", {0}},
               {"prizes", {601}},
               {"salary", {100}},
               {"rent", {0}},
               {"worth", {761}},
               {"outlook", {861}},
               {"rank", {2}},
               {"best_rival.worth", {900}},
               {"best_rival.outlook", {1250}},
               {"rivals_working", {1}},
               {"college_rivals", {1}},
               {"players", {3}},
               {"seat", {1}},
               {"spinner", {6}},
               {"spaces_ahead", {7}},
               {"pay_days_ahead", {1}},
               {"rents_ahead", {2}},
               {"expenses_ahead", {1}},
               {"best_open_salary", {300}},
               {"ticket.price", {100}},
               {"ticket.prize", {200}},
               {"ticket.chance", {0.5}},
               {"ticket.expected", {100}}});
  check_facts(SpongebobChoice("fork", R"({"space": "1", "cash": 0})", R"("steps_left": 4)"),
              {{"steps_left", {4}},
               {"spaces_ahead", {10.5}},
               {"row", {3}},
               {"branch.row", {4, 5}},
               {"branch.spaces", {11, 10}},
               {"branch.pay_days", {1}},
               {"branch.life_spaces", {1, 0}},
               {"branch.expenses", {1}},
               {"branch.rents", {2}}});
  check_facts(
      SpongebobChoice("job_swap", R"({"space": "4", "cash": 0, "career": "clerk"})", R"("offer": ["guard", "cook"])"),
      {{"keep", {1, 0, 0}}, {"card.salary", {200, 300, 100}}});
  check_facts(SpongebobChoice("home", R"({"space": "7", "cash": 0, "career": "cook", "pet": "worm"})",
                              R"("offer": ["cave", "ship"])"),
              {{"card.rent", {40, 80}}, {"card.value", {200, 1000}}});
}

TEST_CASE("facts of classic") {
  const std::string rivals = "," + worker("athlete", 50, R"("space": "3", "cash": 10, "tiles": 1)") +
                             R"(, {"space": "end", "cash": 40, "retired_to": "estates"})";
  check_facts(
      ClassicChoice(
          "trade_salary",
          worker("artist", 20,
                 R"("space": "5", "cash": 90, "loans": 2, "children": 3, "stocks": [1, 3], "auto_insured": true)") +
              rivals),
      {{"salary", {20}},
       {"mean_salary", {35}},
       {"loans", {2}},
       {"net_cash", {40}},
       {"children", {3}},
       {"stocks", {2}},
       {"auto_insured", {1}},
       {"home_insured", {0}},
       {"pile", {2}},
       {"mean_tile", {2333}},
       {"worth", {40}},
       {"outlook", {60}},
       {"best_rival.net_cash", {40}},
       {"best_rival.salary", {50}},
       {"best_rival.cash_outlook", {60}},
       {"rival_spaces_ahead", {8}},
       {"trades_ahead", {0}},
       {"auto_losses_ahead", {6}},
       {"home_losses_ahead", {33}},
       {"card.salary", {20, 50}},
       {"card.tax", {2, 5}},
       {"keep", {1, 0}},
       {"rival.tiles", {0, 1}},
       {"rival.outlook", {60, 2393}},
       {"rival.cash_outlook", {60, 60}},
       {"second_rival.outlook", {40}},
       {"robbable_rivals", {1}},
       {"rival.trades_ahead", {0, 1}},
       {"cash_outlook", {60}},
       {"rival.pay_days_ahead", {1}}});
  const std::string housed = worker("artist", 20, R"("space": "7", "cash": 0, "house": "villa")");
  check_facts(ClassicChoice("fork", housed, R"("steps_left": 2)"), {{"branch.money", {48, 0}},
                                                                    {"branch.tiles", {0}},
                                                                    {"branch.trades", {0}},
                                                                    {"landing.money", {-12, 0}},
                                                                    {"landing.tiles", {0}},
                                                                    {"landing.trades", {0}},
                                                                    {"landing.stock", {0}}});
  check_facts(ClassicChoice("home_insurance", housed), {{"price", {40}}});
  check_facts(ClassicChoice("auto_insurance", housed), {{"price", {10}}});
  check_facts(ClassicChoice("stock", housed), {{"price", {50}}, {"dividend", {7}}});
  check_facts(ClassicChoice("night_school", worker("doctor", 20, R"("space": "3", "cash": 0, "degree": true)")),
              {{"price", {10}}, {"fees_ahead", {6}}, {"trades_ahead", {1}}});
  check_facts(
      ClassicChoice("career", R"({"space": "2", "cash": 0, "degree": true})", R"("offer": ["artist", "doctor"])"),
      {{"card.fees_ahead", {0, 6}}});
  check_facts(ClassicChoice("estates", R"({"space": "end", "cash": 0})" + rivals), {{"best_resident.cash", {40}}});
}

// The small die's presses in a thousand that land on a space from space 7, where the rival's only car stands.
double danger_on(int space) {
  int presses = 0;
  for (int number = 1; number <= 6; ++number) {
    for (const int steps : {number, 2 * number, -number, number}) presses += (7 + steps + 20) % 10 == space % 10;
  }
  return std::floor(presses * 1000.0 / 24);
}

TEST_CASE("facts of Trouble") {
  // The options: car 1 from 2 to 7, capturing; car 2 from 9 to 4; car 2 home; then the swaps 2-9, 2-7 and 9-7.
  const std::string cars = R"({"cars": ["2", "9"], "pegs": [1, 3]}, {"cars": ["7", "home"], "pegs": [4, 3]})";
  const double at_2 = danger_on(2);
  const double at_4 = danger_on(4);
  const double at_7 = danger_on(7);
  const double at_9 = danger_on(9);
  check_facts(TroubleChoice("move", cars, R"("number": 5, "face": "switch")"),
              {{"players", {2}},
               {"spaces", {10}},
               {"pegs_needed", {3}},
               {"cars_home", {0}},
               {"cars_on_track", {2}},
               {"cars_ready", {1}},
               {"pegs_lacking", {2}},
               {"best_rival.cars_home", {1}},
               {"car.pegs", {1, 3, 3, 1, 1, 3}},
               {"car.steps_home", {9, 2, 2, 9, 9, 2}},
               {"car.danger", {at_2, at_9, at_9, at_2, at_2, at_9}},
               {"move.goes_home", {0, 0, 1, 0, 0, 0}},
               {"move.swaps", {0, 0, 0, 1, 1, 1}},
               {"move.leaves_start", {0}},
               {"move.pegs", {1, 1, 0, 0, 0, 0}},
               {"move.to_card", {0, 1, 0, 0, 0, 0}},
               {"move.to_speedway", {1, 0, 0, 0, 0, 0}},
               {"move.captures", {1, 0, 0, 0, 0, 0}},
               {"move.captured_pegs", {4, 0, 0, 0, 0, 0}},
               {"move.steps_home", {4, 7, 0, 2, 4, 4}},
               {"move.ready_gain", {0, -5, 2, -7, 0, -2}},
               {"move.other_gain", {5, 0, 0, 7, 5, 0}},
               {"move.rivals_gain", {-2, 0, 0, 0, 5, 2}},
               {"move.last_car_gain", {-2, 0, 0, 0, 5, 2}},
               {"move.danger", {at_7 - at_2, at_4 - at_9, -at_9, 0, at_7 - at_2, at_7 - at_9}},
               {"move.ready_danger", {0, at_4 - at_9, -at_9, at_2 - at_9, 0, at_7 - at_9}}});
  check_facts(TroubleChoice("move", R"({"cars": ["start", "home"]})", R"("number": 2, "face": "arrow")"),
              {{"move.leaves_start", {1}},
               {"car.steps_home", {11}},
               {"move.other_gain", {2}},
               {"cars_home", {1}},
               {"cars_ready", {0}},
               {"car.danger", {0}}});
  check_facts(TroubleChoice("speedway_exit", cars, R"("car": 1)"),
              {{"move.captures", {0, 1}}, {"move.other_gain", {0, 5}}});
  check_facts(TroubleChoice("speedway_exit", R"({"cars": ["2", "9"]}, {"cars": ["7", "start"], "pegs": [3, 0]})",
                            R"("car": 1)"),
              {{"move.rivals_gain", {0, -2}}, {"move.last_car_gain", {0}}});
  check_facts(TroubleChoice("send_back", cars), {{"car.pegs", {4}}, {"car.steps_home", {9}}, {"owner.cars_home", {1}}});
}

TEST_CASE("danger reaches across the stretches of a long loop, and a car at start cannot come backwards") {
  const auto edition =
      std::make_shared<Edition>(small_edition("trouble", repeated("entry " + repeated("plain", 39), 2)));
  // From 30, space 33 takes a 3 with the arrow or switch. From start, space 44 takes those with a 4, or a doubled 2.
  check_facts(TroubleChoice("add_peg", R"({"cars": ["33", "44"]}, {"cars": ["30", "start"]})", "", edition),
              {{"car.danger", {83, 125}}});
  check_facts(TroubleChoice("add_peg", R"({"cars": ["78", "39"]}, {"cars": ["1", "start"]})", "", edition),
              {{"car.danger", {41, 0}}});
}

TEST_CASE("the docs name every fact, and each game's page every rule, kind, deck and decision") {
  const std::string strategies = source_text("docs/strategies.md");
  for (const GameSpec* spec : game_specs()) {
    if (spec->needs_own_rules) continue;
    const Edition edition = load_edition(std::string(spec->name));
    for (const std::string& name : names_of(game_of(edition).facts(edition))) {
      CHECK_MESSAGE(strategies.find("`" + name + "`") != std::string::npos, name);
    }
    for (const std::string& name : built_in_strategies(*spec)) {
      CHECK_MESSAGE(strategies.find("`" + name + "`") != std::string::npos, name);
    }
    const std::string page = source_text(fmt::format("docs/games/{}.md", spec->name));
    for (const auto& names :
         {names_of(spec->rules), names_of(spec->kinds), names_of(spec->decks), names_of(spec->decisions)}) {
      for (const std::string& name : names) CHECK_MESSAGE(page.find("`" + name + "`") != std::string::npos, name);
    }
  }
}

}  // namespace lifesim::test::facts
