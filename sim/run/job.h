#pragma once

#include <functional>

#include "sim/games/match.h"
#include "sim/run/detail.h"
#include "sim/run/rows/arm_columns.h"
#include "sim/run/tally.h"

namespace lifesim {

// A range of games, played by each of some arms.
struct Job {
  // Called when the job's turn comes, so that ten thousand boards are never in memory together.
  std::function<std::vector<MatchSetup>()> arms;
  TallyShape shape;
  std::uint64_t first_game = 0;
  std::uint64_t games = 0;
  std::shared_ptr<const DetailLayout> detail;
  // For games that the user did not ask for: one in which own rules pass a limit counts as unfinished, and is no error.
  bool forgives_limits = false;

  // A stopping rule, asked only when the games played equal one of `looks`.
  std::vector<std::uint64_t> looks;
  std::function<bool(const Tally&)> enough;

  // For --games-out: what tells the rows of each arm from the others. A job with no list gives no rows.
  std::vector<std::vector<ArmTag>> tags;
};

inline Job job_of(std::vector<MatchSetup> arms, std::uint64_t games) {
  const TallyShape shape{static_cast<int>(arms.front().lineup.size()), static_cast<int>(arms.size())};
  return {.arms = [kept = std::move(arms)] { return kept; }, .shape = shape, .games = games};
}

struct Shard {
  std::uint64_t index = 0;  // from 0
  std::uint64_t count = 1;

  // The games of a job that come before part `part`.
  std::uint64_t games_before(std::uint64_t part, std::uint64_t games) const {
    return static_cast<std::uint64_t>(Uint128{games} * part / count);
  }
  std::uint64_t games_of(const Job& job) const {
    return games_before(index + 1, job.games) - games_before(index, job.games);
  }
};

}  // namespace lifesim
