// The three kinds of tuning. In each, `results.file` is the tuned strategy or edition.
#pragma once

#include "sim/analysis/experiments/probe.h"
#include "sim/commands/setup/study.h"
#include "sim/report/document.h"

namespace lifesim {

inline constexpr std::string_view kTuningStopped =
    "The tuning was stopped early. These values are the best that it had found, and may be no better than the old "
    "ones.";
// The games that choose and measure, for each game of a trial.
inline constexpr std::uint64_t kFreshGamesFactor = 10;

// The smallest change to an edition that passes a file of checks.
Task goals_task(Options& options);
// The edition values that bring a metric to a target.
Task target_task(Options& options);
// The parameters with which a strategy wins most.
Task strategy_tuning_task(Options& options);

std::string tuned_name(const Options& options, const std::string& original);
std::string goals_verdict(const JsonReader& results);

// What a target and a strategy share. Each parameter has its `min` and `max`.
void check_ranges(const std::vector<Parameter>& ranges);
std::uint64_t games_of_a_trial(const Options& options, const Probe& probe, std::size_t ranges);
Json stored_ranges(const std::vector<Parameter>& ranges, std::uint64_t games);
// Gives `values`, and adds to the verdict each whose two ends play the very same games.
void add_tuned_values(Json& results, const std::vector<Parameter>& ranges, const std::vector<double>& tuned,
                      const std::function<Probe(const std::vector<double>&)>& probe_at, std::uint64_t games,
                      Runner& runner);
// The number so far along a range, to about a thousandth of it, so that the tuned file is readable.
double value_along(const Parameter& range, double part, bool whole = false);

namespace describe {
void goals(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
