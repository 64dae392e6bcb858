#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/analysis/estimates/unfinished.h"
#include "sim/analysis/search/search.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variable.h"
#include "sim/commands/tune/tunings.h"
#include "sim/input/records/fields.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr int kMostJudgements = 3;

// In order of precedence.
enum class TargetStatus { met, undecided, missed };

struct Target {
  MatchSetup match;
  std::string metric;
  double value = 0;
  double tolerance = 0;

  // Met when every interval lies within the tolerance, and missed when one lies beyond it.
  TargetStatus status(const Played& played) const {
    if (!metric_at(metric).is_share() && fewest_games(played.tallies) < kFewestGamesToJudgeAMean)
      return TargetStatus::undecided;
    // Any one estimate can miss the target, so they share the error rate.
    const double alpha = kUsualAlpha / static_cast<double>(played.measured().size());
    TargetStatus worst = TargetStatus::met;
    for (const Measured& found : played.measured(alpha)) {
      const Estimate estimate =
          allowing_for_unfinished(found.path, found.estimate, most_unfinished(played.tallies).value);
      if (side_of(estimate, value - tolerance) < 0 || side_of(estimate, value + tolerance) > 0)
        return TargetStatus::missed;
      if (!estimate.low || *estimate.low < value - tolerance || *estimate.high > value + tolerance)
        worst = TargetStatus::undecided;
    }
    return worst;
  }

  std::string verdict(const Played& played) const {
    const std::vector<Measured> after = played.measured();
    const Measured furthest = std::ranges::max(
        after, {}, [&](const Measured& found) { return std::abs(found.estimate.value.value_or(0) - value); });
    const bool is_share = metric_at(metric).is_share();
    const std::string goal = is_share ? fmt::format("{} ±{:g} pts", percent_phrase(value), 100 * tolerance)
                                      : fmt::format("{} ±{:.3g}", plain_number(value), tolerance);
    const std::string seen =
        fmt::format("on games that the search never saw, {} is {}",
                    after.size() > 1 ? "the furthest from it, " + furthest.path + "," : furthest.path,
                    report::figure_text({furthest.estimate, metric_at(furthest.path).unit}));
    switch (status(played)) {
      case TargetStatus::met: return fmt::format("The target of {} is met: {}.", goal, seen);
      case TargetStatus::missed:
        return fmt::format("The target of {} is not met: {}. Try a wider range, another value or more --games.", goal,
                           seen);
      default:
        return fmt::format("These games cannot tell whether the target of {} is met: {}. Try {}.", goal, seen,
                           most_unfinished(played.tallies).value > tolerance && is_share ? "a higher rules.max_turns"
                                                                                         : "more --games");
    }
  }
};

Parameter edition_range(const Variable& variable, const Edition& edition) {
  if (!variable.is_in_edition())
    variable.refuse("that is not an edition value", "Give a --set path, or add --strategy to tune its parameters.");
  const auto [min, max] = variable.bounds();
  if (variable.scales()) return {variable.path, 1, min, max};
  const std::vector<std::pair<std::string, Value>> present = values_at(edition, variable.path);
  const Json number = json_of(present.front().second);
  if (!number.is_number()) variable.refuse("that value is not a number", "Try each of its settings with sweep.");
  if (std::ranges::any_of(present, [&](const auto& other) { return other.second != present.front().second; }))
    variable.refuse("the path matches values that differ", "Scale them with *=, as in decks.career.*.salary*=0.5..2.");
  return {variable.path, number.get<double>(), min, max};
}

// Nearness to the target is all that counts, so a change costs next to nothing. A value that an earlier parameter
// `overlaps` must be set even to its start.
search::Parameter even_levels(const Parameter& range, bool whole, bool overlaps) {
  constexpr int kSteps = 1'000;
  constexpr double kCostOfAChange = 0.001;
  std::set<double> values{std::clamp(range.value, *range.min, *range.max)};
  for (int step = 0; step <= kSteps; ++step) values.insert(value_along(range, step / double{kSteps}, whole));
  search::Parameter parameter{range.name};
  for (const double value : values) {
    if (value <= range.value) parameter.start = parameter.size();
    parameter.levels.push_back({value, value == range.value ? 0 : kCostOfAChange});
    if (value != range.value || overlaps) parameter.levels.back().changes = {range.name + "=" + plain_number(value)};
  }
  return parameter;
}

struct TargetInput {
  Target target;
  std::vector<Parameter> ranges;
  search::Space space;
  Learner learner;
  std::uint64_t games = 0;
  std::string name;

  Probe probe_on(const EditionPtr& edition, const Learner& players) const {
    return probe_of(target.metric, moved_to(edition, target.match, players), "--metric");
  }
};

void add_values_at(const search::Setting& setting, const TargetInput& input, Json& results, Runner& runner) {
  std::vector<double> tuned(setting.size());
  for (std::size_t index = 0; index < tuned.size(); ++index)
    tuned[index] = input.space.parameters[index].levels[setting[index]].value;
  const auto probe_at = [&](const std::vector<double>& values) {
    std::vector<std::string> changes(values.size());
    for (std::size_t index = 0; index < changes.size(); ++index)
      changes[index] = input.ranges[index].name + "=" + plain_number(values[index]);
    MatchSetup match = input.target.match;
    match.edition = varied_edition(*match.edition, changes);
    return probe_of(input.target.metric, match, "--metric");
  };
  add_tuned_values(results, input.ranges, tuned, probe_at, input.games, runner);
}

Json tune_to_target(const TargetInput& input, Runner& runner) {
  constexpr double kNearEnough = 0.005;  // of a share, or of the size of anything else
  constexpr std::uint64_t kTrialsInAMeasurement = 3;
  const std::uint64_t fresh_games = kFreshGamesFactor * input.games;
  const Probe as_it_stands = probe_of(input.target.metric, input.target.match, "--metric");
  const Played before = play_probes({&as_it_stands, 1}, fresh_games, 0, runner, {"measuring the start"}).front();
  Target target = input.target;
  const double size = target.value != 0 ? target.value : before.measured().front().estimate.value.value_or(0);
  target.tolerance = kNearEnough * (metric_at(target.metric).is_share() ? 1 : std::abs(size));

  Check goal{.metric = target.metric,
             .cap = fresh_games,
             .probe = as_it_stands,
             .probe_on = std::bind_front(&TargetInput::probe_on, &input),
             .is_a_target = true};
  for (const std::string& path : as_it_stands.paths())
    goal.allowed.push_back({path, target.value - target.tolerance, target.value + target.tolerance});
  search::Evaluator evaluator({goal}, input.space, input.learner, kTrialsInAMeasurement * input.games);
  evaluator.share_out_games(runner);
  search::Search optimiser(evaluator, runner, target.match.seed);
  optimiser.run();
  std::optional<Played> after;
  for (int judgement = 1; !after; ++judgement) {
    const Probe probe = input.probe_on(input.space.edition_at(optimiser.best()), input.learner);
    after = play_probes({&probe, 1}, fresh_games, evaluator.take_games(fresh_games), runner, {"measuring"}).front();
    if (judgement < kMostJudgements && !runner.stopped() && target.status(*after) != TargetStatus::met &&
        optimiser.relearns()) {
      const search::Setting judged = optimiser.best();
      optimiser.run_again();
      if (optimiser.best() != judged) after.reset();
    }
  }

  Json metrics = Json::array();
  for (const Measured& found : after->measured()) {
    metrics.push_back({{"path", found.path},
                       {"before", estimate_json(before.measured()[metrics.size()].estimate)},
                       {"after", estimate_json(found.estimate)}});
  }
  const TargetStatus status = runner.stopped() ? TargetStatus::undecided : target.status(*after);
  const Mean unfinished = most_unfinished(after->tallies);
  Json results{{"games", fewest_games(after->tallies)},
               {"verdict", (runner.stopped() ? std::string(kTuningStopped) : target.verdict(*after)) +
                               unfinished_warning(unfinished, "the games with the new values") +
                               unfinished_warning(most_unfinished(before.tallies), "the games with the old values")},
               {"reached", status == TargetStatus::met},
               {"status", std::array{"met", "undecided", "missed"}[static_cast<int>(status)]},
               {"tolerance", target.tolerance},
               {"unfinished_rate", Estimator{}.share(unfinished)},
               {"metrics", std::move(metrics)}};
  add_values_at(optimiser.best(), input, results, runner);
  const EditionPtr changed = input.space.edition_at(optimiser.best());
  if (const MatchSetup judged = moved_to(changed, target.match, input.learner); has_learned_player(judged))
    results["strategies"] = stored_match(judged)["strategies"];
  Edition edition = *changed;
  edition.name = input.name;
  edition.provenance.erase("tuning");
  if (runner.stopped()) edition.provenance["tuning"] = kTuningStopped;
  results["file"] = edition_to_json(edition);
  return results;
}

}  // namespace

Task target_task(Options& options) {
  options.forbid({"against"}, "without --strategy");
  if (options.has("target")) options.require("metric", "players.0.win_share");
  TargetInput input{
      .target = {match_for(options.text("metric"), options), options.text("metric", "players.*.win_share")},
      .learner = options.learner};
  Target& target = input.target;
  const Probe probe = probe_of(target.metric, target.match, "--metric");
  const Metric& metric = metric_at(target.metric);
  if (metric.role == Metric::Role::win_share) {
    target.value = 1.0 / static_cast<double>(target.match.lineup.size());
  } else if (metric.unit != Unit::points) {
    options.require("target", "80");
  }
  if (options.has("target")) target.value = parse_real(options.text("target"), "--target");
  check_level(target.metric, target.value, "--target");

  input.space.edition = target.match.edition;
  std::set<std::string> moved;
  for (const std::string& word : options.all("vary")) {
    const Variable variable(word);
    const Parameter& range = input.ranges.emplace_back(edition_range(variable, *target.match.edition));
    std::set<std::string> places = variable.places(target.match);
    moved.merge(places);
    input.space.parameters.push_back(
        even_levels(range, variable.is_whole() && range.value == std::round(range.value), !places.empty()));
  }
  check_ranges(input.ranges);
  // Either end of the ranges is refused at once if the rules do not allow it.
  for (const bool is_top : {false, true}) {
    search::Setting end;
    for (const search::Parameter& parameter : input.space.parameters) end.push_back(is_top ? parameter.size() - 1 : 0);
    check_lineup({varied_edition(*target.match.edition, input.space.changes(end)), target.match.lineup}, "tune");
  }
  varied_edition(*target.match.edition, input.space.changes(input.space.start()));
  refuse_idle_variables(options.all("vary"), target.match);
  warn_of_replaced_settings(options, target.match, "it is only where the tuning starts");
  input.games = games_of_a_trial(options, probe, input.ranges.size());
  input.name = tuned_name(options, target.match.edition->name);
  Json setup = stored_match(target.match);
  setup.update(stored_ranges(input.ranges, input.games));
  setup.update({{"metric", target.metric}, {"target", target.value}});
  return {std::move(setup), std::bind_front(tune_to_target, std::move(input))};
}

}  // namespace lifesim
