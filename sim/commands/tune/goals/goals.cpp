#include "sim/commands/tune/goals/goals.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "sim/commands/check/trial.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/tune/goals/search.h"
#include "sim/commands/tune/goals/variant.h"
#include "sim/commands/tune/goals/verdict.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

struct GoalsInput {
  std::vector<Check> checks;
  Dials dials;
  std::optional<std::uint64_t> games;
  std::uint64_t seed = 0;
  EditionPtr base;  // without --set
  std::string extends;
  std::string name;
};

class GoalTuning {
 public:
  GoalTuning(const GoalsInput& input, Runner& runner)
      : input_(input),
        runner_(runner),
        gauge_(input.checks, input.dials, input.games),
        setting_(input.dials.start()),
        trials_(trials_of(input.checks, kUsualAlpha)) {}

  // It opens with the very games of `check`, so whatever passes that is left alone.
  Json run() {
    play_trials(trials_, runner_, {"checking the goals"}, true);
    if (worst_status(trials_) == CheckStatus::passed || runner_.stopped()) return results();
    gauge_.share_out_games(runner_);
    GoalSearch search(gauge_, runner_, input_.seed);
    search.run();
    for (const std::size_t goal : gauge_.tunable()) before_[goal] = gauge_.measured(input_.dials.start(), goal);
    judge(search.best());
    if (runner_.stopped() || goals_that_are(CheckStatus::passed, false).empty()) return results();
    const bool near_miss = search.seems_to_pass();
    if (near_miss) {
      search.run_again();
      judge(search.best());
    }
    // A goal that is far off may be hidden behind the others. Met alone, it gives the search a better place to start.
    std::optional<GoalSearch> lead = find_conflicts(search);
    if (!near_miss && lead && search.succeeds_from(std::move(*lead))) {
      judge(search.best());
      find_conflicts(search);
    }
    return results();
  }

 private:
  // Among those that play the edition.
  GoalSet goals_that_are(CheckStatus status, bool are = true) const {
    GoalSet goals = gauge_.tunable();
    std::erase_if(goals, [&](std::size_t goal) { return (trials_[goal].status() == status) != are; });
    return goals;
  }

  // On games that the search never saw: at least a measurement's, so that the figures are worth reading, and not so
  // many that a value on the edge of its range takes hours.
  std::vector<Trial> tried(const Setting& setting, const GoalSet& goals) {
    constexpr double kAlphaOfAnAttempt = 0.001;  // far below that of `check`, since a false "met" gets printed
    constexpr std::uint64_t kMostMeasurements = 32;
    const EditionPtr edition = input_.dials.edition_at(setting);
    std::vector<Check> checks;
    std::uint64_t most = 0;
    for (const std::size_t goal : goals) {
      Check& check = checks.emplace_back(input_.checks[goal]);
      if (check.probe_on) {
        check.probe = check.probe_on(edition);
        check.fewest = gauge_.games(goal);
        check.cap = std::min(check.cap, kMostMeasurements * check.fewest);
      }
      most = std::max(most, check.cap);
    }
    std::vector<Trial> trials = trials_of(checks, kAlphaOfAnAttempt, false, gauge_.take_games(most));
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
  std::optional<GoalSearch> find_conflicts(const GoalSearch& search) {
    conflicts_.clear();
    const GoalSet failed = goals_that_are(CheckStatus::failed);
    GoalSet reachable = gauge_.tunable();
    std::vector<GoalSearch> lone;
    for (const std::size_t goal : failed) {
      const Setting& nearest = lone.emplace_back(search.alone(goal)).best();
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
    if (lone.empty() || reachable != gauge_.tunable()) return std::nullopt;
    return std::move(lone.front());
  }

  Json checks_json() const {
    Json checks = Json::array();
    for (const Trial& trial : trials_) {
      const auto before = before_.find(checks.size());
      Json check = trial.results();
      check["plays_edition"] = bool(trial.check().probe_on);
      for (std::size_t index = 0; before != before_.end() && index < before->second.size(); ++index)
        check["values"][index]["before"] = estimate_json(before->second[index].estimate);
      checks.push_back(std::move(check));
    }
    return checks;
  }

  Json results() const {
    Edition tuned = *input_.dials.edition_at(setting_);
    Json values = Json::array();
    for (const Json& change : changes_since(*input_.dials.edition, tuned))
      values.push_back({{"name", change["path"]}, {"from", change["from"]}, {"to", change["to"]}});
    const CheckStatus status = runner_.stopped() ? CheckStatus::undecided : worst_status(trials_);
    Json results{{"games", runner_.games_played()},
                 {"verdict", ""},
                 {"reached", status == CheckStatus::passed},
                 {"status", std::array{"met", "undecided", "missed"}[static_cast<int>(status)]},
                 {"values", std::move(values)},
                 {"checks", checks_json()},
                 {"conflicts", conflicts_},
                 {"file", variant_json(*input_.base, input_.extends, tuned, input_.name)}};
    results["verdict"] =
        runner_.stopped() ? std::string(kTuningStopped) : goals_verdict(JsonReader(results, "the result"));
    if (status != CheckStatus::passed)
      results["file"]["provenance"]["tuning"] =
          runner_.stopped() ? kTuningStopped : "These values were not shown to meet every goal.";
    return results;
  }

  const GoalsInput& input_;
  Runner& runner_;
  Gauge gauge_;
  Setting setting_;
  std::vector<Trial> trials_;  // of that setting
  std::map<std::size_t, std::vector<Measured>> before_;
  Json conflicts_ = Json::array();
};

}  // namespace

Task goals_task(Options& options, std::string (*name_of)(const Options&, const std::string& original)) {
  options.forbid({"strategy", "against", "lineup", "metric", "target", "seating"},
                 "with --goals, which say what to play");
  GoalsInput input{.seed = options.seed(),
                   .base = options.edition(options.text("edition", kDefaultEdition), {}),
                   .extends = extends_word(options)};
  input.name = name_of(options, input.base->name);
  const EditionPtr edition = options.has("set") ? options.edition() : input.base;
  if (options.has("games")) input.games = options.count("games", 0, 1, kMaxGames / 10'000);

  const std::filesystem::path path = options.folder.noted(options.folder.path / options.text("goals"));
  const Json file = read_json(path);
  const InputFolder here = std::exchange(options.folder, options.folder.of(path));
  const JsonReader reader(file, path.string());
  input.checks = read_checks(reader, options, {edition, input.base->hash});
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
  input.dials = read_dials(edition, options);

  Json setup{{"edition", stored_edition(*edition)}, {"goals", path.string()}, {"content", file},
             {"checks", std::move(setups)},         {"vary", Json::array()},  {"seed", std::to_string(input.seed)},
             {"games_version", kGamesVersion}};
  if (input.games) setup["games"] = *input.games;
  for (const Dial& dial : input.dials.all) {
    Json& entry = setup["vary"].emplace_back(Json{{"name", dial.name}});
    if (dial.numeric) entry.update({{"min", dial.rungs.front().at}, {"max", dial.rungs.back().at}});
  }
  return {std::move(setup), [input](Runner& runner) { return GoalTuning(input, runner).run(); }};
}

}  // namespace lifesim
