// The optimiser, the choice among its finds, and the report each get games that the others never saw.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "engine/core/game_spec.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variable.h"
#include "sim/commands/tune/optimiser.h"
#include "sim/commands/tune/tunings.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr const char* kTunedShare = "players.0.win_share";

std::vector<Parameter> parameter_ranges(const StrategySource& strategy, const Options& options) {
  std::vector<Parameter> ranges;
  for (const std::string& word : options.all("vary")) {
    const Variable variable(word);
    const int parameter = index_by_name(strategy.parameters, variable.path);
    if (parameter < 0) {
      variable.refuse(
          fmt::format("{} has no such parameter", strategy.name),
          strategy.parameters.empty() ? "Add one to its file." : suggest(variable.path, names_of(strategy.parameters)));
    }
    ranges.push_back(
        {variable.path, strategy.parameters[parameter].value, variable.bounds().first, variable.bounds().second});
  }
  for (const Parameter& parameter : strategy.parameters) {
    if (!options.has("vary") && parameter.min && parameter.max && std::isnormal(*parameter.max - *parameter.min))
      ranges.push_back(parameter);
  }
  if (ranges.empty())
    refuse(strategy.name, "it has no parameter with a min and a max",
           "Add one to its file, or give --vary NAME=MIN..MAX.");
  return ranges;
}

struct StrategyTuning {
  MatchSetup match;
  std::vector<Parameter> ranges;
  std::uint64_t games = 0;
  std::string name;
  std::uint64_t next_game = 0;

  MatchSetup match_at(const Point& values) const {
    MatchSetup changed = match;
    std::vector<Parameter>& parameters = changed.lineup.front().parameters;
    for (std::size_t index = 0; index < ranges.size(); ++index)
      parameters[index_by_name(parameters, ranges[index].name)].set(values[index]);
    return changed;
  }

  Tally play(const std::vector<Point>& points, std::uint64_t first_game, std::uint64_t count, Runner& runner,
             const RunExtras& extras) const {
    std::vector<MatchSetup> arms;
    arms.reserve(points.size());
    for (const Point& point : points) arms.push_back(match_at(point));
    Job job = job_of(std::move(arms), count);
    job.first_game = first_game;
    return runner.run({job}, extras).front();
  }

  Tally play_afresh(const std::vector<Point>& points, Runner& runner, const std::string& label) {
    const std::uint64_t count = kFreshGamesFactor * games;
    return play(points, std::exchange(next_game, next_game + count), count, runner, {label});
  }

  // Descends in stages, each with shorter steps than the last and on new games. Gives the end of each stage.
  std::vector<Point> descend(Runner& runner) {
    constexpr std::array kFirstSteps{0.3, 0.15, 0.07};
    const int evaluations = 12 + 6 * static_cast<int>(ranges.size());
    const auto values_of = [&](const Point& unit) {
      Point values;
      for (const Parameter& range : ranges) values.push_back(value_along(range, unit[values.size()]));
      return values;
    };
    Point unit;
    for (const Parameter& range : ranges)
      unit.push_back(std::clamp((range.value - *range.min) / (*range.max - *range.min), 0.0, 1.0));
    std::vector<Point> found;
    for (const double step : kFirstSteps) {
      const std::uint64_t first_game = std::exchange(next_game, next_game + games);
      std::map<Point, double> known;
      const auto trial = [&](const Point& at) {
        const auto [entry, is_new] = known.try_emplace(values_of(at));
        if (is_new) {
          const auto done = static_cast<double>(found.size() * evaluations + known.size() - 1);
          const double trials = static_cast<double>(kFirstSteps.size()) * evaluations;
          const Tally tally =
              play({entry->first}, first_game, games, runner, {"searching", done / trials, (done + 1) / trials});
          entry->second = -ArmMeans(tally, 0, match.seating).player_win(0).value;
        }
        return runner.stopped() ? std::nan("") : entry->second;
      };
      unit = minimise(trial, unit, step, evaluations);
      found.push_back(values_of(unit));
    }
    return found;
  }

  // A start within the ranges stays, unless a find is clearly better on games that the optimiser never saw.
  Point choose(const Point& start, Runner& runner) {
    std::vector<Point> points = descend(runner);
    if (std::ranges::all_of(
            ranges, [](const Parameter& range) { return range.value >= range.min && range.value <= range.max; }))
      points.insert(points.begin(), start);
    const Tally tally = play_afresh(points, runner, "choosing");
    if (runner.stopped()) return points.back();
    std::size_t chosen = 0;
    double best_gain = 0;
    for (std::size_t arm = 1; arm < points.size(); ++arm) {
      const Estimate gain = estimate_share_difference(ArmMeans(tally, static_cast<int>(arm), match.seating).win_gap());
      if (side_of(gain, 0) <= 0 || *gain.value <= best_gain) continue;
      chosen = arm;
      best_gain = *gain.value;
    }
    return points[chosen];
  }
};

Json tune_strategy(StrategyTuning tuning, Runner& runner) {
  Point start;
  for (const Parameter& range : tuning.ranges) start.push_back(range.value);
  const Point tuned = tuning.choose(start, runner);
  const bool moved = tuned != start;
  const Tally tally = tuning.play_afresh({start, tuned}, runner, "measuring");
  const ArmMeans after(tally, 1, tuning.match.seating);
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
  strategy.name = tuning.name;
  if (runner.stopped()) strategy.description = kTuningStopped;
  const Mean unfinished = most_unfinished(tally);
  Json results{{"games", tally.games},
               {"verdict", verdict + unfinished_warning(unfinished)},
               {"unfinished_rate", Estimator{}.share(unfinished)},
               {"before", Estimator{}.share(ArmMeans(tally, 0, tuning.match.seating).player_win(0))},
               {"after", Estimator{}.share(after.player_win(0))},
               {"gain", estimate_json(gain)},
               {"gained", gained}};
  add_tuned_values(
      results, tuning.ranges, tuned,
      [&](const Point& values) { return probe_of(kTunedShare, tuning.match_at(values), ""); }, tuning.games, runner);
  results["file"] = strategy_to_json(strategy, *tuning.match.edition->spec);
  return results;
}

}  // namespace

Task strategy_tuning_task(Options& options) {
  options.forbid({"lineup", "metric", "target"}, "with --strategy, which is tuned for its win share --against others");
  MatchSetup match = options.unseated_match();
  std::vector<std::string> names = rivals_of(options, *match.edition);
  names.insert(names.begin(), options.text("strategy"));
  match.lineup = options.strategies(names, *match.edition);
  if (match.lineup.front().rollouts > 0) refuse("--strategy", "a file cannot hold search", "Tune its base strategy.");
  if (std::ranges::any_of(match.lineup.front().rules, [](const RuleSource& rule) { return bool(rule.callback); }))
    options.forbid({"to"}, "to a strategy with rules in Python or C++, which a file cannot hold");
  const std::vector<Parameter> ranges = parameter_ranges(match.lineup.front(), options);
  check_ranges(ranges);
  check_lineup(match, "tune");
  warn_of_replaced_settings(options, match, "it is only where the tuning starts");
  const StrategyTuning tuning{match, ranges, games_of_a_trial(options, probe_of(kTunedShare, match, ""), ranges.size()),
                              tuned_name(options, names.front())};
  Task task{stored_match(match), std::bind_front(tune_strategy, tuning)};
  task.setup.update(stored_ranges(ranges, tuning.games));
  return task;
}

}  // namespace lifesim
