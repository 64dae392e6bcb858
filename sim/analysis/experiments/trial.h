// Checks as they are played: each goes on from one look to the next until it is decided.
#pragma once

#include "sim/analysis/experiments/probe.h"

namespace lifesim {

struct Allowed {
  std::string path;
  double low = 0;
  double high = 0;
};

struct Check {
  std::string name;
  std::string metric;
  Json setup;
  std::uint64_t cap = 0;  // on its games
  Probe probe;
  // The probe with another edition in place of the one that was served. Null when the check does not play that one.
  std::function<Probe(const EditionPtr&, const Learner&)> probe_on;
  std::vector<Allowed> allowed;  // one for each estimate that the metric matches
  std::optional<double> tolerance;
  std::uint64_t fewest = 0;  // games before it may stop
  bool is_a_target = false;  // a search aims for the middle of the range
  double weight = 1;         // of coming nearer, when a search cannot meet every goal
  double limit = HUGE_VAL;   // a size that it must not pass for the sake of other goals
};

// In order of precedence.
enum class CheckStatus { passed, undecided, failed };
inline constexpr std::array<std::string_view, 3> kCheckStatusNames{"passed", "undecided", "failed"};

class Trial {
 public:
  // A single wrong interval could decide a check, so `alpha` is split over the game counts at which it may stop.
  Trial(Check check, double alpha, bool recording, std::uint64_t first_game);

  const Check& check() const { return check_; }
  std::uint64_t games() const;
  // The games up to the next look; none once it is decided or has reached its cap.
  std::vector<Job> next_jobs() const;
  void add(std::span<const Tally> tallies);

  CheckStatus status() const;
  Json results() const;
  // Gives the check's entry in its file today's values as baselines, if it has a tolerance and was decided.
  void record(Json& entry) const;

 private:
  CheckStatus judged(const Estimate& estimate, const Allowed& range) const;
  double baseline_of(const Estimate& estimate) const;
  Allowed allowed(std::size_t index) const;
  bool is_decided() const;

  Check check_;
  std::vector<std::uint64_t> looks_;
  double alpha_;
  bool records_;
  std::uint64_t first_game_;
  std::vector<Tally> tallies_;
  std::vector<Measured> found_;
};

// `alpha` is the chance of any wrong outcome among them all.
std::vector<Trial> trials_of(const std::vector<Check>& checks, double alpha, bool recording = false,
                             std::uint64_t first_game = 0);

// Plays until each is decided, or `until_a_failure`.
void play_trials(std::vector<Trial>& trials, Runner& runner, const RunExtras& extras, bool until_a_failure = false);

CheckStatus worst_status(const std::vector<Trial>& trials);

}  // namespace lifesim
