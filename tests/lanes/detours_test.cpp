// Classic and SpongeBob with own rules, which the lanes play by detours through the scalar engine.
#include <doctest/doctest.h>

#include <cstdlib>

#include "sim/lanes/detours/detour_games.h"
#include "tests/lanes/own_variants.h"
#include "tests/lanes/random_matches.h"

namespace lifesim::test::detours {

const std::uint64_t kVariants = std::getenv("LIFESIM_ALL_SEEDS") != nullptr ? 2000 : 50;

// The games that neither came back as kOverflowed nor were finished by a detour.
template <class Base>
std::int64_t kept_in_lanes(const MatchSetup& setup, std::size_t games) {
  const typename own::Game<Base>::Rules rules(setup.edition->data);
  std::vector<Strategy> lineup;
  lineup.reserve(setup.lineup.size());
  for (const StrategySource& source : setup.lineup)
    lineup.push_back(compile_strategy(source, *setup.edition->spec, rules.book.facts_of_strategies));
  const SeatOrders orders(setup.seating, static_cast<int>(lineup.size()));
  std::string reason;
  const auto lanes = make_lane_games(rules, {lineup, orders, setup.seed}, reason);
  REQUIRE(reason == "");
  std::vector<Outcome> outcomes(games);
  lanes->play(0, outcomes);
  return std::max<std::int64_t>(
      0, std::ssize(outcomes) - std::ranges::count(outcomes, kOverflowed, &Outcome::moves) - lanes->games_taken_over());
}

TEST_CASE_TEMPLATE("with random effects, the lanes play the scalar engine's games, from the start and from a position",
                   Base, classic::Game, spongebob::Game) {
  constexpr std::size_t kCounted = 16;
  std::uint64_t accepted = 0;
  std::uint64_t kept = 0;
  for (std::uint64_t seed = 0; seed < kVariants; ++seed) {
    INFO("seed ", seed);
    RandomMatches matches(seed);
    MatchSetup setup = matches.setup_for(RandomVariants(std::string(Base::spec().name), seed).edition());
    if (seed % 5 == 0) setup.dealt = {index_by_name(setup.edition->spec->decks, "events"), 1};
    if (!make_match(setup)->scalar_reason().empty()) continue;
    ++accepted;
    kept += kept_in_lanes<Base>(setup, kCounted);
    const std::uint64_t first = matches.first_game();
    CHECK(difference_or_other_error(setup, first, seed % 40 == 0 ? kGamesPerBatch + 3 : 37) == "");

    setup.dealt.reset();
    QuestionPicker picker(seed);
    try {
      make_match(setup, {Engine::scalar})->watch(0, picker);
    } catch (const LimitError&) {
      continue;
    }
    if (!picker.kept) continue;
    setup.start = picker.kept;
    setup.first_answer = static_cast<int>(seed % picker.kept->common().question.options);
    CHECK(difference_or_other_error(setup, first, 11) == "");
  }
  CHECK(accepted > kVariants / 3);
  CHECK(kept > accepted * kCounted / 3);  // random effects end many games, or never let them end
}

}  // namespace lifesim::test::detours
