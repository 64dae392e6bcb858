#include "sim/commands/audit/audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "engine/core/errors.h"
#include "sim/commands/audit/baseline.h"
#include "sim/commands/audit/robustness.h"
#include "sim/commands/audit/verdict.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/edition/edition_diff.h"
#include "sim/commands/metrics/strong_players.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

Json effect_json(const Effect& effect, const Tally& tally) {
  const Estimator estimate;
  Json json{{"subject", effect.experiment->subject},
            {"name", effect.name()},
            {"win_share", estimate.share(effect.share)},
            {"difference", estimate.gap(effect.difference)}};
  if (effect.topic() != Topic::seats) {
    json.update({{"baseline", effect.experiment->baseline.name},
                 {"baseline_share", estimate.share(effect.baseline)},
                 {"score_change", estimate.mean(effect.score_change)},
                 {"turns_change", estimate.mean(effect.turns_change)}});
  }
  if (effect.topic() == Topic::decisions) json["worth"] = estimate.gap(effect.difference.scaled(-1));
  json.update({{"p_adjusted", effect.p_adjusted},
               {"clear", effect.clear},
               {"no_effect", !effect.changed_a_game},
               {"unfinished_rate", estimate.share(effect.unfinished)}});
  for (int seat = 0; results_key(effect.topic()) == std::string_view("routes") && seat < effect.experiment->players();
       ++seat) {
    json["difference_by_seat"].push_back(estimate.gap(ArmMeans(tally, 1, Seating::balanced).win_gap(seat)));
  }
  return json;
}

Json untested_json(std::vector<Untested> untested) {
  std::ranges::stable_sort(untested, {}, &Untested::topic);
  Json list = Json::array();
  for (const Untested& item : untested)
    list.push_back({{"topic", results_key(item.topic)}, {"name", item.name}, {"reason", item.reason}});
  return list;
}

// Cards from strongest to weakest within each deck, decisions and rules from the weightiest down.
std::vector<Effect> in_report_order(std::vector<Effect> effects) {
  const auto key = [](const Effect& effect) {
    const bool is_card = effect.topic() == Topic::cards;
    const double rank = is_card                              ? -effect.difference.value
                        : effect.topic() == Topic::decisions ? effect.difference.value
                        : effect.topic() == Topic::rules     ? -effect.weight
                                                             : 0;
    return std::tuple(effect.topic(), is_card ? effect.experiment->subject : "", rank);
  };
  std::stable_sort(effects.begin(), effects.end(), [&](const Effect& a, const Effect& b) { return key(a) < key(b); });
  return effects;
}

Json findings_json(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"topic", finding.topic},
                    {"label", finding.label},
                    {"text", finding.text},
                    {"size", estimate_json(finding.size)},
                    {"unit", finding.unit},
                    {"clear", finding.clear}});
  }
  return list;
}

std::map<const Effect*, std::string> sentences_on_boards(const std::vector<Finding>& findings, const Json& boards) {
  std::map<const Effect*, std::string> sentences;
  if (boards.is_null()) return sentences;
  for (const Json& row : boards["findings"]) {
    const int reversed = row["reversed"];
    sentences[findings[row["finding"].get<std::size_t>()].effect] =
        fmt::format("It holds on {} of {} made-up boards like this one{}.", row["holds"].get<int>(),
                    boards["boards"].get<int>(), reversed == 0 ? "" : fmt::format(", and reverses on {}", reversed));
  }
  return sentences;
}

// Hands out the progress bar, a stretch at a time.
class AuditProgress {
 public:
  explicit AuditProgress(double whole) : whole_(whole) {}

  RunExtras next(double part) {
    const double from = std::exchange(done_, std::min(done_ + part, whole_));
    return {"auditing", from / whole_, done_ / whole_};
  }
  // For work whose length is not known beforehand.
  RunExtras pause_for(double part) {
    RunExtras extras = next(part);
    extras.progress_to = extras.progress_from;
    return extras;
  }

 private:
  double whole_;
  double done_ = 0;
};

class Audit {
 public:
  // With 0 for `games`, it plays as many as take `part_of_time` of the usual time.
  Audit(const AuditPlayers& audit, const SectionNames& sections, std::uint64_t games, double part_of_time = 1)
      : survey_(audit, sections),
        sections_(sections),
        has_stand_ins_(!stand_ins(audit.match.edition->provenance).empty()),
        games_(games > 0 ? games : default_games(audit.match, part_of_time)) {}

  std::uint64_t games() const { return games_; }

  void set_baseline(const AuditPlayers& older) {
    changes_ = edition_diff(*older.match.edition, *survey_.players().match.edition);
    baseline_ = baseline_survey(older, sections_);
  }

  Json run(Runner& runner) const {
    AuditProgress progress(1 + (baseline_ ? kBaselinePart : 0) + (has_stand_ins_ ? kBoardsPart : 0) + kTablesPart +
                           kRemediesPart);
    const std::uint64_t batches = baseline_ ? std::min(kBaselineBatches, games_) : 1;
    const std::vector<Survey::Tallies> played = survey_.play(games_, batches, runner, progress.next(1));
    Json moved;
    if (baseline_) {
      const std::vector<Survey::Tallies> before =
          baseline_->play(games_, batches, runner, progress.next(kBaselinePart));
      moved = what_moved({*baseline_, before}, {survey_, played}, sections_);
    }
    const Survey::Tallies tallies = sum_of(played);
    Evidence evidence = evidence_in(tallies);
    const std::vector<Finding> findings = findings_of(evidence.effects, evidence.course);
    const Json boards =
        has_stand_ins_ ? findings_across_boards(findings, board_games(), runner, progress.next(kBoardsPart)) : Json();
    evidence.on_other_boards = sentences_on_boards(findings, boards);
    evidence.tables =
        across_tables(evidence.imbalances, std::max<std::uint64_t>(1, games_ / 4), runner, progress.next(kTablesPart));
    evidence.remedies = remedies_for(evidence.imbalances, runner, progress);
    evidence.is_partial = runner.stopped();

    Json results{{"games", runner.games_played()}, {"tests", evidence.effects.size()}};
    results.update(verdict_json(evidence));
    if (baseline_) results["baseline"] = {{"changes", changes_}, {"figures", std::move(moved)}};
    results["findings"] = findings_json(findings);
    add_tests(results, evidence.effects, tallies);
    if (!boards.is_null()) results["boards"] = boards;
    results["turns_per_player"] = estimate_json(survey_.turns_each(tallies));
    results["halfway_leader_wins"] = estimate_json(survey_.lead(tallies).wins);
    results["overview"] = std::move(evidence.course.overview);
    return results;
  }

 private:
  // The work of each stage, for each game of the survey.
  static constexpr double kBaselinePart = 0.6;
  static constexpr double kBoardsPart = 0.7;
  static constexpr double kTablesPart = 0.15;
  static constexpr double kRemediesPart = 0.7;

  std::uint64_t default_games(const MatchSetup& match, double part_of_time) const {
    constexpr double kCoreSeconds = 10;  // for the survey; remedies and other table sizes take up to four times as long
    constexpr double kMostGames = 216'000;
    const double affordable =
        games_in_seconds(match, part_of_time * kCoreSeconds / static_cast<double>(survey_.usual_arms()) /
                                    (has_stand_ins_ ? 1 + kBoardsPart : 1));
    const double round = affordable >= 720 ? 720 : 24;  // of seat orders
    return static_cast<std::uint64_t>(std::clamp(std::floor(affordable / round) * round, round, kMostGames));
  }

  std::uint64_t board_games() const {
    return static_cast<std::uint64_t>(kBoardsPart * static_cast<double>(survey_.usual_arms() * games_));
  }

  Evidence evidence_in(const Survey::Tallies& tallies) const {
    Evidence evidence{.players = static_cast<int>(survey_.players().match.lineup.size()), .sections = sections_};
    evidence.course.overview = survey_.overview(tallies);
    if (sections_.contains("length")) evidence.course.turns_each = survey_.turns_each(tallies);
    if (sections_.contains("comebacks")) evidence.course.lead = survey_.lead(tallies);
    for (std::size_t index = 0; index < tallies.experiments.size(); ++index)
      std::ranges::copy(effects_of(survey_.experiments()[index], tallies.experiments[index]),
                        std::back_inserter(evidence.effects));
    judge_together(evidence.effects);
    evidence.dead = dead_parts(evidence.effects, evidence.course.overview);
    evidence.imbalances = imbalances_of(evidence.effects, evidence.dead);
    return evidence;
  }

  // Many faults in a small edition share out fewer games, so that the search takes about as long as the survey.
  std::vector<RemedySearch> remedies_for(const std::vector<Imbalance>& imbalances, Runner& runner,
                                         AuditProgress& progress) const {
    constexpr double kArmsInASearch = 14;
    const auto faults = std::min<std::size_t>(kLeadingFaults, std::ranges::count_if(imbalances, &Imbalance::is_fault));
    std::vector<RemedySearch> searches;
    while (searches.size() < faults && !runner.stopped()) {
      const auto count = static_cast<double>(faults);
      const double part = std::min(1.0, static_cast<double>(survey_.usual_arms()) / (kArmsInASearch * count));
      searches.push_back(find_remedy(imbalances[searches.size()].ailment, games_,
                                     static_cast<std::uint64_t>(part * static_cast<double>(games_)), runner,
                                     progress.pause_for(kRemediesPart / count)));
      if (runner.stopped()) searches.pop_back();
    }
    return searches;
  }

  void add_tests(Json& results, const std::vector<Effect>& effects, const Survey::Tallies& tallies) const {
    const std::vector<Experiment>& experiments = survey_.experiments();
    for (const Effect& effect : in_report_order(effects)) {
      results[results_key(effect.topic())].push_back(
          effect_json(effect, tallies.experiments[effect.experiment - experiments.data()]));
    }
    std::vector<Untested> untested = survey_.untested();
    for (std::size_t index = 0; index < experiments.size(); ++index)
      std::ranges::copy(untested_in(experiments[index], tallies.experiments[index]), std::back_inserter(untested));
    results["untested"] = untested_json(std::move(untested));
  }

  Survey survey_;
  SectionNames sections_;
  bool has_stand_ins_;
  std::uint64_t games_;
  std::optional<Survey> baseline_;
  Json changes_;
};

SectionNames chosen_sections(const Options& options) {
  const std::vector<std::string>& known = audit_sections();
  if (!options.has("only")) return {known.begin(), known.end()};
  SectionNames sections;
  for (const std::string& name : options.list("only", "")) {
    if (std::ranges::count(known, name) == 0)
      refuse("--only", in_quotes(name) + " is not a section", suggest(name, known));
    sections.insert(name);
  }
  return sections;
}

// The same table at the older edition, with the strong play of that one. --set belongs to the new one alone.
StrongPlayers baseline_players(Options& options, const MatchSetup& audited) {
  Options older = options;
  older.values["edition"] = {options.text("baseline")};
  older.values["players"] = {std::to_string(audited.lineup.size())};
  older.values.erase("set");
  const EditionPtr edition = older.edition();
  if (edition->spec->name != audited.edition->spec->name) {
    refuse("--baseline",
           fmt::format("{} is an edition of {}, and {} of {}", in_quotes(edition->name), edition->spec->name,
                       in_quotes(audited.edition->name), audited.edition->spec->name),
           "Name an older edition of the game that --edition names.");
  }
  if (static_cast<std::size_t>(max_players(*edition)) < audited.lineup.size()) {
    refuse("--baseline", fmt::format("{} seats fewer than {} players", in_quotes(edition->name), audited.lineup.size()),
           fmt::format("Add --players {}.", max_players(*edition)));
  }
  StrongPlayers players(older);
  options.warnings = older.warnings;
  return players;
}

void warn_of_replaced_route(Options& options, const GameSpec& spec) {
  for (std::string part : split_overrides(options.text("strategy"))) {
    std::erase(part, ' ');
    if (spec.routes.empty() || !part.starts_with(std::string(spec.route_decision) + "=") ||
        ":" + part == random_route(spec))
      continue;
    options.warnings.push_back(
        fmt::format("--strategy: the audit sets each player's route itself, so {} holds only where it measures "
                    "decisions and skill.",
                    in_quotes(part)));
  }
}

}  // namespace

Task audit_task(Options& options) {
  const auto strong = std::make_shared<StrongPlayers>(options);
  const AuditPlayers& audit = strong->players();
  warn_of_replaced_route(options, *audit.match.edition->spec);
  if (audit.expert.rollouts > 0) {
    options.warnings.emplace_back(
        "--strategy: search can overrule the route, branch or random choice that a test sets, which hides its effect. "
        "Audit with its base strategy.");
  }

  const SectionNames sections = chosen_sections(options);
  constexpr double kPartAfterLearning = 0.7;  // learning takes time, and its rules are longer than master's
  const std::uint64_t games =
      Audit(audit, sections, options.games(0), strong->will_learn() ? kPartAfterLearning : 1).games();
  const auto older =
      options.has("baseline") ? std::make_shared<StrongPlayers>(baseline_players(options, audit.match)) : nullptr;
  const auto work = [=](Runner& runner) {
    strong->learn(runner);
    Audit planned(strong->players(), sections, games);
    if (older) older->learn(runner);
    if (older) planned.set_baseline(older->players());
    Json results = planned.run(runner);
    results["players"] = strong->json();
    if (older) results["baseline"]["players"] = older->json();
    return results;
  };
  const auto setup = [=] {
    const AuditPlayers& players = strong->players();
    Json stored = stored_match(players.match, {games});
    stored["expert"] = stored_strategy(players.expert, *players.match.edition->spec);
    stored["sections"] = sections;
    if (older) stored["baseline"] = {{"edition", stored_edition(*older->players().match.edition)}};
    return stored;
  };
  return {setup(), work, setup};
}

Command audit_command() {
  using namespace option;
  return {
      .name = "audit",
      .summary = "All that a designer first asks about an edition, in one report",
      .options = playing(
          {{"players", "N", "The size of the table; 4 by default, or the most that the edition seats"},
           {"strategy", "STRATEGY",
            "How everyone plays; by default master, or on your own edition one that it learns first"},
           {"games", "N", "The games for each test; by default what takes about twenty seconds in all on two cores"},
           {"baseline", "EDITION", "An older edition: show what changed, what moved and what got worse"},
           {"only", "LIST",
            "Only these of seats, routes, forks, cards, decisions, skill, length, comebacks, money, landings and "
            "rules"}}),
      .examples = {"audit --edition classic --out audit.html",
                   "audit --edition classic --set rules.spinner=12 --baseline classic --only cards,length"},
      .featured = true,
      .task = audit_task,
      .title = "Audit",
      .describe = describe::audit};
}

}  // namespace lifesim
