#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "sim/commands/simulate/simulate.h"
#include "sim/run/runner.h"
#include "tests/lanes/ledgers.h"
#include "tests/lanes/random_matches.h"
#include "tests/own/support.h"

namespace lifesim::test {

TEST_CASE("lanes keep the same ledger as the scalar engine, over random matches") {
  for (const std::string game : {"spongebob", "classic", "trouble"}) {
    int played = 0;
    int refused = 0;
    CHECK(rc::check("the lanes keep the scalar engine's " + game + " ledger", [&] {
      RandomMatches matches(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
      const MatchSetup setup = matches.setup(game);
      const bool plays = make_match(setup)->scalar_reason().empty();
      ++(plays ? played : refused);
      const std::uint64_t first = matches.first_game();
      const std::size_t games = std::min<std::size_t>(matches.games(), 40);
      const std::string difference = plays ? first_ledger_difference(setup, first, games) : "";
      if (!difference.empty()) RC_FAIL(difference);
    }));
    CHECK(played > refused);
  }
}

// A plain run skips the questions that nobody would take up, which a ledger must still count.
TEST_CASE("lanes keep the ledger of a table at which all play one library strategy") {
  for (const char* game : {"spongebob", "classic", "trouble"}) {
    const Edition edition = load_edition(game);
    for (const std::string& name : built_in_strategies(*edition.spec)) {
      CAPTURE(name);
      if (name != "search") CHECK(first_ledger_difference(lane_setup(edition, {name, name, name}), 0, 41) == "");
    }
  }
}

TEST_CASE("a Trouble card that moves a car a whole lap makes no landing in the lanes either") {
  const std::string lap = std::to_string(load_edition("trouble").data.board.size());
  const Edition edition = load_edition("trouble", {"decks.action.back-2.amount=" + lap});
  CHECK(first_ledger_difference(lane_setup(edition, {"random", "random"}), 0, 41) == "");
}

TEST_CASE("--detail counts past what a byte holds") {
  const Edition edition =
      own_edition("track", {}, R"({"on": {"start": "repeat 700 { choose bid { low { } high { } } }"}})");
  const Job job = simulate_study(lane_setup(edition, {"standard"}), {100}, true).jobs.front();
  const std::size_t low = job.detail->option(0, index_by_name(edition.spec->decisions, "bid"), 0, DetailLayout::kTaken);
  for (const Engine engine : {Engine::scalar, Engine::lanes}) {
    const Moments taken = Runner({1, engine}).run_one(job).arms.front().detail[low];
    CHECK((taken.sum == 100 * 700 && taken.squares == 100 * 700 * 700));
  }
}

TEST_CASE("the tally of --detail is the same in either engine and on any threads") {
  for (const char* game : {"spongebob", "classic", "trouble"}) {
    const MatchSetup setup = lane_setup(load_edition(game), {"expert", "random", "cautious", "random"});
    const Job job = simulate_study(setup, {2 * kGamesPerBatch + 77}, true).jobs.front();
    Runner scalar({1, Engine::scalar});
    const std::string expected = tally_text(scalar.run_one(job));
    for (const int threads : {1, 3}) {
      Runner lanes({threads, Engine::lanes});
      CHECK(tally_text(lanes.run_one(job)) == expected);
      CHECK(lanes.used_lanes());
    }
  }
}

}  // namespace lifesim::test
