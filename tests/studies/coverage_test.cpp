// Error rates over a thousand seeds.
#include "sim/commands/audit/audit.h"
#include "sim/commands/check/check.h"
#include "sim/commands/compare/compare.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/commands/tournament/tournament.h"
#include "tests/studies/support.h"
#include "tests/support/sanitized.h"

namespace lifesim::studies_test {
namespace {

constexpr int kSeeds = 1000;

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
  CHECK(covered >= 925);
  CHECK(covered <= 975);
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
    // Career wins only when both spin 1 of 32.
    const Json board = Json::parse(R"([
      {"id": "college", "kind": "start_college"}, {"id": "bill", "kind": "pay", "amount": 1000, "next": "end"},
      {"id": "career", "kind": "start_career"}, {"id": "prize", "kind": "collect", "amount": 1000}, {"id": "end", "kind": "retire"}])");
    const input_test::Folder folder;
    const std::string file = folder.write("rare.json", lonely_game(32, 1500, board).dump());
    CHECK(count_seeds({{"edition", file}, {"lineup", "college,career"}, {"games", "2000"}}, [](Options& options) {
            return holds(results_of(simulate_study(options))["players"][1]["win_share"], 1.0 / 1024);
          }) >= 925);
  }

  TEST_CASE("a tournament of equals seldom declares a difference") {
    const WindfallRace race;
    CHECK(count_seeds({{"edition", race.file}, {"strategies", "career,career,career,career"}, {"games", "2400"}},
                      [](Options& options) {
                        const Json pairs = results_of(tournament_study(options))["pairs"];
                        return std::any_of(pairs.begin(), pairs.end(),
                                           [](const Json& pair) { return pair["clear"] == true; });
                      }) <= 70);
  }

  TEST_CASE("so does one whose entrants share seats at a table that favours the first") {
    CHECK(count_seeds({{"strategies", "career,career"}, {"players", "3,4"}, {"games", "240"}}, [](Options& options) {
            return results_of(tournament_study(options))["pairs"][0]["clear"] == true;
          }) <= 70);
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
            options.words = {race.folder.write("check.json", Json{{"format", 1}, {"checks", {check}}}.dump())};
            return results_of(check_task(options))["status"] == "passed";
          }) <= 70);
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
          }) <= 70);
  }
}

}  // namespace lifesim::studies_test
