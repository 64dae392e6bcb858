#include "sim/analysis/experiments/plausible_board.h"
#include "sim/commands/advise/advise.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/commands/sweep/crossings.h"
#include "sim/commands/sweep/sweep.h"
#include "sim/commands/tournament/tournament.h"
#include "sim/commands/tournament/tournament_plan.h"
#include "sim/commands/tune/tune.h"
#include "tests/studies/support.h"

namespace lifesim::studies_test {

TEST_CASE("advise finds the better route, and its intervals hold the exact chances") {
  const WindfallRace race;
  Options options = options_of({{"edition", race.file}, {"lineup", "career,career"}, {"game", "0"}, {"decision", "0"}});
  const Json advice = results_of(advise_task(options));
  CHECK(advice["decision"] == "college");
  CHECK(advice["best"] == 1);
  CHECK(advice["clear"] == true);
  CHECK(holds(advice["options"][0]["win_share"], 0.5));
  CHECK(holds(advice["options"][1]["win_share"], race.college_share));
  for (const Json& option : advice["options"]) CHECK(reach_of(estimate_from(option["win_share"])) <= 0.005);
}

TEST_CASE("advise takes the gamble at a fork when only that can win") {
  // One step is left. The rival has retired 250 ahead; the sure 200 loses, and 100 times a spin of 4 wins on 3 and 4.
  const Json board = Json::parse(R"([
    {"id": "college", "kind": "start_college", "next": "fork"}, {"id": "career", "kind": "start_career"},
    {"id": "fork", "kind": "plain", "next": ["sure", "gamble"]},
    {"id": "sure", "kind": "collect", "amount": 200, "next": "end"},
    {"id": "gamble", "kind": "collect_per_spin", "amount": 100}, {"id": "end", "kind": "retire"}])");
  const input_test::Folder folder;
  folder.write("fork.json", lonely_game(4, 0, board).dump());
  Options options{.operands = {folder.write("position.json",
                                            R"({"format": 1, "edition": "fork.json", "to_move": 1, "decision": "fork",
    "steps_left": 1, "players": [{"space": "fork", "cash": 1000}, {"space": "end", "cash": 1250, "retired_to": "estates"}]})")}};
  const Json advice = results_of(advise_task(options));
  CHECK(advice["best"] == 1);
  CHECK(advice["clear"] == true);
  CHECK(advice["options"][0]["win_share"]["value"] == 0);
  CHECK(holds(advice["options"][1]["win_share"], 0.5));
  CHECK(holds(advice["options"][0]["against_best"], -0.5));
}

TEST_CASE("advise calls neither of two equal options clearly best") {
  const WindfallRace race;
  Options options =
      options_of({{"edition", race.file}, {"set", "rules.college_cash=0"}, {"decision", "0"}, {"games", "2000"}});
  CHECK(results_of(advise_task(options))["clear"] == false);
}

TEST_CASE("a tournament's shares and head-to-head match the exact race") {
  const WindfallRace race;
  Options options = options_of({{"edition", race.file}, {"strategies", "career,college"}, {"games", "20001"}});
  const Json results = results_of(tournament_study(options));
  CHECK(results["games"] == 20001);
  CHECK(results["ranking"][0]["strategy"] == "college");
  CHECK(results["ranking"][0]["worst_rank"] == 1);
  CHECK(results["ranking"][1]["best_rank"] == 2);
  CHECK(holds(results["ranking"][0]["win_share"], race.college_share));
  CHECK(holds(results["head_to_head"][1][0], 1 - race.college_share));
  // With two players the difference is twice one share less 1, so its error is twice the share's.
  const double ratio =
      results["pairs"][0]["difference"]["se"].get<double>() / results["ranking"][0]["win_share"]["se"].get<double>();
  CHECK(std::abs(ratio - 2) < 1e-9);
}

TEST_CASE("a tournament seats every choice of entrants in whole rounds of seat orders") {
  const std::vector<TournamentMatch> plan = plan_tournament(3, {2, 3, 4}, 1001);
  REQUIRE(plan.size() == 3 + 1 + 3);
  CHECK(plan[0].entrants == std::vector{0, 0, 1, 2});
  CHECK(plan[3].entrants == std::vector{0, 1, 2});
  std::uint64_t games = 0;
  for (const TournamentMatch& match : plan) {
    CHECK(match.first_game == games);
    games += match.games;
    const std::array<std::uint64_t, 5> orders{0, 0, 2, 6, 24};
    if (&match != &plan.back()) CHECK(match.games % orders.at(match.entrants.size()) == 0);
  }
  CHECK(games == 1001);
  input_test::check_says(input_test::refusal([] { plan_tournament(3, {2, 3, 4}, 83); }), {"at least 84"});
}

TEST_CASE("a crossing lies where the lines meet the level") {
  const auto point = [](double x, double y) { return CurvePoint{x, {y, 0.5, y - 1, y + 1}}; };
  const std::vector<Crossing> one = crossings_of({point(10, 20), point(0, 0)}, 5);
  REQUIRE(one.size() == 1);
  CHECK(one[0].rising);
  CHECK(one[0].at.value == 2.5);
  CHECK(one[0].at.low == 2);
  CHECK(one[0].at.high == 3);
  CHECK(
      crossings_of({point(0, 9), point(1, 5.1), point(2, 4.9), point(3, 5.1), point(4, 4.9), point(5, 0)}, 5).size() ==
      1);
  CHECK(crossings_of({point(0, 9), point(1, 4.9), point(2, 9)}, 5).empty());
  CHECK(crossings_of({point(0, 5.1), point(1, 4.9)}, 5).empty());
  CHECK(crossings_of({point(0, 9), point(1, 0), point(2, 9)}, 5).size() == 2);
  CHECK(!crossings_of({point(0, 9), point(1, 4.9)}, 5).at(0).at.low);
}

TEST_CASE("a sweep finds where a score passes a level") {
  const WindfallRace race;
  Options options = options_of({{"edition", race.file},
                                {"lineup", "college"},
                                {"vary", "rules.college_cash=0..1000:250"},
                                {"metric", "players.0.score"},
                                {"level", "11000"},
                                {"games", "5000"}});
  const Json results = results_of(sweep_study(options));
  REQUIRE(results["points"].size() == 5);
  REQUIRE(results["crossings"].size() == 1);
  CHECK(holds(results["crossings"][0]["at"], 11'000 - race.career_score()));
  // On common games the points differ by the change alone.
  CHECK(std::abs(results["points"][1]["metric"]["value"].get<double>() -
                 results["points"][0]["metric"]["value"].get<double>() - 250) < 1e-6);
}

TEST_CASE("tune meets a target whose answer is known") {
  const WindfallRace race;
  Options options = options_of({{"edition", race.file},
                                {"lineup", "college"},
                                {"vary", "rules.college_cash=0..1000"},
                                {"metric", "players.0.score"},
                                {"target", "11000"},
                                {"games", "2000"}});
  const Json results = results_of(tune_task(options));
  CHECK(std::abs(results["file"]["rules"]["college_cash"].get<double>() - (11'000 - race.career_score())) < 20);
}

TEST_CASE("tune finds the better route, and no gain in a parameter without effect") {
  const WindfallRace race;
  const auto tuned = [&](const std::string& rule) {
    const Json strategy{{"format", 1},
                        {"game", "classic"},
                        {"parameters", {{"p", {{"value", 0.4}, {"min", 0}, {"max", 1}}}}},
                        {"decide", {{"college", rule}}}};
    Options options = options_of({{"edition", race.file},
                                  {"strategy", race.folder.write("s.json", strategy.dump())},
                                  {"against", "career"},
                                  {"games", "2000"}});
    return results_of(tune_task(options));
  };
  const Json useful = tuned("p > 0.5");
  CHECK(useful["gained"] == true);
  CHECK(useful["file"]["parameters"]["p"]["value"] > 0.5);
  CHECK(holds(useful["gain"], race.college_share - 0.5));
  const Json useless = tuned("p > 2");
  CHECK(useless["gained"] == false);
  CHECK(useless["gain"]["value"] == 0);
  CHECK(useless["file"]["parameters"]["p"]["value"] == 0.4);
}

TEST_CASE("a plausible board keeps its stops, forks and spaces, and jitters within bounds") {
  for (const char* name : {"spongebob", "classic", "trouble"}) {
    const Edition edition = load_edition(name);
    const EditionPtr board = plausible_board(edition, 1, 1, 0.2);
    CHECK(board->hash == plausible_board(edition, 1, 1, 0.2)->hash);
    CHECK(board->hash != plausible_board(edition, 1, 2, 0.2)->hash);
    CHECK(edition_from_json(edition_to_json(*board), name).hash == board->hash);
    std::map<std::string, int> kinds;
    for (std::size_t row = 0; row < edition.data.board.size(); ++row) {
      const Record& before = edition.data.board[row];
      const Record& after = board->data.board[row];
      CHECK(before.id() == after.id());
      CHECK(before.texts("next") == after.texts("next"));
      if (edition.spec->kinds[index_by_name(edition.spec->kinds, before.text("kind"))].landmark)
        CHECK(before.text("kind") == after.text("kind"));
      ++kinds[before.text("kind")];
      --kinds[after.text("kind")];
    }
    for (const auto& kind : kinds) CHECK(kind.second == 0);
    for (std::size_t row = 0; row < edition.data.deck("salary").size(); ++row) {
      const Money before = edition.data.deck("salary")[row].number("salary");
      CHECK(std::abs(board->data.deck("salary")[row].number("salary") - before) <= before / 5);
    }
  }
}

}  // namespace lifesim::studies_test
