// How far a figure moves between two editions that play the same games.
#pragma once

#include "sim/analysis/experiments/probe.h"

namespace lifesim {

// A probe's games, with its figures as they stood after each of some equal batches.
class BatchedProbe {
 public:
  // A short run has no batches, since they would leave the lanes nearly empty.
  BatchedProbe(Probe probe, std::uint64_t games);

  // Run these, and give their tallies to `finish`.
  std::vector<Job> jobs() const;
  void finish(Probe::Tallies tallies) { (*tallies_)[games_].assign(tallies.begin(), tallies.end()); }

  const Probe& probe() const { return probe_; }
  std::uint64_t games() const { return games_; }
  std::vector<Measured> measured(double alpha = kUsualAlpha) const {
    return probe_.measure(tallies_->at(games_), alpha);
  }
  // By batch, of all the games up to its end. Empty unless every batch was played.
  std::vector<std::optional<double>> running_values(const std::string& path) const;

 private:
  Probe probe_;
  std::uint64_t games_;
  std::vector<std::uint64_t> ends_;
  std::shared_ptr<std::map<std::uint64_t, std::vector<Tally>>> tallies_;  // by the games so far, then by job
};

// `now` minus `before`, by the method of batch means, in which the luck that they share cancels. Where some
// batch lacks the figure, it is from their two intervals alone.
Estimate paired_change(const BatchedProbe& now, const BatchedProbe& before, const std::string& path, double alpha);

}  // namespace lifesim
