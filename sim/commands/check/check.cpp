#include "sim/commands/check/check.h"

#include <fmt/format.h>

#include "sim/commands/check/check_file.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/estimates/arm_means.h"
#include "sim/commands/estimates/metric.h"
#include "sim/commands/estimates/unfinished.h"
#include "sim/commands/setup/variable.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_text.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// In order of precedence.
enum class Status { passed, undecided, failed };
constexpr std::array<std::string_view, 3> kStatusNames{"passed", "undecided", "failed"};

Status status_of(const Estimate& estimate, const Allowed& allowed) {
  if (!estimate.low) return Status::undecided;
  if (*estimate.low >= allowed.low && *estimate.high <= allowed.high) return Status::passed;
  return *estimate.high < allowed.low || *estimate.low > allowed.high ? Status::failed : Status::undecided;
}

// A share is bounded, so its interval can be trusted early. A mean can hang on a rare, huge outcome that a few thousand
// games never show, so it gets many more before its first look.
std::vector<std::uint64_t> looks_of(const Check& check) {
  constexpr std::uint64_t kGamesBeforeJudgingAMean = 90'000;
  const std::uint64_t cap = check.study.jobs.front().games;
  std::vector<std::uint64_t> looks = looks_up_to(cap, 2);
  if (!metric_at(check.metric).is_share())
    std::erase_if(looks, [&](std::uint64_t look) { return look < std::min(cap, kGamesBeforeJudgingAMean); });
  return looks;
}

// One check as it is played. A single wrong interval could decide it, so the file's 5% chance of error is split over
// every estimate and every game count at which it may stop.
class Trial {
 public:
  Trial(Check check, std::size_t estimates_in_file, bool recording)
      : check_(std::move(check)),
        looks_(looks_of(check_)),
        alpha_(kUsualAlpha / static_cast<double>(estimates_in_file * looks_.size())),
        records_(recording && check_.tolerance) {}

  Job job() const {
    Job job = check_.study.jobs.front();
    job.looks = looks_;
    job.enough = [this](const Tally& tally) { return is_decided(tally); };
    return job;
  }

  Status status(const Tally& tally) const {
    const std::vector<Estimate> found = estimates(tally);
    Status worst = Status::passed;
    for (std::size_t index = 0; index < found.size(); ++index)
      worst = std::max(worst, judged(tally, found[index], allowed(index, found)));
    return worst;
  }

  Json results(const Tally& tally) const {
    const std::vector<Estimate> found = estimates(tally);
    Json values = Json::array();
    for (std::size_t index = 0; index < found.size(); ++index) {
      const Allowed range = allowed(index, found);
      values.push_back({{"path", range.path},
                        {"estimate", estimate_json(found[index])},
                        {"within", {range.low, range.high}},
                        {"status", kStatusNames[static_cast<int>(judged(tally, found[index], range))]}});
    }
    return {{"name", check_.name},
            {"status", kStatusNames[static_cast<int>(status(tally))]},
            {"metric", check_.metric},
            {"games", tally.games},
            {"confidence", 1 - alpha_},
            {"values", std::move(values)},
            {"unfinished_rate", Estimator{}.share(most_unfinished(tally))}};
  }

  void record(const Tally& tally, Json& entry) const {
    if (!records_) return;
    Json baselines = Json::array();
    for (const Estimate& estimate : estimates(tally)) baselines.push_back(baseline_of(estimate));
    entry["baseline"] = baselines.size() == 1 ? baselines[0] : baselines;
  }

  const Json& setup() const { return check_.study.setup; }

 private:
  Status judged(const Tally& tally, const Estimate& estimate, const Allowed& range) const {
    if (!metric_at(check_.metric).is_share() && tally.games < kFewestGamesToJudgeAMean) return Status::undecided;
    const Status status = status_of(estimate, range);
    return mostly_unfinished(tally) ? std::max(status, Status::undecided) : status;
  }

  bool mostly_unfinished(const Tally& tally) const {
    return is_mostly_unfinished(check_.metric, most_unfinished(tally).value);
  }

  std::vector<Estimate> estimates(const Tally& tally) const {
    const std::vector<Measured> measured = measure(check_.study.conclude({tally}, alpha_), check_.metric, check_.name);
    std::vector<Estimate> found(check_.allowed.size());
    for (std::size_t index = 0; index < std::min(found.size(), measured.size()); ++index)
      found[index] = measured[index].estimate;
    return found;
  }

  // To a hundredth of the tolerance, so that the file stays readable.
  double baseline_of(const Estimate& estimate) const {
    const double step = std::pow(10.0, std::floor(std::log10(*check_.tolerance)) - 2);
    const double rounded = std::round(estimate.value.value_or(0) / step) * step;
    return std::isfinite(rounded) ? std::stod(plain_number(rounded)) : estimate.value.value_or(0);
  }

  Allowed allowed(std::size_t index, const std::vector<Estimate>& found) const {
    if (!records_) return check_.allowed[index];
    const double baseline = baseline_of(found[index]);
    return {check_.allowed[index].path, baseline - *check_.tolerance, baseline + *check_.tolerance};
  }

  bool is_decided(const Tally& tally) const {
    constexpr double kBaselineReach = 0.25;  // of the tolerance, which leaves room for later runs to pass
    if (is_mostly_unfinished(check_.metric, estimate_share(most_unfinished(tally), alpha_).low.value_or(0)))
      return true;
    if (!records_) return status(tally) != Status::undecided;
    return std::ranges::all_of(estimates(tally), [&](const Estimate& estimate) {
      return reach_of(estimate) <= kBaselineReach * *check_.tolerance;
    });
  }

  Check check_;
  std::vector<std::uint64_t> looks_;
  double alpha_;
  bool records_;
};

Json run_checks(const std::vector<Trial>& trials, Json recorded, Runner& runner) {
  std::vector<Job> jobs;
  jobs.reserve(trials.size());
  for (const Trial& trial : trials) jobs.push_back(trial.job());
  const std::vector<Tally> tallies = runner.run(jobs);

  Status worst = Status::passed;
  std::array<int, 3> counts{};
  std::uint64_t games = 0;
  Json checks = Json::array();
  for (std::size_t index = 0; index < trials.size(); ++index) {
    const Status status = trials[index].status(tallies[index]);
    worst = std::max(worst, status);
    ++counts.at(static_cast<int>(status));
    games += tallies[index].games;
    checks.push_back(trials[index].results(tallies[index]));
    if (!recorded.is_null()) trials[index].record(tallies[index], recorded["checks"][index]);
  }
  Json results{{"games", games}, {"status", kStatusNames[static_cast<int>(worst)]}};
  for (std::size_t status = 0; status < counts.size(); ++status) results[kStatusNames[status]] = counts[status];
  results["checks"] = std::move(checks);
  if (!recorded.is_null()) results["recorded"] = std::move(recorded);
  return results;
}

// A stopped run would record baselines from too few games.
std::string recorded_file(const SavedResult& result) {
  return result.json().contains("partial") ? "" : json_text(result.json()["results"]["recorded"]);
}

ExitStatus exit_status_of_checks(const JsonReader& results) {
  return std::array{kDone, kCheckUndecided,
                    kCheckFailed}[results["status"].choice({kStatusNames.begin(), kStatusNames.end()})];
}

}  // namespace

Task check_task(Options& options) {
  const std::filesystem::path path = options.input_file();
  const bool recording = options.has("record");
  const Json file = read_json(path);
  const std::size_t files_before = options.folder.files_noted();
  options.folder = options.folder.of(path);
  std::vector<Check> checks = read_checks({file, path.string()}, options, recording);
  const std::filesystem::path record_folder = std::filesystem::path(options.text("record")).parent_path();
  if (recording && options.folder.files_noted() > files_before &&
      !is_same_file(options.folder.path / ".", record_folder / ".")) {
    refuse("--record", "the checks name files relative to their own folder", "Record into a new file in that folder.");
  }

  std::size_t estimates = 0;
  for (const Check& check : checks) estimates += check.allowed.size();
  const auto trials = std::make_shared<std::vector<Trial>>();
  Json setups = Json::array();
  for (Check& check : checks) setups.push_back(trials->emplace_back(std::move(check), estimates, recording).setup());
  return {
      {{"file", path.string()}, {"content", file}, {"checks", std::move(setups)}, {"games_version", kGamesVersion}},
      [trials, recorded = recording ? file : Json()](Runner& runner) { return run_checks(*trials, recorded, runner); }};
}

Command check_command() {
  using namespace option;
  return {.name = "check",
          .summary = "Is the game still balanced? For CI: exits with 0, 1 (failed) or 3 (undecided)",
          .operands = {"FILE", 1, 1},
          .options = {{"junit", "FILE.xml", "Also write JUnit XML", false, true, junit_xml},
                      {"record", "NEW.json", "Write a copy of the file with today's values as its baselines", false,
                       true, recorded_file},
                      kThreads,
                      kEngine,
                      kJson,
                      kOut},
          .examples = {"check balance.json --junit balance.xml"},
          .task = check_task,
          .title = "Balance check",
          .describe = describe::check,
          .status = exit_status_of_checks};
}

}  // namespace lifesim
