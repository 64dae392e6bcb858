#include "sim/commands/learn/learn.h"

#include <fmt/ranges.h>

#include "engine/core/errors.h"
#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/analysis/learning/training.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/core/outputs.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/studies/learning_tables.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr double kUsualLearningSeconds = 170;  // of whole games on one core; most are played from half way
constexpr double kPartForMeasuring = 0.08;

std::string learning_verdict(const Trained& trained, const Estimate& gain, const std::string& start, bool stopped) {
  if (stopped) {
    return trained.has_changed()
               ? "Learning was stopped. The strategy is the best so far, and its gain was not measured in full. Give "
                 "its file to --from to learn on."
               : fmt::format("Learning was stopped before it had improved on {}, whose rules stand.", start);
  }
  if (!trained.has_changed())
    return fmt::format("Nothing learned in these games looked better than {}, so its rules stand.", start);
  if (side_of(gain, 0) > 0)
    return fmt::format("The learned strategy gains {} over {}, in games that it never saw.", points_phrase(gain),
                       start);
  return fmt::format(
      "No clear gain: the learned strategy makes {} on {}, in games that it never saw. More --games may find one.",
      points_phrase(gain), start);
}

std::string learned_description(const Tables& tables, const std::string& start, bool stopped) {
  const std::string how = tables.has_rivals()
                              ? fmt::format("against {}", fmt::join(names_of(tables.match.lineup), ", "))
                              : fmt::format("by self-play at tables of {}", fmt::join(tables.sizes, ", "));
  const std::string also = tables.sparring ? " and against " + tables.sparring->name : "";
  return fmt::format("Learned on {} {}, starting from {}{}", tables.match.edition->name, how + also, start,
                     stopped ? ", and stopped early" : "");
}

Json learn(const Tables& tables, const StrategySource& start, DecisionSet to_learn, const std::string& name,
           std::uint64_t games, Runner& runner) {
  const auto measuring = static_cast<std::uint64_t>(kPartForMeasuring * static_cast<double>(games));
  const Trained trained =
      train(tables, start, games - measuring, runner, {"learning", 0, 1 - kPartForMeasuring}, to_learn);
  const Tryout tryout =
      tables.try_out({start, trained.strategy}, start, 0, measuring, runner, {"measuring", 1 - kPartForMeasuring});
  const Edition& edition = *tables.match.edition;
  StrategySource learned = trained.strategy;
  learned.name = name;
  learned.description = learned_description(tables, start.name, runner.stopped());
  learned.learned_on = {edition.name, edition.hash};

  Json results = before_and_after(tables, tryout, 0, trained.has_changed());
  const Estimate gain = estimate_from(results["gain"]);
  results["verdict"] = learning_verdict(trained, gain, start.name, runner.stopped()) +
                       unfinished_warning(most_unfinished(tryout.by_size));
  results["gained"] = !runner.stopped() && side_of(gain, 0) > 0;
  results["rounds"] = Json::array();
  for (const TrainingRound& round : trained.rounds)
    results["rounds"].push_back(
        {{"games", round.games}, {"gain", Estimator{}.gap(round.gain)}, {"kept", round.is_kept}});
  results["file"] = strategy_to_json(learned, *edition.spec);
  return results;
}

DecisionSet decisions_to_learn(const Options& options, const GameSpec& spec) {
  if (!options.has("only")) return kEveryDecision;
  DecisionSet chosen = 0;
  for (const std::string& name : options.list("only", "")) {
    const int decision = index_by_name(spec.decisions, name);
    if (decision < 0) refuse("--only", in_quotes(name) + " is not a decision", suggest(name, names_of(spec.decisions)));
    chosen |= decisions(decision);
  }
  return chosen;
}

Task learn_task(Options& options) {
  const Tables tables = tables_of(options);
  const Edition& edition = *tables.match.edition;
  const StrategySource start = options.strategies({options.text("from", strongest_for(edition))}, edition).front();
  check_lineup({tables.match.edition, {start}}, "--from");
  if (start.rollouts > 0) refuse("--from", "a file cannot hold search", "Start from its base strategy.");
  if (std::ranges::any_of(start.rules, [](const RuleSource& rule) { return bool(rule.callback); }))
    refuse("--from", "a file cannot hold rules in Python or C++",
           "Give that strategy to --against, or explain it first.");
  const std::uint64_t games = options.has("games") ? options.games() : tables.games_in(kUsualLearningSeconds, start);
  const DecisionSet to_learn = decisions_to_learn(options, *edition.spec);
  Task task{stored_tables(tables, start, games), [=, name = name_for_made_file(options, "learned")](Runner& runner) {
              return learn(tables, start, to_learn, name, games, runner);
            }};
  if (options.has("only")) task.setup["only"] = options.list("only", "");
  return task;
}

}  // namespace

Command learn_command() {
  using namespace option;
  return {
      .name = "learn",
      .summary = "How is this edition best played? How far can these rivals be beaten?",
      .options = playing(
          {{"players", "SIZES", "The sizes of table, as in 2, 2,4 or 2..4; by default all"},
           {"against", "A,B,...", "Learn the best reply to these rivals, and not by self-play"},
           {"also-against", "STRATEGY", "Give a third of self-play to tables of this rival, to beat it by more"},
           {"from", "STRATEGY", "Where to start; by default the strongest that is built in"},
           {"only", "A,B,...", "Learn only these decisions, and keep the start's other rules"},
           {"games", "N", "The budget, most of it played on from a decision; by default about a minute on two cores"},
           {"to", "FILE.json", "Write the learned strategy there", false, true, made_file}}),
      .examples = {"learn --edition classic --set rules.stock_price=20000 --players 2,3,4 --to best.json",
                   "learn --edition classic --against expert,expert,expert --to reply.json"},
      .task = learn_task,
      .title = "Learning",
      .describe = describe::learn};
}

}  // namespace lifesim
