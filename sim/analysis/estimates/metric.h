// A metric is a path under `results`, such as seats.*.win_share.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/games/match.h"
#include "sim/text/json.h"

namespace lifesim {

// An estimate, as metric.cpp declares it.
struct Metric {
  enum class Role { plain, win_share, unfinished_games, gain, spread };

  std::string_view path;  // # stands for a number, and $ for a name
  std::string_view label;
  Unit unit = Unit::number;
  Role role = Role::plain;
  // For those that any match's tally gives with nothing more counted. `index` is the number in the path.
  Mean (*mean)(const ArmMeans&, int index) = nullptr;

  // A share or a difference of shares, and so bounded.
  bool is_share() const { return unit == Unit::share || unit == Unit::points; }
};

// The declaration that a path names. A path with * gives a plain number unless all that it names are alike.
// Refuses a path that names none.
const Metric& metric_at(std::string_view path);

struct Measured {
  std::string path;  // with each * spelt out
  Estimate estimate;
  std::vector<double> parts;  // of a spread, the gains whose range it is
};

std::string_view without_root(std::string_view path);
// Whether the pattern starts with the key or with *, which it then loses. A key may hold dots.
bool take_key(std::string_view& pattern, std::string_view key);
// Whether all that the path names has a `mean`.
bool is_basic(std::string_view path);
// Paths and what they mean, for the help.
std::span<const std::pair<std::string_view, std::string_view>> metric_glossary();

// Every estimate that the path matches.
std::vector<Measured> estimates_at(const Json& results, std::string_view metric);
// The same, but it refuses a path that matches none, naming `where`.
std::vector<Measured> measure(const Json& results, const std::string& metric, const std::string& where);
std::vector<std::string> estimate_paths(const Json& results);
[[noreturn]] void refuse_metric(const std::string& metric, const std::vector<std::string>& known,
                                const std::string& where, const std::string& edition = "");

// The games, and every estimate that has a `mean`.
Json basic_results(const MatchSetup& match, const Tally& tally, double alpha);
// One of those estimates, by its spelt-out path, at a small part of the cost of them all.
Estimate basic_estimate(const ArmMeans& means, std::string_view path, double alpha);

// Refuses a level that the metric could never reach, such as 25 for 25%.
void check_level(std::string_view metric, double level, const std::string& where);

}  // namespace lifesim
