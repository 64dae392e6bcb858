#include "sim/commands/tune/tune.h"

#include "engine/core/errors.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/core/outputs.h"
#include "sim/commands/estimates/metric.h"
#include "sim/commands/estimates/phrases.h"
#include "sim/commands/estimates/unfinished.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variable.h"
#include "sim/commands/tune/balance_target.h"
#include "sim/commands/tune/goals/goals.h"
#include "sim/commands/tune/goals/verdict.h"
#include "sim/commands/tune/tuning.h"
#include "sim/input/records/fields.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

std::string tuned_name(const Options& options, const std::string& original) {
  return name_for_made_file(options, original + "-tuned");
}

std::vector<Knob> parameter_knobs(const StrategySource& strategy, const Options& options) {
  std::vector<Knob> knobs;
  for (const std::string& word : options.all("vary")) {
    const Variable variable(word);
    const int parameter = index_by_name(strategy.parameters, variable.path);
    if (parameter < 0) {
      variable.refuse(
          fmt::format("{} has no such parameter", strategy.name),
          strategy.parameters.empty() ? "Add one to its file." : suggest(variable.path, names_of(strategy.parameters)));
    }
    knobs.push_back(
        {variable.path, strategy.parameters[parameter].value, variable.bounds().first, variable.bounds().second});
  }
  for (const Parameter& parameter : strategy.parameters) {
    if (options.has("vary") || !parameter.min || !parameter.max || !std::isnormal(*parameter.max - *parameter.min))
      continue;
    knobs.push_back({parameter.name, parameter.value, *parameter.min, *parameter.max});
  }
  if (knobs.empty()) {
    refuse(strategy.name, "it has no parameter with a min and a max",
           "Add one to its file, or give --vary NAME=MIN..MAX.");
  }
  return knobs;
}

// A start within the ranges stays, unless a find is clearly better on games that the optimiser never saw.
Point choose_parameters(Tuning& tuning, Runner& runner, Seating seating) {
  std::vector<Point> points = tuning.search(
      runner, [&](const Played& played) { return -ArmMeans(played.tallies.front(), 0, seating).player_win(0).value; });
  if (tuning.starts_in_range()) points.insert(points.begin(), tuning.start());
  const Tally tally = tuning.play_paired(runner, points, "choosing");
  if (runner.stopped()) return points.back();
  std::size_t chosen = 0;
  double best_gain = 0;
  for (std::size_t arm = 1; arm < points.size(); ++arm) {
    const Estimate gain = estimate_share_difference(ArmMeans(tally, static_cast<int>(arm), seating).win_gap());
    if (side_of(gain, 0) <= 0 || *gain.value <= best_gain) continue;
    chosen = arm;
    best_gain = *gain.value;
  }
  return points[chosen];
}

Json tune_strategy(Tuning tuning, Runner& runner, const std::string& name) {
  const MatchSetup before = tuning.match_at(tuning.start());
  const Point tuned = choose_parameters(tuning, runner, before.seating);
  const bool moved = tuned != tuning.start();
  tuning.find_idle_knobs(runner, tuned);
  const Tally tally = tuning.play_paired(runner, {tuning.start(), tuned}, "measuring");
  const ArmMeans after(tally, 1, before.seating);
  const Estimate gain = moved ? estimate_share_difference(after.win_gap()) : known_exactly(0);
  const bool gained = !runner.stopped() && side_of(gain, 0) > 0;

  std::string verdict = "No values were clearly better in these games, so they are left as they were.";
  if (moved)
    verdict = fmt::format("No clear gain: the new values make {} on games that the optimiser never saw.",
                          points_phrase(gain));
  if (gained)
    verdict = fmt::format("The new values gain {} on games that the optimiser never saw.", points_phrase(gain));
  if (runner.stopped()) verdict = kTuningStopped;
  StrategySource strategy = tuning.match_at(tuned).lineup.front();
  strategy.name = name;
  if (runner.stopped()) strategy.description = kTuningStopped;
  const Mean unfinished = most_unfinished(tally);
  return {{"games", tally.games},
          {"verdict", verdict + tuning.idle_warnings() + unfinished_warning(unfinished)},
          {"unfinished_rate", Estimator{}.share(unfinished)},
          {"values", tuning.knobs_json(tuned)},
          {"before", Estimator{}.share(ArmMeans(tally, 0, before.seating).player_win(0))},
          {"after", Estimator{}.share(after.player_win(0))},
          {"gain", estimate_json(gain)},
          {"gained", gained},
          {"file", strategy_to_json(strategy, *before.edition->spec)}};
}

Task strategy_tuning_task(Options& options) {
  options.forbid({"lineup", "metric", "target"}, "with --strategy, which is tuned for its win share --against others");
  MatchSetup match = options.unseated_match();
  std::vector<std::string> names = rivals_of(options, *match.edition);
  names.insert(names.begin(), options.text("strategy"));
  match.lineup = options.strategies(names, *match.edition);
  if (match.lineup.front().rollouts > 0) refuse("--strategy", "a file cannot hold search", "Tune its base strategy.");
  if (std::ranges::any_of(match.lineup.front().rules, [](const RuleSource& rule) { return bool(rule.callback); }))
    options.forbid({"to"}, "to a strategy with rules in Python or C++, which a file cannot hold");
  const std::vector<Knob> knobs = parameter_knobs(match.lineup.front(), options);
  warn_of_replaced_settings(options, match, "it is only where the tuning starts");
  const auto match_at = [match, knobs](const Point& values) {
    MatchSetup changed = match;
    std::vector<Parameter>& parameters = changed.lineup.front().parameters;
    for (std::size_t knob = 0; knob < knobs.size(); ++knob)
      parameters[index_by_name(parameters, knobs[knob].name)].set(values[knob]);
    return changed;
  };
  const Tuning tuning(knobs, match_at, "players.0.win_share", options);
  Task task{stored_match(match), [tuning, name = tuned_name(options, names.front())](Runner& runner) {
              return tune_strategy(tuning, runner, name);
            }};
  task.setup.update(tuning.setup());
  return task;
}

Knob edition_knob(const Variable& variable, const Edition& edition) {
  if (!variable.is_in_edition()) {
    variable.refuse("that is not an edition value", "Give a --set path, or add --strategy to tune its parameters.");
  }
  const auto [min, max] = variable.bounds();
  if (variable.scales()) return {variable.path, 1, min, max};
  const std::vector<std::pair<std::string, Value>> present = values_at(edition, variable.path);
  const Json number = json_of(present.front().second);
  if (!number.is_number()) variable.refuse("that value is not a number", "Try each of its settings with sweep.");
  if (std::ranges::any_of(present, [&](const auto& other) { return other.second != present.front().second; })) {
    variable.refuse("the path matches values that differ", "Scale them with *=, as in decks.career.*.salary*=0.5..2.");
  }
  return {variable.path, number.get<double>(), min, max, variable.is_whole() && number.is_number_integer()};
}

Point choose_values(Tuning& tuning, Runner& runner, const BalanceTarget& goal) {
  const auto miss = [&](const Played& played) { return goal.miss(played); };
  std::vector<Point> points = tuning.search(runner, miss);
  if (tuning.starts_in_range()) points.insert(points.begin(), tuning.start());
  const std::vector<Played> choices = tuning.play_each(runner, points, "choosing");
  return runner.stopped() ? points.back() : points[std::ranges::min_element(choices, {}, miss) - choices.begin()];
}

Json tune_edition(Tuning tuning, Runner& runner, const BalanceTarget& goal, const std::string& name) {
  using Status = BalanceTarget::Status;
  const Point tuned = choose_values(tuning, runner, goal);
  tuning.find_idle_knobs(runner, tuned);
  const std::vector<Played> played = tuning.play_each(runner, {tuning.start(), tuned}, "measuring");

  const std::vector<Measured> before = played[0].measured();
  const std::vector<Measured> after = played[1].measured();
  Json metrics = Json::array();
  for (const Measured& found : after) {
    metrics.push_back({{"path", found.path},
                       {"before", estimate_json(before[metrics.size()].estimate)},
                       {"after", estimate_json(found.estimate)}});
  }
  const double tolerance = goal.tolerance(played[0]);
  const Status status = runner.stopped() ? Status::undecided : goal.status(played[1], tolerance);
  const std::string verdict = runner.stopped() ? std::string(kTuningStopped) : goal.verdict(played[1], tolerance);
  const Mean unfinished = most_unfinished(played[1].tallies);
  Edition edition = *tuning.match_at(tuned).edition;
  edition.name = name;
  edition.provenance.erase("tuning");
  if (runner.stopped()) edition.provenance["tuning"] = kTuningStopped;
  return {
      {"games", fewest_games(played[1].tallies)},
      {"verdict", verdict + tuning.idle_warnings() + unfinished_warning(unfinished, "the games with the new values") +
                      unfinished_warning(most_unfinished(played[0].tallies), "the games with the old values")},
      {"reached", status == Status::met},
      {"status", BalanceTarget::kStatusNames[static_cast<int>(status)]},
      {"tolerance", tolerance},
      {"unfinished_rate", Estimator{}.share(unfinished)},
      {"values", tuning.knobs_json(tuned)},
      {"metrics", std::move(metrics)},
      {"file", edition_to_json(edition)}};
}

Task edition_tuning_task(Options& options) {
  options.forbid({"against"}, "without --strategy");
  if (options.has("target")) options.require("metric", "players.0.win_share");
  BalanceTarget goal{match_for(options.text("metric"), options), options.text("metric", "players.*.win_share")};
  probe_of(goal.metric, goal.match, "--metric");
  const Metric& metric = metric_at(goal.metric);
  if (metric.role == Metric::Role::win_share)
    goal.target = 1.0 / static_cast<double>(goal.match.lineup.size());
  else if (metric.unit != report::Unit::points)
    options.require("target", "80");
  if (options.has("target")) goal.target = parse_real(options.text("target"), "--target");
  check_level(goal.metric, goal.target, "--target");

  std::vector<Knob> knobs;
  std::vector<bool> overlaps;  // an earlier knob moves its value too, so it must be set even to its start
  std::set<std::string> moved;
  for (const std::string& word : options.all("vary")) {
    const Variable variable(word);
    knobs.push_back(edition_knob(variable, *goal.match.edition));
    std::set<std::string> places = variable.places(goal.match);
    moved.merge(places);
    overlaps.push_back(!places.empty());
  }
  const auto match_at = [match = goal.match, knobs, overlaps](const Point& values) {
    std::vector<std::string> changes;
    for (std::size_t knob = 0; knob < knobs.size(); ++knob) {
      if (values[knob] != knobs[knob].start || (overlaps[knob] && !changes.empty()))
        changes.push_back(knobs[knob].name + "=" + plain_number(values[knob]));
    }
    MatchSetup changed = match;
    changed.edition = varied_edition(*match.edition, changes);
    return changed;
  };
  const Tuning tuning(knobs, match_at, goal.metric, options);
  refuse_idle_variables(options.all("vary"), goal.match);
  warn_of_replaced_settings(options, goal.match, "it is only where the tuning starts");
  Task task{stored_match(goal.match), [tuning, goal, name = tuned_name(options, goal.match.edition->name)](
                                          Runner& runner) { return tune_edition(tuning, runner, goal, name); }};
  task.setup.update(tuning.setup());
  task.setup.update({{"metric", goal.metric}, {"target", goal.target}});
  return task;
}

}  // namespace

Task tune_task(Options& options) {
  if (options.has("goals")) return goals_task(options, tuned_name);
  if (options.has("strategy")) return strategy_tuning_task(options);
  if (options.has("vary")) return edition_tuning_task(options);
  refuse("tune", "there is nothing to tune",
         "Give --goals FILE, --strategy NAME, or --vary PATH=MIN..MAX for an edition value.");
}

Command tune_command() {
  using namespace option;
  return {
      .name = "tune",
      .summary = "Which strategy parameters win most? Which edition values meet a balance target?",
      .options = playing(
          {{"goals", "FILE", "Find the smallest change to the edition that passes this file of checks"},
           {"strategy", "STRATEGY", "Tune this strategy's parameters for the highest win share"},
           kAgainst,
           {"vary", "PATH=MIN..MAX",
            "An edition value to tune; with --strategy, one of its parameters; with --goals, the range may be left out",
            true},
           kLineup,
           {"metric", "PATH", "What edition values should balance; players.*.win_share by default"},
           {"target", "X", "The value wanted for it; a fair share, or no gain, by default"},
           {"to", "FILE.json", "Write the tuned strategy or edition there", false, true, made_file},
           kSeating,
           {"games", "N", "The games in each trial; ten times as many measure the gain"}}),
      .examples = {"tune --strategy expert --against career,career,career --to better.json",
                   "tune --lineup college,career --vary decks.career.doctor.salary=0..1000 --to fair.json",
                   "tune --edition classic --goals goals.json --vary 'decks.house.*.price' --vary rules.spinner=8..14 "
                   "--to fair.json"},
      .takes_metrics = true,
      .task = tune_task,
      .title = "Tuning",
      .describe = describe::tune};
}

}  // namespace lifesim
