#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "sim/run/runner.h"
#include "tests/lanes/random_matches.h"

namespace lifesim::test {
namespace {

constexpr int kMatchesInACase = 3;

void check_random_matches(const std::string& game) {
  int played = 0;
  int refused = 0;
  CHECK(rc::check("the lanes play the scalar engine's " + game + " games", [&] {
    RandomMatches matches(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
    for (int match = 0; match < kMatchesInACase; ++match) {
      const MatchSetup setup = matches.setup(game);
      const bool plays = make_match(setup)->scalar_reason().empty();
      ++(plays ? played : refused);
      const std::uint64_t first = matches.first_game();
      const std::string difference = plays ? first_difference(setup, first, matches.games()) : "";
      if (!difference.empty()) RC_FAIL(difference);
    }
  }));
  CHECK(played > refused);
}

// Picks at random or takes the first option, as the last digits of the fact fall, so that a small error in it shows.
// Adding and taking away 1.5 x 2^52 rounds to a whole number.
std::string coin_toss_on(std::string_view fact) {
  return fmt::format("random * ({0} * 0.6180339 + 6755399441055744 - 6755399441055744 > {0} * 0.6180339)", fact);
}

}  // namespace

TEST_CASE("lanes play the same SpongeBob games as the scalar engine, over random matches") {
  check_random_matches("spongebob");
}

TEST_CASE("lanes play the same classic games as the scalar engine, over random matches") {
  check_random_matches("classic");
}

TEST_CASE("lanes play the same Trouble games as the scalar engine, over random matches") {
  check_random_matches("trouble");
}

TEST_CASE("lanes play Trouble with every library strategy, alone and mixed") {
  const Edition edition = load_edition("trouble");
  for (const std::string& name : built_in_strategies(*edition.spec)) {
    CAPTURE(name);
    if (name == "search") continue;
    CHECK(first_difference(lane_setup(edition, {name, name, name, name}), 0, 601) == "");
    CHECK(first_difference(lane_setup(edition, {"random", name, "greedy"}), 0, 101) == "");
  }
}

TEST_CASE("lanes play the built-in editions with every library strategy") {
  for (const char* game : {"spongebob", "classic"}) {
    const Edition edition = load_edition(game);
    for (const std::string& name : built_in_strategies(*edition.spec)) {
      CAPTURE(name);
      if (name != "search")
        CHECK(first_difference(lane_setup(edition, {name, "career", name, "college"}), 0, 601) == "");
    }
  }
}

TEST_CASE("lanes read every fact of every decision as the scalar engine does") {
  for (const char* game : {"spongebob", "classic", "trouble"}) {
    MatchSetup setup = lane_setup(load_edition(game), {"random", "expert", "random", "cautious"});
    const std::vector<StrategySource> lineup = setup.lineup;
    for (const Fact& fact : game_of(*setup.edition).facts(*setup.edition)) {
      CAPTURE(fact.name);
      setup.lineup = lineup;
      for (int decision = 0; decision < static_cast<int>(lineup.front().rules.size()); ++decision) {
        if ((fact.decisions & decisions(decision)) == 0) continue;
        setup.lineup[0].rules[decision] = {fact.name};
        setup.lineup[2].rules[decision] = {coin_toss_on(fact.name)};
      }
      CHECK(first_difference(setup, 0, 60) == "");
    }
  }
}

TEST_CASE("lanes work out every operator as the scalar engine does, on NaN and infinity too") {
  // `players` keeps a value from being worked out beforehand. Each player's route tells one thing about the result.
  const std::vector<std::string> values{"(players * 0)", "(players / 4)", "(players / -2)", "(players * 1e308)",
                                        "(players * 1e308 * 0)"};
  std::vector<std::string> forms{"-{0}", "not {0}", "abs({0})", "min({0}, {1})", "max({0}, {1})", "{0} ? {1} : 7"};
  for (const char* sign : {"+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", "and", "or"})
    forms.push_back(fmt::format("{{0}} {} {{1}}", sign));
  MatchSetup setup = lane_setup(load_edition("spongebob"), {"college", "college", "college", "college"});
  for (const std::string& form : forms) {
    std::string differences;
    for (std::size_t pair = 0; pair < values.size() * values.size(); ++pair) {
      const std::string result =
          fmt::format(fmt::runtime(form), values[pair / values.size()], values[pair % values.size()]);
      auto player = setup.lineup.begin();
      for (const char* test : {"", " > 0", " > 1", " < 0"}) (player++)->rules.front() = {"(" + result + ")" + test};
      differences += first_difference(setup, 0, 3);
    }
    CAPTURE(form);
    CHECK(differences == "");
  }
}

TEST_CASE("lanes deal every held card of the built-in editions") {
  for (const char* game : {"spongebob", "classic"}) {
    MatchSetup setup = lane_setup(load_edition(game), {"random", "college", "career", "random"});
    for (int deck = 0; deck < kHeldDecks; ++deck) {
      for (const int row : setup.edition->data.cards(setup.edition->spec->decks[deck].name)) {
        setup.dealt = {deck, row};
        CHECK(first_difference(setup, 0, 49) == "");
      }
    }
  }
}

TEST_CASE("a run's tally is the same in either engine") {
  for (const char* game : {"spongebob", "classic"}) {
    const Edition edition = load_edition(game);
    Job job = job_of(
        {lane_setup(edition, {"college", "career", "random"}), lane_setup(edition, {"expert", "career", "random"})},
        3'001);
    job.shape.score_unit = 10;
    job.shape.pairs = true;
    Runner lanes({2, Engine::lanes});
    Runner scalar({1, Engine::scalar});
    CHECK(tally_text(lanes.run_one(job)) == tally_text(scalar.run_one(job)));
    CHECK(lanes.used_lanes());
    CHECK_FALSE(scalar.used_lanes());
  }
}

}  // namespace lifesim::test
