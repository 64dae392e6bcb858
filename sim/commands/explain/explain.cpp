#include "sim/commands/explain/explain.h"

#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/core/outputs.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/explain/playbook.h"
#include "sim/commands/studies/learning_tables.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr double kUsualExplainingSeconds = 70;  // on one core
constexpr std::size_t kUsualMostRules = 15;
constexpr std::uint64_t kFirstPruningGame = std::uint64_t{1} << 44;

// The parts of the games.
constexpr double kPartForWatching = 0.34;
constexpr int kPrunings = 3;
constexpr double kPartForAPruning = 0.13;

struct Explanation {
  Tables tables;
  StrategySource original;
  std::string name;
  std::size_t most_rules = 0;
  std::uint64_t games = 0;
};

std::string explanation_verdict(std::size_t rules, const Estimate& gain, const std::string& original) {
  const std::string these = rules == 0   ? "no rule at all"
                            : rules == 1 ? "this one rule"
                                         : fmt::format("these {} rules", rules);
  const std::string_view how = side_of(gain, 0) == 0  ? "about as often as"
                               : side_of(gain, 0) > 0 ? "more often than"
                                                      : "less often than";
  return fmt::format("A player who follows {} wins {} {}: {}.", these, how, original, points_phrase(gain));
}

Json explain(const Explanation& asked, Runner& runner) {
  double done = 0;
  const auto games_for = [&](double part) {
    return static_cast<std::uint64_t>(part * static_cast<double>(asked.games));
  };
  const auto progress = [&](const char* label, double part) {
    return RunExtras{label, std::exchange(done, done + part), done};
  };
  Playbook playbook(asked.tables, asked.original, asked.most_rules, games_for(kPartForWatching), runner,
                    progress("watching", kPartForWatching));
  for (int left = kPrunings; left > 0; --left) {
    const std::uint64_t first_game = kFirstPruningGame + left * (asked.games + kMaxGames / 1000);
    const Tryout tryout =
        asked.tables.try_out(playbook.contestants(), asked.original, first_game, games_for(kPartForAPruning), runner,
                             progress("pruning", kPartForAPruning));
    const std::size_t surplus = std::max(playbook.entries().size(), asked.most_rules) - asked.most_rules;
    if (!runner.stopped()) playbook.prune(tryout, asked.most_rules + surplus * (left - 1) / left);
  }
  const double rest = 1 - done;
  const Tryout tryout = asked.tables.try_out(playbook.contestants(), asked.original, 0, games_for(rest), runner,
                                             progress("measuring", rest));

  const Edition& edition = *asked.tables.match.edition;
  StrategySource strategy = playbook.contestants().front();
  strategy.name = asked.name;
  strategy.description = fmt::format("A few plain rules that stand for {} on {}{}", asked.original.name, edition.name,
                                     runner.stopped() ? ", stopped early" : "");
  strategy.learned_on = {edition.name, edition.hash};
  Json results = before_and_after(asked.tables, tryout, 1, true);
  results["verdict"] = runner.stopped() ? "This was stopped, so the rules are a draft and were not measured in full."
                                        : explanation_verdict(playbook.entries().size(), estimate_from(results["gain"]),
                                                              asked.original.name) +
                                              unfinished_warning(most_unfinished(tryout.by_size));
  results["rules"] = Json::array();
  for (const Playbook::Entry& entry : playbook.entries()) {
    results["rules"].push_back({{"decision", edition.spec->decisions[entry.decision].name},
                                {"text", playbook.sentence(entry)},
                                {"conditions", entry.rule.conditions.size()},
                                {"worth", Estimator{}.gap(worth_of_entry(tryout, results["rules"].size()))}});
  }
  results["file"] = strategy_to_json(strategy, *edition.spec);
  return results;
}

Task explain_task(Options& options) {
  constexpr std::uint64_t kLimitOfRules = 40;
  Explanation asked{tables_of(options)};
  asked.original = options.strategies(options.operands, *asked.tables.match.edition).front();
  check_lineup({asked.tables.match.edition, {asked.original}}, options.operands.front());
  if (asked.original.rollouts > 0)
    refuse(in_quotes(asked.original.name), "search is too slow to watch for so many games",
           "Explain its base strategy, or one that `lifesim learn` makes.");
  asked.name = name_for_made_file(options, "rules");
  asked.most_rules = options.count("rules", kUsualMostRules, 1, kLimitOfRules);
  asked.games = options.has("games") ? options.games() : asked.tables.games_in(kUsualExplainingSeconds, asked.original);
  Task task{stored_tables(asked.tables, asked.original, asked.games),
            [asked](Runner& runner) { return explain(asked, runner); }};
  task.setup["rules"] = asked.most_rules;
  return task;
}

}  // namespace

Command explain_command() {
  using namespace option;
  return {.name = "explain",
          .summary = "What does this strategy come down to, in a few rules that a player can remember?",
          .operands = {"STRATEGY", 1, 1},
          .options = playing({{"players", "SIZES", "The sizes of table, as in 2, 2,4 or 2..4; by default all"},
                              {"against", "A,B,...", "The rivals; by default they play the strategy too"},
                              {"rules", "N", "The most rules; 15 by default"},
                              {"games", "N", "The budget; by default about half a minute on two cores"},
                              {"to", "FILE.json", "Write the rules there, as a strategy", false, true, made_file}}),
          .examples = {"explain master --edition classic --players 4 --to rules.json"},
          .task = explain_task,
          .title = "How to win",
          .describe = describe::explain};
}

}  // namespace lifesim
