#include "sim/commands/sweep/sweep.h"

#include "sim/commands/estimates/metric.h"
#include "sim/commands/estimates/phrases.h"
#include "sim/commands/estimates/unfinished.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variable.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/commands/sweep/plausible_board.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kMostBoards = 50'000;
constexpr std::uint64_t kDefaultGamesPerBoard = 100'000;

void resolve_sweep_metric(SweepTarget& target) {
  const Tally no_games(TallyShape{static_cast<int>(target.table.lineup.size())});
  const std::vector<Measured> matched =
      measure(table_results(target.table, no_games, kUsualAlpha), target.metric, "--metric");
  if (matched.size() > 1)
    refuse("--metric", "a sweep follows one estimate", "Name one, as in " + matched.front().path + ".");
  if (target.level) check_level(target.metric, *target.level, "--level");
  target.path = matched.front().path;
}

double checked_jitter(double jitter, const std::string& where) {
  if (jitter < 0 || jitter > 1) refuse(where, "it is not from 0 to 1", "Write it as in 0.2 or 20%.");
  return jitter;
}

}  // namespace

Estimate SweepTarget::measured(const Tally& tally, double alpha) const {
  return table_estimate(ArmMeans(tally, 0, table.seating), path, alpha);
}

Estimate SweepTarget::judged(const Estimate& estimate, const Tally& tally) const {
  return allowing_for_unfinished(path, estimate, unfinished_share(tally, 0).value);
}

std::string SweepTarget::level_phrase() const {
  return is_share_metric(metric) ? percent_phrase(*level) : plain_number(*level);
}

Json SweepTarget::setup() const {
  Json json = stored_table(table, {games});
  json["metric"] = metric;
  if (level) json["level"] = *level;
  return json;
}

Study sweep_study(Options& options) {
  const bool over_boards = options.has("boards");
  if (over_boards) {
    options.forbid({"vary"}, "with --boards");
  } else {
    options.require("vary", "rules.start_cash=0..1000:100");
    options.forbid({"jitter"}, "without --boards");
  }
  SweepTarget target{options.table(), options.games(over_boards ? kDefaultGamesPerBoard : kDefaultGames)};
  // Players who all play alike win alike, whatever is changed, unless it is one of them.
  const std::vector<StrategySource>& lineup = target.table.lineup;
  const std::vector<std::string> vary = options.all("vary");
  const bool all_alike =
      std::ranges::all_of(lineup, [&](const StrategySource& player) { return player.name == lineup[0].name; }) &&
      std::ranges::all_of(vary, [](const std::string& word) { return Variable(word).is_in_edition(); });
  target.metric = options.text("metric", all_alike ? "seats.0.win_share" : "players.0.win_share");
  if (target.metric.ends_with("win_share")) target.level = 1.0 / static_cast<double>(lineup.size());
  if (options.has("level")) target.level = parse_real(options.text("level"), "--level");
  resolve_sweep_metric(target);
  if (!over_boards) {
    Study study = sweep_values(target, vary);
    refuse_idle_variables(vary, target.table);
    warn_of_replaced_settings(options, target.table, "it has no effect");
    return study;
  }

  if (!target.level) options.require("level", "80");
  const double jitter = options.has("jitter") ? parse_real(options.text("jitter"), "--jitter") : kDefaultJitter;
  return sweep_boards(target, options.count("boards", 0, 1, kMostBoards), checked_jitter(jitter, "--jitter"));
}

Study stored_sweep_study(const JsonReader& setup) {
  SweepTarget target{read_stored_table(setup), read_stored_length(setup).games, setup["metric"].text()};
  if (setup.has("level") || setup.has("boards")) target.level = setup["level"].number();
  check_table(target.table, setup["lineup"].where());
  resolve_sweep_metric(target);
  if (setup.has("boards")) {
    return sweep_boards(target, setup["boards"].count(1, kMostBoards),
                        checked_jitter(setup["jitter"].number(), setup.where()));
  }
  std::vector<std::string> vary;
  for (const JsonReader& word : setup["vary"].items()) vary.push_back(word.text());
  return sweep_values(target, vary);
}

}  // namespace lifesim
