#include "sim/commands/check/check.h"

#include <algorithm>

#include "sim/analysis/experiments/trial.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/studies/check_file.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_text.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

Json run_checks(std::vector<Trial> trials, Json recorded, Runner& runner) {
  play_trials(trials, runner, {});
  std::array<int, 3> counts{};
  std::uint64_t games = 0;
  Json checks = Json::array();
  for (const Trial& trial : trials) {
    ++counts.at(static_cast<int>(trial.status()));
    games += trial.games();
    if (!recorded.is_null()) trial.record(recorded["checks"][checks.size()]);
    checks.push_back(trial.results());
  }
  Json results{{"games", games}, {"status", kCheckStatusNames[static_cast<int>(worst_status(trials))]}};
  for (std::size_t status = 0; status < counts.size(); ++status) results[kCheckStatusNames[status]] = counts[status];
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
                    kCheckFailed}[results["status"].choice({kCheckStatusNames.begin(), kCheckStatusNames.end()})];
}

}  // namespace

Task check_task(Options& options) {
  const std::filesystem::path path = options.input_file();
  const bool recording = options.has("record");
  const Json file = read_json(path);
  const EditionPtr served = options.has("edition") ? options.edition() : nullptr;
  options.seed();  // so that a fault in it is not laid at the file
  const std::size_t files_before = options.folder.files_noted();
  options.folder = options.folder.of(path);
  const std::vector<Check> checks = read_checks({file, path.string()}, options, {served, "", recording});
  const std::filesystem::path record_folder = std::filesystem::path(options.text("record")).parent_path();
  if (recording && options.folder.files_noted() > files_before &&
      !is_same_file(options.folder.path / ".", record_folder / ".")) {
    refuse("--record", "the checks name files relative to their own folder", "Record into a new file in that folder.");
  }

  if (served && std::ranges::none_of(checks, [](const Check& check) { return bool(check.probe_on); })) {
    refuse("--edition", "every check names an edition of its own, so it would not be checked",
           "Take \"edition\" out of the checks that should play it.");
  }

  Json setups = Json::array();
  for (const Check& check : checks) setups.push_back(check.setup);
  return {{{"file", path.string()}, {"content", file}, {"checks", std::move(setups)}, {"games_version", kGamesVersion}},
          [trials = trials_of(checks, kUsualAlpha, recording), recorded = recording ? file : Json()](Runner& runner) {
            return run_checks(trials, recorded, runner);
          }};
}

Command check_command() {
  using namespace option;
  return {.name = "check",
          .summary = "Is the game still balanced? For CI: exits with 0, 1 (failed) or 3 (undecided)",
          .operands = {"FILE", 1, 1},
          .options = {{"edition", "NAME|FILE", "The edition for the checks that name none"},
                      {"seed", "S", "The seed for the checks that name none; 1 by default"},
                      {"junit", "FILE.xml", "Also write JUnit XML", false, true, junit_xml},
                      {"record", "NEW.json", "Write a copy of the file with today's values as its baselines", false,
                       true, recorded_file},
                      kThreads,
                      kEngine,
                      kJson,
                      kOut},
          .examples = {"check balance.json --junit balance.xml", "check goals.json --edition fair.json"},
          .takes_metrics = true,
          .task = check_task,
          .title = "Balance check",
          .describe = describe::check,
          .status = exit_status_of_checks};
}

}  // namespace lifesim
