#include "sim/analysis/experiments/paired_change.h"

#include <algorithm>
#include <cmath>

#include "sim/stats/intervals.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kBatches = 20;
constexpr std::uint64_t kFewestGamesInBatches = 4'000;

}  // namespace

BatchedProbe::BatchedProbe(Probe probe, std::uint64_t games)
    : probe_(std::move(probe)), games_(games), tallies_(std::make_shared<decltype(tallies_)::element_type>()) {
  for (std::uint64_t batch = 1; batch <= kBatches && games >= kFewestGamesInBatches; ++batch)
    ends_.push_back(games * batch / kBatches);
}

std::vector<Job> BatchedProbe::jobs() const {
  std::vector<Job> jobs = probe_.jobs(games_);
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    jobs[index].looks = ends_;
    jobs[index].enough = [tallies = tallies_, index, count = jobs.size()](const Tally& tally) {
      tallies->try_emplace(tally.games, count).first->second[index] = tally;
      return false;
    };
  }
  return jobs;
}

std::vector<std::optional<double>> BatchedProbe::running_values(const std::string& path) const {
  std::vector<std::optional<double>> values;
  const auto place = std::ranges::find(probe_.paths(), path) - probe_.paths().begin();
  for (const std::uint64_t end : ends_) {
    const auto found = tallies_->find(end);
    if (found == tallies_->end() || std::ranges::count(found->second, end, &Tally::games) < std::ssize(found->second))
      return {};
    values.push_back(probe_.measure(found->second).at(place).estimate.value);
  }
  return values;
}

Estimate paired_change(const BatchedProbe& now, const BatchedProbe& before, const std::string& path, double alpha) {
  const std::vector<std::optional<double>> of_now = now.running_values(path);
  const std::vector<std::optional<double>> of_before = before.running_values(path);
  const auto is_whole = [](const auto& values) {
    return !values.empty() && std::ranges::count(values, std::optional<double>()) == 0;
  };
  const auto alone = [&](const BatchedProbe& side) {
    const std::vector<Measured> figures = side.measured(alpha);
    return std::ranges::find(figures, path, &Measured::path)->estimate;
  };
  if (!is_whole(of_now) || !is_whole(of_before)) return difference_of(alone(now), alone(before));
  std::vector<double> batches;
  double change = 0;
  for (std::size_t done = 0; done < kBatches; ++done) {
    const double earlier = std::exchange(change, of_now[done].value_or(0) - of_before[done].value_or(0));
    batches.push_back(change + static_cast<double>(done) * (change - earlier));
  }
  double squares = 0;
  for (const double batch : batches) squares += (batch - change) * (batch - change);
  Estimate estimate = estimate_mean({change, squares / (kBatches * (kBatches - 1)), kBatches}, alpha);
  // The rule of three: a change may touch so few games that none of these showed it.
  const double reach = std::hypot(reach_of(estimate), std::log(alpha) / static_cast<double>(now.games()));
  estimate.low = change - reach;
  estimate.high = change + reach;
  return estimate;
}

}  // namespace lifesim
