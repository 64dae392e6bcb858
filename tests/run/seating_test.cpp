#include "engine/core/seating.h"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/input/editions/edition.h"
#include "sim/run/runner.h"
#include "tests/support/error_rates.h"
#include "tests/support/matches.h"
#include "tests/support/sanitized.h"

namespace lifesim {
namespace {

constexpr std::array<int, kMaxPlayers + 1> kOrders{1, 1, 2, 6, 24, 120, 720};

// The first seat's and the first player's win share and score, and the paired difference in that player's win share.
std::array<Estimate, 5> seating_figures(const Tally& tally) {
  const ArmMeans means(tally, 0, Seating::balanced);
  return {estimate_share(means.seat_win(0)), estimate_mean(means.seat_score(0)), estimate_share(means.player_win(0)),
          estimate_mean(means.player_score(0)),
          estimate_share_difference(ArmMeans(tally, 1, Seating::balanced).win_gap())};
}

// An expert among random players, and a career player in the expert's place.
std::vector<MatchSetup> unequal_arms(const std::string& game, int players, Seating seating) {
  std::string rivals;
  for (int rival = 1; rival < players; ++rival) rivals += ",random";
  return {test::setup_of(load_edition(game), "expert" + rivals, seating),
          test::setup_of(load_edition(game), "career" + rivals, seating)};
}

void check_coverage(const std::string& game, int players, const std::vector<int>& counts) {
  const int all_seeds = test::error_rate_seeds();
  // Whole cycles of the older order are unbiased, and owe nothing to the order under test.
  std::vector<MatchSetup> arms = unequal_arms(game, players, Seating::lexicographic);
  for (MatchSetup& arm : arms) arm.seed = 1000;
  const Job whole_cycles = job_of(arms, 200 * kOrders.back());
  const auto truths = seating_figures(Runner({}).run_one(whole_cycles));

  std::map<int, std::array<int, truths.size()>> covered;
  std::array<std::vector<Outcome>, 2> outcomes;
  for (int seed = 0; seed < all_seeds; ++seed) {
    for (int arm = 0; arm < 2; ++arm) {
      arms[arm].seating = Seating::balanced;
      arms[arm].seed = seed;
      outcomes.at(arm).resize(counts.back());
      make_match(arms[arm])->play(0, outcomes.at(arm));
    }
    for (const int count : counts) {
      Tally tally(whole_cycles.shape);
      for (int arm = 0; arm < 2; ++arm)
        tally.add(whole_cycles.shape, arm, 0, std::span(outcomes.at(arm)).first(count), outcomes[0]);
      const auto figures = seating_figures(tally);
      for (std::size_t index = 0; index < figures.size(); ++index)
        covered[count].at(index) +=
            figures.at(index).low <= truths.at(index).value && truths.at(index).value <= figures.at(index).high;
    }
  }
  for (const auto& entry : covered) {
    MESSAGE(fmt::format("{}, {} players, {} games: {}", game, players, entry.first, fmt::join(entry.second, " ")));
    for (const int seeds : entry.second) CHECK(all_seeds - seeds <= test::most_errors(80));
  }
}

}  // namespace

TEST_CASE("balanced seating gives each player each seat in every round, and every order in a cycle") {
  for (int players = 1; players <= kMaxPlayers; ++players) {
    const SeatOrders orders(Seating::balanced, players);
    for (const std::uint64_t seed : {0, 1, 2, 3}) {
      std::set<SeatOrder> cycle;
      std::set<std::array<int, 3>> taken;
      for (int game = 0; game < kOrders.at(players); ++game) {
        const SeatOrder& order = orders.of({seed, static_cast<std::uint64_t>(game)});
        cycle.insert(order);
        for (int seat = 0; seat < players; ++seat) taken.insert({game / players, seat, order.at(seat)});
      }
      CHECK(std::ssize(cycle) == kOrders.at(players));
      CHECK(std::ssize(taken) == kOrders.at(players) * players);
    }
  }
}

TEST_CASE("over many seeds, any one game has each order equally often") {
  const SeatOrders orders(Seating::balanced, 4);
  for (const std::uint64_t game : {0, 29}) {
    std::map<SeatOrder, int> seen;
    for (std::uint64_t seed = 0; seed < 24'000; ++seed) ++seen[orders.of({seed, game})];
    CHECK(seen.size() == 24);
    for (const auto& entry : seen) CHECK(std::abs(entry.second - 1000) < 140);  // 4.5 standard deviations
  }
}

TEST_CASE("games in a row have the orders that each has alone") {
  for (const Seating seating : {Seating::balanced, Seating::fixed, Seating::spin, Seating::lexicographic}) {
    for (int players = 1; players <= kMaxPlayers; ++players) {
      const SeatOrders orders(seating, players);
      const GameId first{9, (std::uint64_t{1} << 40) + 1};
      int same = 0;
      orders.each_from(first, 800, [&](int game, const SeatOrder& order) {
        same += order == orders.of({first.seed, first.game + game});
      });
      CHECK(same == 800);
    }
  }
}

TEST_CASE("a seat taken once more than another counts in the error") {
  // The first seat always scores 100, and the second 0. The first player has had 16 games in one and 15 in the other.
  const TallyShape shape{.players = 2};
  std::vector<Outcome> outcomes(31, {.scores = {100, 0}, .order = {0, 1}});
  for (std::size_t game = 1; game < outcomes.size(); game += 2) outcomes[game].order = {1, 0};
  Tally tally(shape);
  tally.add(shape, 0, 0, outcomes, outcomes);
  const Estimate score = estimate_mean(ArmMeans(tally, 0, Seating::balanced).player_score(0));
  CHECK(std::abs(*score.se - (1600.0 / 31 - 50)) < 1e-9);
  CHECK(*score.low < 50);
}

TEST_CASE("intervals hold seat, player and paired figures at any number of games" * doctest::test_suite("error rates") *
          doctest::skip(test::kSanitized)) {
  check_coverage("classic", kMaxPlayers, {30, 47});
}

// It takes most of a minute, so it runs only with --no-skip.
TEST_CASE("seating at every size of table" * doctest::skip()) {
  for (int players = 2; players < kMaxPlayers; ++players) check_coverage("classic", players, {30, 31, 47, 100, 250});
  check_coverage("classic", kMaxPlayers, {30, 31, 47, 100, 250, 1000});
  check_coverage("spongebob", 4, {30, 31, 47, 100, 250});  // whose first seat has a large advantage
}

}  // namespace lifesim
