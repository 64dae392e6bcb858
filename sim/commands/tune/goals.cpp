
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "sim/analysis/experiments/trial.h"
#include "sim/analysis/search/search.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variant.h"
#include "sim/commands/setup/vary.h"
#include "sim/commands/studies/check_file.h"
#include "sim/commands/tune/tunings.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

using search::GoalSet;
using search::Setting;

struct GoalsInput {
  std::vector<Check> checks;
  search::Space space;
  Learner learner;
  VariantWriter variant;
  std::optional<std::uint64_t> games;
  std::uint64_t seed = 0;
};

class GoalTuning {
 public:
  GoalTuning(const GoalsInput& input, Runner& runner)
      : input_(input),
        runner_(runner),
        evaluator_(input.checks, input.space, input.learner, input.games),
        setting_(input.space.start()),
        trials_(trials_of(input.checks, kUsualAlpha)) {}

  // It opens with the very games of `check`, so whatever passes that is left alone.
  Json run() {
    constexpr int kMostSearchesAgain = 3;
    play_trials(trials_, runner_, {"checking the goals"}, true);
    if (worst_status(trials_) == CheckStatus::passed || runner_.stopped()) return results();
    evaluator_.share_out_games(runner_);
    search::Search optimiser(evaluator_, runner_, input_.seed);
    optimiser.run();
    for (const std::size_t goal : evaluator_.tunable()) before_[goal] = evaluator_.measured(input_.space.start(), goal);
    judge(optimiser.best());
    if (runner_.stopped() || goals_that_are(CheckStatus::passed, false).empty()) return results();
    const bool near_miss = optimiser.seems_to_pass();
    // The changed game may be best played another way, which the search has yet to see.
    for (int again = 0; again < kMostSearchesAgain && optimiser.seems_to_pass() && !runner_.stopped(); ++again) {
      const bool has_new_players = optimiser.relearns();
      optimiser.run_again();
      judge(optimiser.best());
      if (!has_new_players || goals_that_are(CheckStatus::passed, false).empty()) break;
    }
    // A goal that is far off may be hidden behind the others. Met alone, it gives the search a better place to start.
    std::optional<search::Search> lead = find_conflicts(optimiser);
    if (!near_miss && lead && optimiser.succeeds_from(std::move(*lead))) {
      judge(optimiser.best());
      find_conflicts(optimiser);
    }
    return results();
  }

 private:
  // Among those that play the edition.
  GoalSet goals_that_are(CheckStatus status, bool are = true) const {
    GoalSet goals = evaluator_.tunable();
    std::erase_if(goals, [&](std::size_t goal) { return (trials_[goal].status() == status) != are; });
    return goals;
  }

  // On games that the search never saw: at least a measurement's, so that the figures are worth reading, and not so
  // many that a value on the edge of its range takes hours.
  std::vector<Trial> tried(const Setting& setting, const GoalSet& goals) {
    constexpr double kAlphaOfAnAttempt = 0.001;  // far below that of `check`, since a false "met" gets printed
    constexpr std::uint64_t kMostMeasurements = 32;
    const EditionPtr edition = input_.space.edition_at(setting);
    std::vector<Check> checks;
    std::uint64_t most = 0;
    for (const std::size_t goal : goals) {
      Check& check = checks.emplace_back(input_.checks[goal]);
      if (check.probe_on) {
        check.probe = check.probe_on(edition, input_.learner);
        check.fewest = evaluator_.games(goal);
        check.cap = std::min(check.cap, kMostMeasurements * check.fewest);
      }
      most = std::max(most, check.cap);
    }
    std::vector<Trial> trials = trials_of(checks, kAlphaOfAnAttempt, false, evaluator_.take_games(most));
    play_trials(trials, runner_, {"judging on fresh games"});
    return trials;
  }

  void judge(const Setting& setting) {
    GoalSet all(input_.checks.size());
    std::iota(all.begin(), all.end(), 0);
    setting_ = setting;
    trials_ = tried(setting, all);
  }

  // Gives the search that met a failed goal alone, unless some goal is out of reach.
  std::optional<search::Search> find_conflicts(const search::Search& optimiser) {
    conflicts_.clear();
    const GoalSet failed = goals_that_are(CheckStatus::failed);
    GoalSet reachable = evaluator_.tunable();
    std::vector<search::Search> lone;
    for (const std::size_t goal : failed) {
      const Setting& nearest = lone.emplace_back(optimiser.alone(goal)).best();
      const Trial trial = nearest == setting_ ? trials_[goal] : tried(nearest, {goal}).front();
      if (runner_.stopped()) return std::nullopt;
      if (trial.status() == CheckStatus::failed) std::erase(reachable, goal);
      conflicts_.push_back({{"check", goal}, {"with", Json::array()}, {"alone", trial.results()}});
    }
    for (std::size_t index = 0; index < failed.size(); ++index) {
      GoalSet others = reachable;
      if (std::erase(others, failed[index]) > 0)
        conflicts_[index]["with"] = lone[index].obstacles_to(failed[index], others);
    }
    if (lone.empty() || reachable != evaluator_.tunable()) return std::nullopt;
    return std::move(lone.front());
  }

  // `learned` gets the players who judged a changed edition, by its hash.
  Json checks_json(Json& learned) const {
    Json checks = Json::array();
    for (const Trial& trial : trials_) {
      const auto before = before_.find(checks.size());
      Json check = trial.results();
      check["plays_edition"] = bool(trial.check().probe_on);
      if (trial.check().probe_on && setting_ != input_.space.start() && !runner_.stopped()) {
        trial.check().probe_on(input_.space.edition_at(setting_),
                               [&](const Edition& edition) { return learned[edition.hash] = input_.learner(edition); });
      }
      for (std::size_t index = 0; before != before_.end() && index < before->second.size(); ++index)
        check["values"][index]["before"] = estimate_json(before->second[index].estimate);
      checks.push_back(std::move(check));
    }
    return checks;
  }

  Json results() const {
    Edition tuned = *input_.space.edition_at(setting_);
    Json values = Json::array();
    for (const Json& change : changes_since(*input_.space.edition, tuned))
      values.push_back({{"name", change["path"]}, {"from", change["from"]}, {"to", change["to"]}});
    const CheckStatus status = runner_.stopped() ? CheckStatus::undecided : worst_status(trials_);
    Json learned = Json::object();
    Json results{{"games", runner_.games_played()},
                 {"verdict", ""},
                 {"reached", status == CheckStatus::passed},
                 {"status", std::array{"met", "undecided", "missed"}[static_cast<int>(status)]},
                 {"values", std::move(values)},
                 {"checks", checks_json(learned)},
                 {"conflicts", conflicts_},
                 {"file", input_.variant.file(tuned)}};
    if (!learned.empty()) results["learned"] = std::move(learned);
    results["verdict"] =
        runner_.stopped() ? std::string(kTuningStopped) : goals_verdict(JsonReader(results, "the result"));
    if (status != CheckStatus::passed)
      results["file"]["provenance"]["tuning"] =
          runner_.stopped() ? kTuningStopped : "These values were not shown to meet every goal.";
    return results;
  }

  const GoalsInput& input_;
  Runner& runner_;
  search::Evaluator evaluator_;
  Setting setting_;
  std::vector<Trial> trials_;  // of that setting
  std::map<std::size_t, std::vector<Measured>> before_;
  Json conflicts_ = Json::array();
};

}  // namespace

Task goals_task(Options& options) {
  options.forbid({"strategy", "against", "lineup", "metric", "target", "seating"},
                 "with --goals, which say what to play");
  constexpr double kMostTimes = 1.5;
  const EditionPtr edition = options.edition();
  GoalsInput input{.space = read_parameters(edition, options.all("vary"), kMostTimes),
                   .learner = options.learner,
                   .variant = {options, edition, tuned_name(options, edition->name)},
                   .seed = options.seed()};
  if (options.has("games")) input.games = options.count("games", 0, 1, kMaxGames / 10'000);

  const std::filesystem::path path = options.folder.noted(options.folder.path / options.text("goals"));
  const Json file = read_json(path);
  const InputFolder here = std::exchange(options.folder, options.folder.of(path));
  const JsonReader reader(file, path.string());
  input.checks = read_checks(reader, options, {edition, input.variant.base()->hash});
  options.folder = here;
  if (std::ranges::none_of(input.checks, [](const Check& check) { return bool(check.probe_on); })) {
    refuse(path.string(), fmt::format("no check plays {}, the edition being tuned", in_quotes(edition->name)),
           "Give --edition, and take \"edition\" out of the checks that should play it.");
  }
  Json setups = Json::array();
  for (const Check& check : input.checks) {
    if (const JsonReader entry = reader["checks"].at(setups.size());
        check.probe_on && entry[entry.has("compare") ? "compare" : "simulate"].has("edition")) {
      options.warnings.push_back(entry.where() +
                                 ": it names the edition being tuned, so it is tuned for. Take \"edition\" out of it "
                                 "before you check the variant.");
    }
    setups.push_back(check.setup);
  }

  Json setup{{"edition", stored_edition(*edition)}, {"goals", path.string()}, {"content", file},
             {"checks", std::move(setups)},         {"vary", Json::array()},  {"seed", std::to_string(input.seed)},
             {"games_version", kGamesVersion}};
  if (input.games) setup["games"] = *input.games;
  for (const search::Parameter& parameter : input.space.parameters) {
    Json& entry = setup["vary"].emplace_back(Json{{"name", parameter.name}});
    if (parameter.numeric)
      entry.update({{"min", parameter.levels.front().value}, {"max", parameter.levels.back().value}});
  }
  return {std::move(setup), [input](Runner& runner) { return GoalTuning(input, runner).run(); }};
}

}  // namespace lifesim
