#include "sim/commands/sweep/sweep.h"

#include "sim/commands/core/common_options.h"
#include "sim/commands/estimates/metric.h"
#include "sim/commands/estimates/phrases.h"
#include "sim/commands/estimates/unfinished.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variable.h"
#include "sim/commands/sweep/plausible_board.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kMostBoards = 50'000;
constexpr std::uint64_t kDefaultGamesPerBoard = 100'000;

void resolve_sweep_metric(SweepTarget& target) {
  const Tally no_games(TallyShape{static_cast<int>(target.match.lineup.size())});
  const std::vector<Measured> matched =
      measure(basic_results(target.match, no_games, kUsualAlpha), target.metric, "--metric");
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
  return basic_estimate(ArmMeans(tally, 0, match.seating), path, alpha);
}

Estimate SweepTarget::judged(const Estimate& estimate, const Tally& tally) const {
  return allowing_for_unfinished(path, estimate, unfinished_share(tally, 0).value);
}

std::string SweepTarget::level_phrase() const {
  return metric_at(metric).is_share() ? percent_phrase(*level) : plain_number(*level);
}

Json SweepTarget::setup() const {
  Json json = stored_match(match, {games});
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
  SweepTarget target{options.match(), options.games(over_boards ? kDefaultGamesPerBoard : kDefaultGames)};
  // Players who all play alike win alike, whatever is changed, unless it is one of them.
  const std::vector<StrategySource>& lineup = target.match.lineup;
  const std::vector<std::string> vary = options.all("vary");
  const bool all_alike =
      std::ranges::all_of(lineup, [&](const StrategySource& player) { return player.name == lineup[0].name; }) &&
      std::ranges::all_of(vary, [](const std::string& word) { return Variable(word).is_in_edition(); });
  target.metric = options.text("metric", all_alike ? "seats.0.win_share" : "players.0.win_share");
  if (options.has("level")) target.level = parse_real(options.text("level"), "--level");
  resolve_sweep_metric(target);
  if (!target.level && metric_at(target.path).role == Metric::Role::win_share)
    target.level = 1.0 / static_cast<double>(lineup.size());
  if (!over_boards) {
    Study study = sweep_values(target, vary);
    refuse_idle_variables(vary, target.match);
    warn_of_replaced_settings(options, target.match, "it has no effect");
    return study;
  }

  if (!target.level) options.require("level", "80");
  const double jitter = options.has("jitter") ? parse_real(options.text("jitter"), "--jitter") : kDefaultJitter;
  return sweep_boards(target, options.count("boards", 0, 1, kMostBoards), checked_jitter(jitter, "--jitter"));
}

Study stored_sweep_study(const JsonReader& setup) {
  SweepTarget target{read_stored_match(setup), read_stored_length(setup).games, setup["metric"].text()};
  if (setup.has("level") || setup.has("boards")) target.level = setup["level"].number();
  check_lineup(target.match, setup["lineup"].where());
  resolve_sweep_metric(target);
  if (setup.has("boards")) {
    return sweep_boards(target, setup["boards"].count(1, kMostBoards),
                        checked_jitter(setup["jitter"].number(), setup.where()));
  }
  std::vector<std::string> vary;
  for (const JsonReader& word : setup["vary"].items()) vary.push_back(word.text());
  return sweep_values(target, vary);
}

Command sweep_command() {
  using namespace option;
  return {.name = "sweep",
          .summary = "How does a result move with one or two numbers, and does it hold on boards like this one?",
          .options = resumable(
              {kLineup,
               kSeating,
               {"vary", "PATH=VALUES",
                "Once or twice: a --set path or players.N.SETTING, with FROM..TO[:STEP] or a list", true},
               {"boards", "N", "Instead of --vary, play N made-up boards like this one"},
               {"jitter", "SHARE", "How far amounts move on those boards; 20% by default"},
               {"metric", "PATH", "What to follow; players.0.win_share, or seats.0.win_share if all play alike"},
               {"level", "X", "Say where the metric crosses X; a fair share by default"},
               {"games", "N", "The games at each point (1M by default) or on each board (100k)"}}),
          .examples = {"sweep --lineup college,career --vary 'decks.career.*.salary*=0.5..1.5' --games 200k",
                       "sweep --vary rules.start_cash=0..1000:250 --vary players.0.raffle=yes,no --games 200k",
                       "sweep --lineup college,career --boards 50"},
          .study = sweep_study,
          .stored_study = stored_sweep_study,
          .title = "Sweep",
          .describe = describe::sweep};
}

}  // namespace lifesim
