#include <doctest/doctest.h>

#include "sim/input/editions/edition.h"
#include "sim/run/runner.h"
#include "tests/lanes/support.h"

namespace lifesim::test {
namespace {

// The usual draw twice, and then two cards of each deck that can be dealt.
std::vector<MatchSetup> dealt_arms(const MatchSetup& usual) {
  std::vector<MatchSetup> arms{usual, usual};
  for (int deck = 0; const DeckSpec& spec : usual.edition->spec->decks) {
    for (int row = 0; spec.can_be_dealt() && row < 2; ++row) arms.emplace_back(usual).dealt = {deck, row};
    ++deck;
  }
  return arms;
}

// Gives the games that were unfinished.
std::int64_t check_shared_batches(const MatchSetup& usual, std::uint64_t games) {
  const std::vector<MatchSetup> arms = dealt_arms(usual);
  const auto play = [&](std::vector<MatchSetup> setups, RunSettings settings) {
    Job job = job_of(std::move(setups), games);
    job.forgives_limits = true;
    return Runner(std::move(settings)).run_one(job);
  };
  const Tally together = play(arms, {.threads = 2});
  std::int64_t unfinished = 0;
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    INFO("arm ", arm);
    const Tally alone = play({arms[arm]}, {.engine = Engine::scalar});
    const auto figures = [](const SeatTally& seat) { return std::tuple(seat.games, seat.win, seat.score); };
    CHECK(std::ranges::equal(together.arms[arm].seats, alone.arms.front().seats, {}, figures, figures));
    CHECK(together.arms[arm].unfinished == alone.arms.front().unfinished);
    unfinished += static_cast<std::int64_t>(alone.arms.front().unfinished.sum);
  }
  return unfinished;
}

}  // namespace

TEST_CASE("arms that share batches have the games that each has alone") {
  for (const char* edition : {"spongebob", "classic", "life-2013", "trouble"}) {
    for (const std::uint64_t games : {1, 48, 700}) {
      INFO(edition, ", ", games, " games");
      CHECK(check_shared_batches(lane_setup(load_edition(edition), {"random", "master", "random"}), games) == 0);
    }
  }
}

TEST_CASE("in a shared batch, a card that passes a limit fails only the games in which it is drawn") {
  const Edition edition = edition_from_json(Json::parse(R"json({
    "format": 1, "game": "track", "name": "risky", "rules": {"max_players": 2, "spinner": 2, "start_cash": 0},
    "decks": {"fates": [{"id": "ruin", "effect": "collect 1000000000 * spin()"}, {"id": "calm", "count": 9}]},
    "board": [{"id": "a", "kind": "start"}, {"id": "b", "kind": "plain", "effect": "draw fates"}, {"id": "c", "kind": "retire"}]
  })json"),
                                            "risky");
  const std::int64_t unfinished = check_shared_batches(lane_setup(edition, {"random", "random"}), 48);
  CHECK(unfinished > 0);
  CHECK(unfinished < 48);
}

}  // namespace lifesim::test
