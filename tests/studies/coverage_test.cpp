// Error rates over many seeds.
#include "sim/analysis/balance/effects.h"
#include "sim/commands/advise/advise.h"
#include "sim/commands/audit/audit.h"
#include "sim/commands/check/check.h"
#include "sim/commands/compare/compare.h"
#include "sim/commands/replay/replay.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/commands/tournament/tournament.h"
#include "sim/commands/tune/tune.h"
#include "tests/studies/support.h"
#include "tests/support/error_rates.h"
#include "tests/support/sanitized.h"

namespace lifesim::studies_test {
namespace {

using test::most_errors;

const int kSeeds = test::error_rate_seeds();
const std::string kCases = LIFESIM_SOURCE_DIR "/tests/studies/cases/";

// How many seeds pass the test.
int count_seeds(const std::map<std::string, std::string>& words, const std::function<bool(Options&)>& test) {
  int passed = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    Options options = options_of(words);
    options.values["seed"] = {std::to_string(seed)};
    passed += test(options);
  }
  MESSAGE(passed, " of ", kSeeds);
  return passed;
}

void check_covers_95_percent(int covered) {
  CHECK(kSeeds - covered <= most_errors(75));
  CHECK(kSeeds - covered >= (kSeeds == 1000 ? 25 : 1));
}

// Career beats college only when both spin 1 of 32.
struct RareWin {
  static constexpr double kChance = 1.0 / 1024;
  const Json board = Json::parse(R"([
    {"id": "college", "kind": "start_college"}, {"id": "bill", "kind": "pay", "amount": 1000, "next": "end"},
    {"id": "career", "kind": "start_career"}, {"id": "prize", "kind": "collect", "amount": 1000}, {"id": "end", "kind": "retire"}])");
  input_test::Folder folder;
  const std::string file = folder.write("rare.json", lonely_game(32, 1500, board).dump());
};

// No game meets the value that is varied, so the true score is known whatever the optimiser picks.
int count_tunings(double score_over_target, int games, const std::string& status) {
  const WindfallRace race;
  return count_seeds({{"edition", race.file},
                      {"lineup", "career"},
                      {"vary", "rules.auto_insurance=100..101"},
                      {"metric", "players.0.score"},
                      {"target", std::to_string(race.career_score() / score_over_target)},
                      {"games", std::to_string(games)}},
                     [&](Options& options) { return results_of(tune_task(options))["status"] == status; });
}

bool declares_a_difference(Options& options) {
  const Json pairs = results_of(tournament_study(options))["pairs"];
  return std::any_of(pairs.begin(), pairs.end(), [](const Json& pair) { return pair["clear"] == true; });
}

}  // namespace

TEST_SUITE("error rates" * doctest::skip(test::kSanitized)) {
  TEST_CASE("intervals hold a share and a score") {
    const WindfallRace race;
    int scores_covered = 0;
    check_covers_95_percent(
        count_seeds({{"edition", race.file}, {"lineup", "college,career"}, {"games", "1000"}}, [&](Options& options) {
          const Json players = results_of(simulate_study(options))["players"];
          scores_covered += holds(players[1]["score"], race.career_score());
          return holds(players[0]["win_share"], race.college_share);
        }));
    MESSAGE(scores_covered, " scores");
    check_covers_95_percent(scores_covered);
  }

  TEST_CASE("intervals hold a paired difference") {
    const WindfallRace race;
    check_covers_95_percent(count_seeds(
        {{"edition", race.file}, {"a", "college"}, {"b", "career"}, {"against", "career"}, {"games", "1000"}},
        [&](Options& options) {
          return holds(results_of(compare_study(options))["difference"]["win_share"], race.college_share - 0.5);
        }));
  }

  TEST_CASE("intervals hold under a precision") {
    const WindfallRace race;
    check_covers_95_percent(count_seeds(
        {{"edition", race.file}, {"lineup", "college,career"}, {"precision", "1.5%"}}, [&](Options& options) {
          return holds(results_of(simulate_study(options))["players"][0]["win_share"], race.college_share);
        }));
    check_covers_95_percent(count_seeds(
        {{"edition", race.file}, {"a", "college"}, {"b", "career"}, {"against", "career"}, {"precision", "0.7%"}},
        [&](Options& options) {
          return holds(results_of(compare_study(options))["difference"]["win_share"], race.college_share - 0.5);
        }));
  }

  TEST_CASE("intervals hold a rare event") {
    const RareWin rare;
    for (const auto& [option, length] : {std::pair("games", "2000"), std::pair("precision", "0.0008")}) {
      CHECK(count_seeds({{"edition", rare.file}, {"lineup", "college,career"}, {option, length}}, [](Options& options) {
              return holds(results_of(simulate_study(options))["players"][1]["win_share"], RareWin::kChance);
            }) >= kSeeds - most_errors(75));
    }
  }

  TEST_CASE("intervals hold a rare paired difference") {
    const RareWin rare;  // under B's rules career never wins
    for (const auto& [option, length] : {std::pair("games", "8000"), std::pair("precision", "0.0008")}) {
      CHECK(count_seeds({{"edition", rare.file},
                         {"a", "career"},
                         {"against", "college"},
                         {"set-b", "rules.college_cash=9000"},
                         {option, length}},
                        [](Options& options) {
                          return holds(results_of(compare_study(options))["difference"]["win_share"], RareWin::kChance);
                        }) >= kSeeds - most_errors(75));
    }
  }

  TEST_CASE("a check seldom fails a true claim about a rare event") {
    const input_test::Folder folder;  // career wins 1 game in 26^3, which is 0.000057
    CHECK(count_seeds({}, [&](Options& options) {
            const Json check{{"simulate",
                              {{"edition", kCases + "rare-win.json"},
                               {"lineup", "college,career"},
                               {"seed", options.text("seed")},
                               {"games", 20'000}}},
                             {"metric", "players.1.win_share"},
                             {"within", {0, 0.00006}}};
            options.operands = {folder.write("check.json", Json{{"format", 1}, {"checks", {check}}}.dump())};
            return results_of(check_task(options))["status"] == "failed";
          }) <= most_errors(50));
  }

  // Each die gives other numbers in each game, and all are fair.
  TEST_CASE("a comparison of equals seldom says that anything moved") {
    const auto has_moved = [](const Json& entry) { return !entry["moved"].empty(); };
    for (const char* games : {"30", "1000"}) {
      const std::map<std::string, std::string> words{
          {"edition", kCases + "equal-dice.json"}, {"a", "standard:die=a"}, {"b", "standard:die=b"}, {"games", games}};
      CHECK(count_seeds(words, [&](Options& options) {
              options.values["metric"] = {"turns_per_player", "seats.*.win_share"};
              return has_moved(results_of(compare_study(options)));
            }) <= most_errors(70));
      CHECK(count_seeds(words, [&](Options& options) {
              options.values["b"] = {"standard:die=b", "standard:die=c", "standard:die=random"};
              const Json ranking = results_of(compare_study(options))["ranking"];
              return std::any_of(ranking.begin(), ranking.end(), has_moved);
            }) <= most_errors(70));
    }
  }

  TEST_CASE("advice seldom calls one of four equal options worse") {
    for (const char* games : {"30", "1000"}) {
      CHECK(count_seeds({{"lineup", "career,career"}, {"games", games}}, [](Options& options) {
              options.operands = {kCases + "equal-branches-position.json"};
              const Json all = results_of(advise_task(options))["options"];
              return std::any_of(all.begin(), all.end(),
                                 [](const Json& option) { return option["clearly_worse"] == true; });
            }) <= most_errors(60));
    }
  }

  TEST_CASE("advice seldom puts one of two equal players ahead") {
    const WindfallRace race;
    const std::string table = race.folder.write("table.json", R"({"format": 1, "to_move": 1, "players": [{}, {}]})");
    for (const char* games : {"30", "1000"}) {
      CHECK(count_seeds({{"edition", race.file}, {"lineup", "career,career"}, {"games", games}}, [&](Options& options) {
              options.operands = {table};
              return results_of(advise_task(options))["clear"] == true;
            }) <= most_errors(65));
    }
  }

  TEST_CASE("a replay seldom finds a turning point in a game that the last roll decides") {
    CHECK(count_seeds({{"edition", kCases + "last-roll.json"}, {"chances", ""}, {"precision", "10%"}},
                      [](Options& options) {
                        const Json results = results_of(replay_task(options));
                        const Json& points = results["turning_points"];
                        return !points.empty() && points.front()["turn"] != results["turns"];
                      }) <= most_errors(50));
  }

  TEST_CASE("tune seldom misjudges a value at the edge of its tolerance") {
    CHECK(count_tunings(1.00501, 3, "met") <= most_errors(50));
    CHECK(count_tunings(1.00501, 50, "met") <= most_errors(50));
    CHECK(count_tunings(1.00499, 50, "missed") <= most_errors(50));
  }

  TEST_CASE("a tournament of few games seldom declares a difference between equals") {
    for (const char* games : {"48", "180"}) {  // 8 and 30 at each table
      CHECK(count_seeds({{"strategies", "career,career,career,career"}, {"players", "2"}, {"games", games}},
                        declares_a_difference) <= most_errors(games == std::string("48") ? 50 : 70));
    }
  }

  TEST_CASE("a tournament of equals seldom declares a difference") {
    const WindfallRace race;
    CHECK(count_seeds({{"edition", race.file}, {"strategies", "career,career,career,career"}, {"games", "2400"}},
                      declares_a_difference) <= most_errors(70));
  }

  TEST_CASE("so does one whose entrants share seats at a table that favours the first") {
    CHECK(count_seeds({{"strategies", "career,career"}, {"players", "3,4"}, {"games", "240"}}, [](Options& options) {
            return results_of(tournament_study(options))["pairs"][0]["clear"] == true;
          }) <= most_errors(70));
  }

  TEST_CASE("a check whose true value is just outside its range seldom passes") {
    const WindfallRace race;
    CHECK(count_seeds({}, [&](Options& options) {
            const Json check{{"simulate",
                              {{"edition", "race.json"},
                               {"lineup", "college,career"},
                               {"seed", options.text("seed")},
                               {"games", 6000}}},
                             {"metric", "players.0.win_share"},
                             {"within", {race.college_share + 1e-6, 1}}};
            options.operands = {race.folder.write("check.json", Json{{"format", 1}, {"checks", {check}}}.dump())};
            return results_of(check_task(options))["status"] == "passed";
          }) <= most_errors(70));
  }

  // Judged alone, the seats get all of the 5% that they would share with an audit's other tests.
  TEST_CASE("an audit seldom claims an advantage between equal seats") {
    const WindfallRace race;
    Options six = options_of({{"edition", race.file}, {"lineup", "random"}});
    six.values["set"] = {"rules.max_players=6", "decks.career.*.count=6", "decks.salary.*.count=6",
                         "decks.house.*.count=6"};
    const MatchSetup equals = six.match();
    std::vector<Experiment> seats = plan_experiments(equals, equals.lineup.front()).experiments;
    std::erase_if(seats, [](const Experiment& experiment) { return experiment.topic != Topic::seats; });
    for (const std::uint64_t games : {24, 720}) {
      CHECK(count_seeds({}, [&](Options& options) {
              Runner runner({});
              std::vector<Effect> effects;
              for (Experiment& experiment : seats) {
                experiment.baseline.match.seed = options.seed();
                const Tally tally = runner.run_one(experiment.job(games));
                std::ranges::copy(effects_of(experiment, tally, tally), std::back_inserter(effects));
              }
              REQUIRE(effects.size() == 2 + 3 + 4 + 5 + 6);
              judge_together(effects);
              return std::ranges::any_of(effects, &Effect::clear);
            }) <= most_errors(70));
    }
  }

  TEST_CASE("an audit seldom finds a fault in a symmetric edition") {
    CHECK(
        count_seeds(
            {{"edition", kCases + "symmetric.json"}, {"games", "240"}, {"only", "seats,routes,forks,cards,decisions"}},
            [](Options& options) { return results_of(audit_task(options))["status"] == "faults"; }) <= most_errors(70));
  }

  // A shift changes which spins pay best, and so most games, but no chance of anything.
  TEST_CASE("an audit seldom claims a move from a baseline that plays alike") {
    const std::string file = kCases + "symmetric.json";
    CHECK(
        count_seeds(
            {{"edition", file}, {"baseline", file}, {"set", "board.hill.shift=2"}, {"games", "576"}, {"only", "forks"}},
            [](Options& options) {
              const Json figures = results_of(audit_task(options))["baseline"]["figures"];
              return figures.at(0)["clear"] == true;
            }) <= most_errors(70));
  }

  TEST_CASE("an audit seldom claims an advantage between identical routes") {
    const input_test::Folder folder;
    const std::string file = folder.write("twins.json", R"({"format": 1, "game": "spongebob",
      "rules": {"max_players": 2, "spinner": 3, "start_cash": 500, "ticket_price": 0, "tile_value": 100, "tile_supply": 9,
        "cards_offered": 1, "occupied": "bump", "shortfall": "excused", "retiree_spin": false},
      "board": [{"id": "a", "kind": "start_college"}, {"id": "a1", "kind": "career_choice"}, {"id": "a2", "kind": "life"},
        {"id": "a3", "kind": "pay_day", "next": "m1"},
        {"id": "b", "kind": "start_career"}, {"id": "b1", "kind": "career_choice"}, {"id": "b2", "kind": "life"},
        {"id": "b3", "kind": "pay_day"}, {"id": "m1", "kind": "life"}, {"id": "m2", "kind": "life"}, {"id": "end", "kind": "retire"}],
      "decks": {"career": [{"id": "cook", "salary": 100, "count": 2}], "pet": [{"id": "snail", "fee": 0, "count": 2}],
        "home": [{"id": "rock", "rent": 0, "value": 0, "count": 2}], "life": [{"id": "one", "tiles": 1}, {"id": "two", "tiles": 2}]}})");
    CHECK(count_seeds({{"edition", file}, {"games", "200"}}, [](Options& options) {
            const Json findings = results_of(audit_task(options))["findings"];
            const auto route = std::find_if(findings.begin(), findings.end(),
                                            [](const Json& finding) { return finding["topic"] == "route"; });
            REQUIRE(route != findings.end());
            return (*route)["clear"] == true;
          }) <= most_errors(70));
  }
}

}  // namespace lifesim::studies_test
