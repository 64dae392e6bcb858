// A metric is a path under `results`, such as seats.*.win_share.
#pragma once

#include <string>
#include <vector>

#include "sim/commands/estimates/arm_means.h"
#include "sim/games/match.h"
#include "sim/report/document.h"
#include "sim/text/json.h"

namespace lifesim {

// An estimate of simulate or compare, as metric.cpp declares it.
struct Metric {
  enum class Role { plain, win_share, unfinished_games };

  std::string_view path;  // # stands for a number
  std::string_view label;
  report::Unit unit = report::Unit::number;
  Role role = Role::plain;
  // For those that any match's tally gives, which sweep and tune can follow. `index` is the number in the path.
  Mean (*mean)(const ArmMeans&, int index) = nullptr;

  // A share or a difference of shares, and so bounded.
  bool is_share() const { return unit == report::Unit::share || unit == report::Unit::points; }
};

// The declaration that a path names. A path with * gives a plain number unless all that it names are alike.
// Refuses a path that names none.
const Metric& metric_at(std::string_view path);

struct Measured {
  std::string path;  // with each * spelt out
  Estimate estimate;
};

// Every estimate that the path matches. Refuses a path that matches none, naming `where`.
std::vector<Measured> measure(const Json& results, const std::string& metric, const std::string& where);

// The games, and every estimate that has a `mean`.
Json basic_results(const MatchSetup& match, const Tally& tally, double alpha);
// One of those estimates, by its spelt-out path, at a small part of the cost of them all.
Estimate basic_estimate(const ArmMeans& means, std::string_view path, double alpha);

// Refuses a level that the metric could never reach, such as 25 for 25%.
void check_level(std::string_view metric, double level, const std::string& where);

}  // namespace lifesim
