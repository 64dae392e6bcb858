#include "sim/analysis/experiments/rare_payments.h"

#include <algorithm>
#include <cmath>

#include "sim/analysis/estimates/simulation.h"

namespace lifesim {
namespace {

constexpr double kOftenSeen = 30;  // runs, from which the usual interval can be trusted

// Where one arm's branches are counted.
struct Count {
  EditionPtr edition;
  std::shared_ptr<const DetailLayout> layout;
  std::size_t job = 0;
};

// A branch may have been due more often than it was seen, up to a Poisson bound. An option that the players never
// take is their choice and no matter of luck, so what lies inside it is left out.
double most_unseen(const Count& count, const Tally& tally, double alpha) {
  const std::vector<BranchSpec>& branches = count.edition->spec->branches;
  const double surprise = -std::log(alpha / 2);
  std::vector<bool> is_shunned(branches.size());
  double most = 0;
  for (int index = 0; index < std::ssize(branches); ++index) {
    const BranchSpec& branch = branches[index];
    const auto seen = static_cast<double>(tally.arms.front().detail[count.layout->ran(index)].sum);
    is_shunned[index] = (branch.is_option && seen == 0) || (branch.parent >= 0 && is_shunned[branch.parent]);
    if (seen < kOftenSeen && !is_shunned[index])
      most = std::max(most, branch.stake * (surprise + std::sqrt(2 * seen * surprise)));
  }
  return most / std::max(static_cast<double>(tally.games), 1.0);
}

bool is_score(const std::string& path) { return path.ends_with(".score"); }

}  // namespace

Probe allowing_for_rare_payments(const Probe& probe) {
  if (std::ranges::none_of(probe.paths(), is_score)) return probe;
  std::vector<Job> jobs = probe.jobs(0);
  std::vector<Count> counts;
  for (std::size_t index = 0; index < probe.job_count(); ++index) {
    for (const MatchSetup& arm : jobs[index].arms()) {
      if (std::ranges::count(arm.edition->spec->branches, 0, &BranchSpec::stake) ==
          std::ssize(arm.edition->spec->branches))
        continue;
      const bool serves = jobs[index].shape.arms == 1;
      Job& job = serves ? jobs[index] : jobs.emplace_back(job_of({arm}, 0));
      if (!job.detail) job.detail = simulation_job(arm, 0, true).detail;
      job.shape.detail_counters = job.detail->size();
      counts.push_back({arm.edition, job.detail, serves ? index : jobs.size() - 1});
    }
  }
  const auto measure = [probe, counts](Probe::Tallies tallies, double alpha) {
    std::vector<Measured> found = probe.measure(tallies.first(probe.job_count()), alpha);
    double unseen = 0;
    for (const Count& count : counts) unseen = std::max(unseen, most_unseen(count, tallies[count.job], alpha));
    for (auto& [path, estimate, parts] : found) {
      if (is_score(path) && estimate.low)
        estimate = {estimate.value, estimate.se, *estimate.low - unseen, *estimate.high + unseen};
    }
    return found;
  };
  return counts.empty() ? probe : Probe(std::move(jobs), measure, probe.plays_table());
}

}  // namespace lifesim
