// The games that a metric's path needs, and the estimates that they give. Every command that takes a path uses this.
#pragma once

#include <span>

#include "sim/analysis/estimates/metric.h"
#include "sim/analysis/learning/learned.h"

namespace lifesim {

// `alpha` is the chance that an interval misses. It copes with any number of games, none included.
using Conclusion = std::function<Json(const std::vector<Tally>&, double alpha)>;

class Probe {
 public:
  using Tallies = std::span<const Tally>;
  using Measure = std::function<std::vector<Measured>(Tallies, double alpha)>;

  // `jobs` have no games yet. The paths are those that `measure` gives from no games.
  Probe(std::vector<Job> jobs, Measure measure, bool plays_table);

  // Each estimate that the metric matches, with * spelt out.
  const std::vector<std::string>& paths() const { return paths_; }
  std::vector<Job> jobs(std::uint64_t games, std::uint64_t first_game = 0) const;
  std::size_t job_count() const { return jobs_.size(); }
  // Roughly the time that one game of every job takes on one core. It rests on no clock, so it is the same everywhere.
  double seconds_per_game() const;
  // Whether the first job plays the match just as it was given.
  bool plays_table() const { return plays_table_; }
  // One for each path, from one tally for each job.
  std::vector<Measured> measure(Tallies tallies, double alpha = kUsualAlpha) const;

 private:
  std::vector<Job> jobs_;
  Measure measure_;
  bool plays_table_;
  std::vector<std::string> paths_;
};

// The first player is the one who is dealt a card, or takes a route or a branch. Refuses a path that matches nothing,
// naming `where`. With `detail`, a * at the start of the path matches that part too.
Probe probe_of(const std::string& metric, const MatchSetup& match, const std::string& where, bool detail = false);
// A path under the results that `conclude` makes of some jobs' tallies.
Probe probe_of(const std::string& metric, const std::vector<Job>& jobs, const Conclusion& conclude,
               const std::string& where);
// a.PATH, b.PATH or difference.PATH, which is A minus B. With a `learner`, each side is an `audited_match`.
Probe probe_of(const std::string& metric, MatchSetup a, MatchSetup b, const Learner& learner, const std::string& where);

// Whether the metric is a figure of the audit, and not of simulate.
bool is_of_audit(const std::string& metric);
// The match with the players who give that figure in an audit. For any other metric it stays as it is.
MatchSetup audited_match(const std::string& metric, const MatchSetup& match, const Learner& learner);

struct Played {
  Probe probe;
  std::vector<Tally> tallies;

  std::vector<Measured> measured(double alpha = kUsualAlpha) const { return probe.measure(tallies, alpha); }
};

// Plays the same games for each probe.
std::vector<Played> play_probes(std::span<const Probe> probes, std::uint64_t games, std::uint64_t first_game,
                                Runner& runner, const RunExtras& extras);

// A tally of no games for each job.
std::vector<Tally> blank_tallies(const std::vector<Job>& jobs);

}  // namespace lifesim
