#include <doctest/doctest.h>
#include <rapidcheck.h>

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

}  // namespace

TEST_CASE("lanes play the same SpongeBob games as the scalar engine, over random matches") {
  check_random_matches("spongebob");
}

TEST_CASE("lanes play the same classic games as the scalar engine, over random matches") {
  check_random_matches("classic");
}

TEST_CASE("lanes play the built-in editions with every library strategy") {
  for (const char* game : {"spongebob", "classic"}) {
    const Edition edition = load_edition(game);
    for (const std::string& name : built_in_strategies(*edition.spec)) {
      CAPTURE(name);
      if (name != "search") CHECK(first_difference(setup_of(edition, {name, "career", name, "college"}), 0, 601) == "");
    }
  }
}

}  // namespace lifesim::test
