#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "strategies/play_out.h"
#include "tests/support/matches.h"
#include "tests/support/sanitized.h"

namespace lifesim::test::strength {

// The low end of the 95% interval of one player's win share against three of another strategy. The variance of a
// share is at most that of a coin with the same mean.
double least_share(const std::string& game, const std::string& player, const std::string& rival, std::size_t games) {
  double wins = 0;
  for (const Outcome& outcome :
       outcomes_of(setup_of(load_edition(game), fmt::format("{0},{1},{1},{1}", player, rival)), games)) {
    const auto seat = std::find(outcome.order.begin(), outcome.order.end(), 0) - outcome.order.begin();
    wins += outcome.unfinished ? 0 : share_win(outcome.scores, 4)[seat] / double{kWholeWin};
  }
  const double share = wins / static_cast<double>(games);
  return share - 1.96 * std::sqrt(share * (1 - share) / static_cast<double>(games));
}

TEST_CASE("expert beats three of any fixed strategy by its mark in the track games" *
          doctest::skip(lifesim::test::kSanitized)) {
  for (const char* rival : {"college", "career", "random"}) {
    CHECK(least_share("spongebob", "expert", rival, 24'000) > 0.253);
    CHECK(least_share("classic", "expert", rival, 12'000) > 0.32);
  }
}

TEST_CASE("expert wins 98% of Trouble games against random players, and more than its quarter against greedy ones" *
          doctest::skip(lifesim::test::kSanitized)) {
  CHECK(least_share("trouble", "expert", "random", 48'000) > 0.98);
  CHECK(least_share("trouble", "expert", "greedy", 2'400) > 0.25);
}

TEST_CASE("each built-in edition has a master and a playbook that were learned on it as it stands") {
  for (const std::string& name : built_in_editions()) {
    const Edition edition = load_edition(name);
    for (const char* strategy : {"master", "playbook"})
      CHECK(load_strategy(strategy, *edition.spec).learned_on.value().hash == edition.hash);
  }
}

TEST_CASE("search built on a weak strategy clearly beats that strategy" * doctest::skip(lifesim::test::kSanitized)) {
  CHECK(least_share("spongebob", "search:base=random:rollouts=60", "random", 240) > 0.25);
  CHECK(least_share("classic", "search:base=random:rollouts=60", "random", 240) > 0.25);
  CHECK(least_share("trouble", "search:base=random:rollouts=25", "random", 48) > 0.25);
}

}  // namespace lifesim::test::strength
