#pragma once

#include "sim/analysis/estimates/cost.h"
#include "sim/commands/setup/options.h"
#include "sim/run/runner.h"

namespace lifesim {

// A list of jobs and a pure function from their tallies to the results, so it can be checkpointed and sharded.
struct Study {
  Json setup;
  std::vector<Job> jobs;
  // `alpha` is the chance that an interval misses. It copes with any number of games, none included.
  std::function<Json(const std::vector<Tally>&, double alpha)> conclude;
};

// Work whose later games depend on its earlier ones. Its input has been read and checked.
struct Task {
  Json setup;
  std::function<Json(Runner&)> work;
};

// For a command that plays nothing.
inline Task finished_task(Json results, Json setup = Json::object()) {
  return {std::move(setup), [kept = std::move(results)](Runner& /*runner*/) { return kept; }};
}

// Makes the study play, and record, the games that it had in games_version 1.
void use_first_games_version(Study& study);
// Why the figures of a setup from that version may be biased; empty when they cannot be.
std::string old_seating_warning(const Json& setup, std::uint64_t games);

// What the study concludes from no games: every key, with nothing estimated.
Json blank_results(const Study& study);

// Stops the job at the first of some fixed game counts where `reach` is within the precision, if there is one.
void stop_at_precision(Job& job, const RunLength& length, std::function<double(const Tally&)> reach);
// Says in `results` whether the precision was reached.
void note_precision(Json& results, const RunLength& length, double reach);

}  // namespace lifesim
