#include "tests/support/positions.h"

#include <set>

#include "sim/games/specs.h"
#include "tests/support/matches.h"
#include "tests/support/refusals.h"

namespace lifesim::test::positions {

struct Typed {
  std::string decision;
  std::string players;
  std::string table;
  std::string expected;  // the options, or the reason for a refusal
};

// A classic player with a job, and whatever else.
std::string artist(const std::string& more) {
  return R"({"cash": 50, "career": "artist", "salary": "s20", )" + more + "}";
}
const std::string kAthlete = R"(, {"space": "3", "cash": 0, "career": "athlete", "salary": "s40", "tiles": 3})";
const std::string kCars = R"({"cars": ["2", "9"], "pegs": [1, 3]}, {"cars": ["7", "start"]})";

std::vector<Outcome> play_on(const std::shared_ptr<const Edition>& edition,
                             const std::shared_ptr<const Situation>& start, int answer, std::size_t games) {
  MatchSetup setup = setup_of(*edition, start->common().players == 1 ? "expert" : "expert,expert", Seating::fixed);
  setup.start = start;
  setup.first_answer = answer;
  return outcomes_of(setup, games);
}

void check_every_decision(const std::string& game, const std::vector<Typed>& cases) {
  const auto edition = position_edition(game);
  std::set<std::string> decisions;
  for (const Typed& typed : cases) {
    INFO(typed.decision);
    decisions.insert(typed.decision);
    const auto situation = typed_position(edition, typed.decision, typed.players, typed.table);
    CHECK(options_in(*situation) == typed.expected);
    for (int option = 0; option < situation->common().question.options; ++option) {
      CHECK_NOTHROW(play_on(edition, situation, option, 5));
    }
  }
  CHECK(decisions.size() == edition->spec->decisions.size());
}

void check_impossible(const std::string& game, const std::vector<Typed>& cases) {
  const auto edition = position_edition(game);
  for (const Typed& typed : cases) {
    check_refused([&] { typed_position(edition, typed.decision, typed.players, typed.table); },
                  {"position.json", typed.expected});
  }
}

TEST_CASE("positions: every SpongeBob decision can be typed") {
  check_every_decision(
      "spongebob", {{"college", "{}, {}", "", "no, yes"},
                    {"fork", R"({"space": "1", "cash": 500})", R"("steps_left": 2)", "space 2, space 3"},
                    {"career", R"({"space": "3", "cash": 0, "degree": true})", R"("offer": ["doctor", "cook"])",
                     "doctor (salary 900), cook (salary 100)"},
                    {"job_swap", R"({"space": "4", "cash": 0, "career": "cook"})", R"("offer": ["guard"])",
                     "keep cook (salary 100), guard (salary 300)"},
                    {"raffle", R"({"space": "5", "cash": 100, "career": "cook", "tickets": ["even"]})",
                     R"("ticket": "ace")", "no, yes"},
                    {"pet", R"({"space": "6", "cash": 0, "career": "cook"})", R"("offer": ["worm", "clam"])",
                     "worm (fee 30), clam (fee 70)"},
                    {"home", R"({"space": "7", "cash": 0, "career": "cook", "pet": "worm"})", R"("offer": ["cave"])",
                     "cave (rent 40, value 200)"}});
}

TEST_CASE("positions: every classic decision can be typed") {
  check_every_decision(
      "classic",
      {{"college", R"({"space": "1", "cash": 100, "degree": true, "loans": 2}, {})", R"("to_move": 2)", "no, yes"},
       {"fork", artist(R"("space": "7", "house": "hut")"), R"("steps_left": 1)", "space 8, space 10"},
       {"career", R"({"space": "2", "cash": 0, "degree": true})", R"("offer": ["doctor", "artist"])", "doctor, artist"},
       {"salary", R"({"space": "2", "cash": 0, "career": "artist"})", R"("offer": ["s50", "s20"])",
        "salary 50, salary 20"},
       {"auto_insurance", artist(R"("space": "career")"), "", "no, yes"},
       {"home_insurance", artist(R"("space": "8", "house": "hut")"), "", "no, yes"},
       {"stock", artist(R"("space": "3")"), "", "no, yes"},
       {"night_school", artist(R"("space": "3")"), "", "no, yes"},
       {"job_swap", artist(R"("space": "3")"), R"("offer": ["doctor"], "salary_offer": ["s30", "s50"])",
        "keep artist with salary 20, doctor with salary 30, doctor with salary 50"},
       {"change_career", artist(R"("space": "4")"), "", "no, yes"},
       {"trade_salary", artist(R"("space": "5")") + kAthlete, "", "keep salary 20, seat 2's salary 40"},
       {"steal_tile", artist(R"("space": "7", "house": "hut")") + kAthlete, "", "from seat 2"},
       {"estates", R"({"space": "end", "cash": -5})", "", "no (Countryside Acres), yes (Millionaire Estates)"}});
}

TEST_CASE("positions: every Trouble decision can be typed") {
  check_every_decision("trouble", {{"move", kCars, R"("number": 3, "face": "arrow")", "car 1 to 5, car 2 home"},
                                   {"speedway", kCars, R"("car": 1)", "no, yes"},
                                   {"speedway_exit", kCars, R"("car": 1)", "space 2, space 7"},
                                   {"add_peg", kCars, R"("amount": 2, "car": 1)", "car 1, car 2"},
                                   {"remove_peg", kCars, R"("car": 1, "in_speedway": true)", "car 1, car 2"},
                                   {"send_back", kCars, "", "seat 2's car 1"}});
}

TEST_CASE("positions: all that is typed counts towards the score") {
  const auto spongebob = position_edition("spongebob");
  const auto raffle = typed_position(spongebob, "raffle", R"({"space": "5", "cash": 100, "career": "cook"},
      {"space": "end", "cash": 7, "career": "clerk", "pet": "worm", "home": "ship", "tiles": 4, "tickets": ["even"]})",
                                     R"("ticket": "ace")");
  CHECK(play_on(spongebob, raffle, 0, 1).front().scores[1] == 7 + 1000 + 4 * 10 + 200);

  const auto classic = position_edition("classic");
  const auto estates = typed_position(classic, "estates", R"({"space": "end", "cash": -5},
      {"space": "end", "cash": 9, "tiles": 3, "retired_to": "countryside"})");
  CHECK(play_on(classic, estates, 0, 1).front().scores == BySeat<Money>{-5, 9 + 7000});
}

TEST_CASE("positions: impossible SpongeBob positions are refused with the reason") {
  const std::string at_raffle = R"({"space": "5", "cash": 100, "career": "cook"})";
  const std::string ace = R"("ticket": "ace")";
  check_impossible(
      "spongebob",
      {{"rafle", at_raffle, ace, "Did you mean 'raffle'?"},
       {"raffle", "{}, {}, {}, {}", ace, "limit of 3"},
       {"raffle", "{}", ace, "players[0].space"},
       {"raffle", R"({"space": "55", "cash": 100})", ace, "no space has the id '55'"},
       {"raffle", R"({"space": "5", "career": "cook"})", ace, "players[0].cash"},
       {"raffle", R"({"space": "5", "cash": 99, "career": "cook"})", ace, "cannot afford"},
       {"raffle", R"({"space": "5", "cash": 100})", ace, "has passed 'career_choice'"},
       {"raffle", R"({"space": "5", "cash": 100, "career": "doctor"})", ace, "needs a degree"},
       {"raffle", R"({"space": "5", "cash": 100, "career": "cook", "home": "cave"})", ace, "not come to 'pick_home'"},
       {"raffle", R"({"space": "5", "cash": 100, "career": "cook", "tiles": 51})", ace, "more than the 50 tiles"},
       {"raffle", R"({"space": "5", "cash": 100, "career": "cook", "tickets": ["ace"]})", ace,
        "no ticket 'ace' is left"},
       {"raffle", at_raffle, "", "no ticket is named"},
       {"raffle", at_raffle + R"(, {"space": "5", "cash": 0, "career": "clerk"})", ace, "share a space"},
       {"raffle", at_raffle + R"(, {"space": "4", "cash": 0, "career": "cook"})", ace, "already held"},
       {"raffle", at_raffle + R"(, {"space": "3", "cash": 0})", ace, "nobody waits on a start or a stop"},
       {"raffle", at_raffle + R"(, {"space": "2", "cash": -1})", ace, "no debt"},
       {"raffle", at_raffle + R"(, {"tiles": 1})", ace, "has not started"},
       {"college", R"({}, {"space": "2", "cash": 0})", "", "the player before has not started"},
       {"college", at_raffle, "", "before the player has a 'space'"},
       {"pet", at_raffle, R"("offer": ["worm"])", "a space of kind 'adopt_pet'"},
       {"pet", R"({"space": "6", "cash": 0, "career": "cook"})", R"("offer": ["worm", "clam", "snail"])",
        "3 cards are on offer"},
       {"pet", R"({"space": "6", "cash": 0, "career": "cook"})", R"("offer": ["worm", "worm"])",
        "already held or on offer"},
       {"fork", at_raffle, R"("steps_left": 1)", "several 'next' entries"},
       {"fork", R"({"space": "1", "cash": 0})", R"("steps_left": 7)", "from 1 to 6"}});
}

TEST_CASE("positions: impossible classic positions are refused with the reason") {
  check_impossible("classic", {{"stock", R"({"space": "3", "cash": 0})", "", "has begun work"},
                               {"stock", R"({"space": "3", "cash": 0, "career": "artist"})", "", "come together"},
                               {"stock", artist(R"("space": "8")"), "", "has passed 'buy_house'"},
                               {"stock", artist(R"("space": "3", "stocks": [1])"), "", "has a stock"},
                               {"stock", artist(R"("space": "3", "stocks": [4])"), "", "stock 4 is not free"},
                               {"stock", artist(R"("space": "3", "misses_turn": true)"), "", "no turn to take"},
                               {"stock", artist(R"("space": "2")"), "", "no turn begins on a stop"},
                               {"stock", artist(R"("space": "3", "tiles": 4)"), "", "more than the 3 tiles"},
                               {"stock", artist(R"("space": "3", "home_insured": true)"), "", "no house to insure"},
                               {"stock", artist(R"("space": "3")") + R"(, {"space": "end", "cash": 0})", "",
                                "players[1].retired_to"},
                               {"stock", R"({"space": "1", "cash": -1})", "", "borrows instead"},
                               {"estates", R"({"space": "end", "cash": 0, "loans": 1})", "", "repaid on retiring"},
                               {"home_insurance", artist(R"("space": "3")"), "", "no uninsured house"},
                               {"trade_salary", artist(R"("space": "5")"), "", "no working rival"},
                               {"steal_tile", artist(R"("space": "7", "house": "hut")"), "", "needs an empty pile"}});
}

TEST_CASE("positions: impossible Trouble positions are refused with the reason") {
  const std::string press = R"("number": 3, "face": "u_turn")";
  check_impossible("trouble", {{"move", R"({"cars": ["2"]})", press, "a player has 2 cars"},
                               {"move", R"({"cars": ["2", "2"]})", press, "two cars stand on '2'"},
                               {"move", R"({"cars": ["2", "hone"]})", press, "Did you mean 'home'?"},
                               {"move", R"({"cars": ["home", "home"]})", press, "the game is over"},
                               {"move", R"({"cars": ["start", "home"]})", press, "no option here"},
                               {"move", kCars, R"("number": 7, "face": "arrow")", "from 1 to 6"},
                               {"move", kCars, R"("number": 1)", "a face of this edition's die"},
                               {"speedway", kCars, R"("car": 2)", "on a speedway space"},
                               {"add_peg", R"({"cars": ["2", "start"]})", R"("car": 2)", "not on the track"},
                               {"remove_peg", R"({"cars": ["2", "3"]})", "", "no option here"}});
}

TEST_CASE("positions: each example in the docs is a possible position") {
  std::set<const GameSpec*> games;
  for (const std::string& block : json_blocks(source_text("docs/positions.md"))) {
    const Json file = Json::parse(block);
    const auto edition = std::make_shared<Edition>(load_edition(edition_of_position(file, "docs")));
    const int options = read_position(file, "docs", edition)->common().question.options;
    CHECK((options > 1) == file.contains("decision"));
    games.insert(edition->spec);
  }
  CHECK(games.size() == game_specs().size());
}

}  // namespace lifesim::test::positions
