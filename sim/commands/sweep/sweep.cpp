#include "sim/commands/sweep/sweep.h"

#include <fmt/ranges.h>

#include "sim/analysis/estimates/metric.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/analysis/experiments/plausible_board.h"
#include "sim/analysis/experiments/probe.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variable.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kMostBoards = 50'000;
constexpr std::uint64_t kDefaultGamesPerBoard = 100'000;

void resolve_sweep_metric(SweepTarget& target) {
  const std::vector<std::string> matched = probe_of(target.metric, target.match, "--metric").paths();
  if (matched.size() > 1)
    refuse("--metric", "a sweep follows one estimate", "Name one, as in " + matched.front() + ".");
  if (target.level) check_level(target.metric, *target.level, "--level");
  target.path = matched.front();
}

double checked_jitter(double jitter, const std::string& where) {
  if (jitter < 0 || jitter > 1) refuse(where, "it is not from 0 to 1", "Write it as in 0.2 or 20%.");
  return jitter;
}

// One range of players then serves every edition.
std::vector<std::string> vary_within_seats(Options& options, const Edition& edition) {
  std::vector<std::string> vary = options.all("vary");
  for (std::string& word : vary) {
    const Variable variable(word);
    if (!variable.counts_players() || variable.values.find("..") == std::string::npos) continue;
    std::vector<std::string> sizes = variable.points();
    const auto is_too_many = [&](const std::string& size) { return read_real(size) > max_players(edition); };
    if (std::erase_if(sizes, is_too_many) == 0 || sizes.empty()) continue;
    options.warnings.push_back(fmt::format("--vary {}: {} seats at most {}, so the sweep stops there.", in_quotes(word),
                                           edition.name, max_players(edition)));
    word = fmt::format("players={}", fmt::join(sizes, ","));
  }
  return vary;
}

}  // namespace

SweepTables::SweepTables(SweepTarget target) : target_(std::move(target)), is_basic_(is_basic(target_.path)) {}

void SweepTables::add(const std::function<MatchSetup()>& match, int players, std::uint64_t first_game) {
  Table& table = tables_.emplace_back(
      Table{match, {[match] { return std::vector{match()}; }, {players}, first_game, target_.games}});
  if (is_basic_) {
    if (players < static_cast<int>(target_.match.lineup.size())) probe_of(target_.path, match(), "--metric");
    return;
  }
  const auto probe = [match, path = target_.path] { return probe_of(path, match(), "--metric"); };
  const Probe planned = probe();
  std::vector<Job> jobs = planned.jobs(target_.games, first_game);
  for (std::size_t job = 0; job < jobs.size(); ++job)
    jobs[job].arms = [probe, job] { return probe().jobs(0)[job].arms(); };
  table.measures = planned.plays_table();
  if (table.measures) table.job = jobs.front();
  table.first_extra = extra_jobs_.size();
  extra_jobs_.insert(extra_jobs_.end(), jobs.begin() + (table.measures ? 1 : 0), jobs.end());
  table.extras = extra_jobs_.size() - table.first_extra;
}

std::vector<Job> SweepTables::jobs() const {
  std::vector<Job> jobs;
  jobs.reserve(size() + extra_jobs_.size());
  for (const Table& table : tables_) jobs.push_back(table.job);
  jobs.insert(jobs.end(), extra_jobs_.begin(), extra_jobs_.end());
  return jobs;
}

std::vector<Tally> SweepTables::tallies_of(std::size_t table, const std::vector<Tally>& tallies) const {
  const auto extras = std::span(tallies).subspan(size() + tables_[table].first_extra, tables_[table].extras);
  std::vector<Tally> own(tables_[table].measures ? 1 : 0, tallies[table]);
  own.insert(own.end(), extras.begin(), extras.end());
  return own;
}

Estimate SweepTables::measured(std::size_t table, const std::vector<Tally>& tallies, double alpha) const {
  if (is_basic_) return basic_estimate(ArmMeans(tallies[table], 0, target_.match.seating), target_.path, alpha);
  const Probe probe = probe_of(target_.path, tables_[table].match(), "--metric");
  return probe.measure(tallies_of(table, tallies), alpha).front().estimate;
}

Estimate SweepTables::judged(const Estimate& estimate, std::size_t table, const std::vector<Tally>& tallies) const {
  return allowing_for_unfinished(target_.path, estimate, most_unfinished(tallies_of(table, tallies)).value);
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
  SweepTarget target{match_for(options.text("metric"), options),
                     options.games(over_boards ? kDefaultGamesPerBoard : kDefaultGames)};
  // Players who all play alike win alike, whatever is changed, unless it is one of them.
  const std::vector<StrategySource>& lineup = target.match.lineup;
  const std::vector<std::string> vary = vary_within_seats(options, *target.match.edition);
  const bool all_alike =
      std::ranges::all_of(lineup, [&](const StrategySource& player) { return player.name == lineup[0].name; }) &&
      std::ranges::all_of(vary, [](const std::string& word) {
        return Variable(word).is_in_edition() || Variable(word).counts_players();
      });
  target.learner = options.learner;
  target.metric = options.text("metric", all_alike ? "seats.0.win_share" : "players.0.win_share");
  if (options.has("level")) target.level = parse_real(options.text("level"), "--level");
  resolve_sweep_metric(target);
  const bool fair_share_moves =
      std::ranges::any_of(vary, [](const std::string& word) { return Variable(word).counts_players(); });
  const Metric::Role role = metric_at(target.path).role;
  if (!target.level && role == Metric::Role::win_share && !fair_share_moves)
    target.level = 1.0 / static_cast<double>(lineup.size());
  if (!target.level && role == Metric::Role::gain) target.level = 0;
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
  target.learner = stored_learner(setup);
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
                "Once or twice: a --set path, players or players.N.SETTING, with FROM..TO[:STEP] or a list", true},
               {"boards", "N", "Instead of --vary, play N made-up boards like this one"},
               {"jitter", "SHARE", "How far amounts move on those boards; 20% by default"},
               {"metric", "PATH", "What to follow; players.0.win_share, or seats.0.win_share if all play alike"},
               {"level", "X", "Say where the metric crosses X; a fair share, or no gain, by default"},
               {"games", "N", "The games at each point (1M by default) or on each board (100k)"},
               kGamesOut,
               kColumns}),
          .examples = {"sweep --lineup college,career --vary 'decks.career.*.salary*=0.5..1.5' --games 200k",
                       "sweep --vary rules.start_cash=0..1000:250 --vary players.0.raffle=yes,no --games 200k",
                       "sweep --lineup college,career --boards 50",
                       "sweep --lineup college,career --vary players=2..6 --games 200k",
                       "sweep --edition classic --vary rules.spinner=9..12 --metric turns_per_player"},
          .takes_metrics = true,
          .study = sweep_study,
          .stored_study = stored_sweep_study,
          .title = "Sweep",
          .describe = describe::sweep};
}

}  // namespace lifesim
