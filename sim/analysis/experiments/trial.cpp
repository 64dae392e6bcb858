#include "sim/analysis/experiments/trial.h"

#include <algorithm>
#include <cmath>

#include "sim/analysis/estimates/unfinished.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

CheckStatus status_of(const Estimate& estimate, const Allowed& allowed) {
  if (!estimate.low) return CheckStatus::undecided;
  if (*estimate.low >= allowed.low && *estimate.high <= allowed.high) return CheckStatus::passed;
  return *estimate.high < allowed.low || *estimate.low > allowed.high ? CheckStatus::failed : CheckStatus::undecided;
}

// A share is bounded, so its interval can be trusted early. A mean can hang on a rare, huge outcome that a few thousand
// games never show, so it gets many more before its first look.
std::vector<std::uint64_t> looks_of(const Check& check) {
  constexpr std::uint64_t kGamesBeforeJudgingAMean = 90'000;
  std::vector<std::uint64_t> looks = looks_up_to(check.cap, 2);
  const std::uint64_t fewest =
      std::max(check.fewest, metric_at(check.metric).is_share() ? 0 : kGamesBeforeJudgingAMean);
  std::erase_if(looks, [&](std::uint64_t look) { return look < std::min(check.cap, fewest); });
  return looks;
}

std::string_view status_name(CheckStatus status) { return kCheckStatusNames[static_cast<int>(status)]; }

}  // namespace

Trial::Trial(Check check, double alpha, bool recording, std::uint64_t first_game)
    : check_(std::move(check)),
      looks_(looks_of(check_)),
      alpha_(alpha / static_cast<double>(looks_.size())),
      records_(recording && check_.tolerance),
      first_game_(first_game) {
  tallies_ = blank_tallies(check_.probe.jobs(0));
  found_ = check_.probe.measure(tallies_, alpha_);
}

std::uint64_t Trial::games() const { return fewest_games(tallies_); }

std::vector<Job> Trial::next_jobs() const {
  const auto look = std::ranges::upper_bound(looks_, games());
  if (look == looks_.end() || (games() > 0 && is_decided())) return {};
  return check_.probe.jobs(*look - games(), first_game_ + games());
}

void Trial::add(std::span<const Tally> tallies) {
  for (std::size_t job = 0; job < tallies.size(); ++job) tallies_[job] += tallies[job];
  found_ = check_.probe.measure(tallies_, alpha_);
}

CheckStatus Trial::status() const {
  CheckStatus worst = CheckStatus::passed;
  for (std::size_t index = 0; index < found_.size(); ++index)
    worst = std::max(worst, judged(found_[index].estimate, allowed(index)));
  return worst;
}

Json Trial::results() const {
  Json values = Json::array();
  for (std::size_t index = 0; index < found_.size(); ++index) {
    const Allowed range = allowed(index);
    values.push_back({{"path", range.path},
                      {"estimate", estimate_json(found_[index].estimate)},
                      {"within", {range.low, range.high}},
                      {"status", status_name(judged(found_[index].estimate, range))}});
  }
  return {{"name", check_.name},
          {"status", status_name(status())},
          {"metric", check_.metric},
          {"games", games()},
          {"confidence", 1 - alpha_},
          {"values", std::move(values)},
          {"unfinished_rate", Estimator{}.share(most_unfinished(tallies_))}};
}

void Trial::record(Json& entry) const {
  if (!records_ || status() != CheckStatus::passed) return;
  Json baselines = Json::array();
  for (const Measured& found : found_) baselines.push_back(baseline_of(found.estimate));
  entry["baseline"] = baselines.size() == 1 ? baselines[0] : baselines;
}

CheckStatus Trial::judged(const Estimate& estimate, const Allowed& range) const {
  if (!metric_at(check_.metric).is_share() && games() < kFewestGamesToJudgeAMean) return CheckStatus::undecided;
  const CheckStatus status = status_of(estimate, range);
  return is_mostly_unfinished(check_.metric, most_unfinished(tallies_).value) ? std::max(status, CheckStatus::undecided)
                                                                              : status;
}

// To a hundredth of the tolerance, so that the file stays readable.
double Trial::baseline_of(const Estimate& estimate) const {
  const double step = std::pow(10.0, std::floor(std::log10(*check_.tolerance)) - 2);
  const double rounded = std::round(estimate.value.value_or(0) / step) * step;
  return std::isfinite(rounded) ? std::stod(plain_number(rounded)) : estimate.value.value_or(0);
}

Allowed Trial::allowed(std::size_t index) const {
  if (!records_) return check_.allowed[index];
  const double baseline = baseline_of(found_[index].estimate);
  return {check_.allowed[index].path, baseline - *check_.tolerance, baseline + *check_.tolerance};
}

bool Trial::is_decided() const {
  constexpr double kBaselineReach = 0.25;  // of the tolerance, which leaves room for later runs to pass
  if (records_) {
    return std::ranges::all_of(
        found_, [&](const Measured& found) { return reach_of(found.estimate) <= kBaselineReach * *check_.tolerance; });
  }
  return status() != CheckStatus::undecided ||
         is_mostly_unfinished(check_.metric, estimate_share(most_unfinished(tallies_), alpha_).low.value_or(0));
}

std::vector<Trial> trials_of(const std::vector<Check>& checks, double alpha, bool recording, std::uint64_t first_game) {
  double estimates = 0;
  for (const Check& check : checks) estimates += static_cast<double>(check.allowed.size());
  std::vector<Trial> trials;
  trials.reserve(checks.size());
  for (const Check& check : checks) trials.emplace_back(check, alpha / estimates, recording, first_game);
  return trials;
}

void play_trials(std::vector<Trial>& trials, Runner& runner, const RunExtras& extras, bool until_a_failure) {
  double done = extras.progress_from;
  while (!runner.stopped() && !(until_a_failure && worst_status(trials) == CheckStatus::failed)) {
    std::vector<Job> jobs;
    std::vector<std::size_t> counts;
    double games_left = 0;
    double games_now = 0;
    for (const Trial& trial : trials) {
      const std::vector<Job> next = trial.next_jobs();
      counts.push_back(next.size());
      for (const Job& job : next) {
        games_left += static_cast<double>(trial.check().cap - trial.games()) * job.shape.arms;
        games_now += static_cast<double>(jobs.emplace_back(job).games) * job.shape.arms;
      }
    }
    if (jobs.empty()) return;
    const double from = std::exchange(done, std::lerp(done, extras.progress_to, games_now / games_left));
    const std::vector<Tally> tallies = runner.run(jobs, {extras.label, from, done});
    std::span<const Tally> rest = tallies;
    for (std::size_t index = 0; index < trials.size(); ++index) {
      if (counts[index] > 0) trials[index].add(rest.first(counts[index]));
      rest = rest.subspan(counts[index]);
    }
  }
}

CheckStatus worst_status(const std::vector<Trial>& trials) {
  CheckStatus worst = CheckStatus::passed;
  for (const Trial& trial : trials) worst = std::max(worst, trial.status());
  return worst;
}

}  // namespace lifesim
