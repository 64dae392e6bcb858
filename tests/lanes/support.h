#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "engine/core/errors.h"
#include "sim/games/game_entry.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/lanes/lane_games.h"
#include "sim/run/runner.h"

namespace lifesim::test {

inline MatchSetup lane_setup(Edition edition, const std::vector<std::string>& lineup) {
  MatchSetup setup{std::make_shared<const Edition>(std::move(edition))};
  for (const std::string& name : lineup) setup.lineup.push_back(load_named_strategy(name, *setup.edition->spec, {}));
  return setup;
}

inline std::string outcome_text(const Outcome& outcome) {
  return fmt::format("scores {}, halfway {}, order {}, {} moves, {} turns", fmt::join(outcome.scores, " "),
                     fmt::join(outcome.halfway, " "), fmt::join(outcome.order, " "), outcome.moves, outcome.turns);
}

// The first game in which some target's lanes differ from the scalar engine, or nothing. Engine::lanes throws rather
// than fall back, so the lanes really play.
inline std::string first_difference(const MatchSetup& setup, std::uint64_t first, std::size_t games) {
  std::vector<Outcome> expected(games);
  make_match(setup, {Engine::scalar})->play(first, expected);
  if (lane_targets().empty()) return "no vector target runs here";
  for (const std::string& target : lane_targets()) {
    const Outcome stale{{1, 2, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 6}, {9, 9, 9, 9, 9, 9}, true, 5, 3, true, -2, -2};
    std::vector<Outcome> played(games + 1, stale);
    make_match(setup, {Engine::lanes, nullptr, target})->play(first, std::span(played).first(games));
    if (played.back() != stale) return target + " wrote past the last game";
    for (std::size_t game = 0; game < games; ++game) {
      if (played[game] == expected[game]) continue;
      return fmt::format("game {} on {} has {}; the scalar engine has {}", first + game, target,
                         outcome_text(played[game]), outcome_text(expected[game]));
    }
  }
  return "";
}

// A game that passes the limits on amounts must give the same error from either engine.
inline std::string difference_or_other_error(const MatchSetup& setup, std::uint64_t first, std::size_t games) {
  const auto error_of = [&](Engine engine) -> std::string {
    std::vector<Outcome> outcomes(games);
    try {
      make_match(setup, {engine})->play(first, outcomes);
    } catch (const LimitError& error) {
      return error.what();
    }
    return "";
  };
  const std::string error = error_of(Engine::scalar);
  if (error.empty()) return first_difference(setup, first, games);
  return error == error_of(Engine::lanes) ? "" : "only the scalar engine says: " + error;
}

// Arms that share a match must have the games that each has alone. Gives the games that were unfinished.
inline std::int64_t check_shared_batches(const std::vector<MatchSetup>& arms, std::uint64_t games) {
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

}  // namespace lifesim::test
