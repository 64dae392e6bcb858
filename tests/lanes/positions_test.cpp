#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "tests/lanes/random_matches.h"
#include "tests/support/positions.h"

namespace lifesim::test {
namespace {

std::string difference_from(MatchSetup setup, std::shared_ptr<const Situation> start, std::size_t games) {
  setup.start = std::move(start);
  std::string differences;
  for (setup.first_answer = 0; setup.first_answer < setup.start->common().question.options; ++setup.first_answer)
    differences += first_difference(setup, 0, games);
  return differences;
}

}  // namespace

TEST_CASE("lanes play on from a position as the scalar engine does, over random matches") {
  for (const std::string game : {"spongebob", "classic", "trouble"}) {
    int tried = 0;
    int played = 0;
    CHECK(rc::check("the lanes play on from " + game + " positions", [&] {
      const auto seed = *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
      ++tried;
      RandomMatches matches(seed);
      MatchSetup setup = matches.setup(game);
      QuestionPicker picker(seed);
      make_match(setup, {Engine::scalar})->watch(0, picker);
      if (!picker.kept) return;
      setup.dealt.reset();
      setup.start = picker.kept;
      setup.first_answer = static_cast<int>(seed % picker.kept->common().question.options);
      if (!make_match(setup)->scalar_reason().empty()) return;
      ++played;
      const std::uint64_t first = matches.first_game();
      const std::string difference = first_difference(setup, first, matches.games());
      if (!difference.empty()) RC_FAIL(difference);
    }));
    // A match is skipped when it asks nothing, or the lanes cannot play it.
    CHECK_MESSAGE(2 * played > tried, game, ": only ", played, " of ", tried, " matches were played");
  }
}

TEST_CASE("lanes play on from typed positions, with any amount of money") {
  for (const char* game : {"spongebob", "classic"}) {
    const auto edition = position_edition(game);
    MatchSetup setup = lane_setup(*edition, {"random", "college", "expert"});
    setup.edition = edition;
    for (const int cash : {0, 500, 1'000'000'000}) {
      const std::string started = fmt::format(R"({{"space": "1", "cash": {}}})", cash);
      CHECK(difference_from(setup, typed_position(edition, "college", started + ", {}, {}", R"("to_move": 2)"), 40) ==
            "");
    }
  }
}

TEST_CASE("search makes the same choices whichever engine plays its rollouts") {
  for (const char* game : {"spongebob", "classic", "trouble"}) {
    CAPTURE(game);
    MatchSetup setup = lane_setup(load_edition(game), {"random", "expert", "cautious"});
    std::vector<Outcome> unsearched(2);
    make_match(setup)->play(0, unsearched);
    setup.lineup[0].rollouts = 60;
    setup.lineup[1].rollouts = 30;
    std::vector<Outcome> expected(unsearched.size());
    make_match(setup, {Engine::scalar})->play(0, expected);
    CHECK(expected != unsearched);
    for (const std::string& target : lane_targets()) {
      std::vector<Outcome> played(expected.size());
      make_match(setup, {Engine::automatic, nullptr, target})->play(0, played);
      CHECK(played == expected);
    }
  }
}

}  // namespace lifesim::test
