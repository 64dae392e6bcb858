#include "sim/commands/audit/audit.h"

#include <cmath>

#include "sim/commands/audit/robustness.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::array<const char*, 8> kTopicKeys{"seats",  "routes",    "forks", "cards",
                                                "routes", "decisions", "skill", "rules"};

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
  json.update({{"p_adjusted", effect.p_adjusted},
               {"clear", effect.clear},
               {"no_effect", !effect.changed_a_game},
               {"unfinished_rate", estimate.share(effect.unfinished)}});
  for (int seat = 0; kTopicKeys[static_cast<int>(effect.topic())] == std::string_view("routes") &&
                     seat < effect.experiment->players();
       ++seat) {
    json["difference_by_seat"].push_back(estimate.gap(ArmMeans(tally, 1, Seating::balanced).win_gap(seat)));
  }
  return json;
}

Json untested_json(std::vector<Untested> untested) {
  std::ranges::stable_sort(untested, {}, &Untested::topic);
  Json list = Json::array();
  for (const Untested& item : untested)
    list.push_back({{"topic", kTopicKeys[static_cast<int>(item.topic)]}, {"name", item.name}, {"reason", item.reason}});
  return list;
}

class Audit {
 public:
  Audit(const AuditPlayers& audit, const Options& options)
      : plan_(plan_experiments(audit)), has_stand_ins_(!stand_ins(audit.match.edition->provenance).empty()) {
    for (const Experiment& experiment : plan_.experiments) arms_ += 1 + experiment.variations.size();
    games_ = options.has("games") ? options.games() : default_games(audit.match);
    overview_ = simulate_study(audit.expert_match(), {games_}, true);
  }

  std::uint64_t games() const { return games_; }

  Json run(Runner& runner) const {
    const double main_part = has_stand_ins_ ? 1 / (1 + kBoardsPart) : 1;
    const std::vector<Experiment>& experiments = plan_.experiments;
    const double overview_part = main_part * kOverviewPart;
    Json overview = overview_.conclude(runner.run(overview_.jobs, {"auditing", 0, overview_part}), kUsualAlpha);
    const std::vector<Tally> tallies =
        play_experiments(experiments, 0, games_, runner, {"auditing", overview_part, main_part});

    std::vector<Effect> effects;
    std::vector<Untested> untested = plan_.untested;
    for (std::size_t index = 0; index < experiments.size(); ++index) {
      for (const Effect& effect : effects_of(experiments[index], tallies[index])) effects.push_back(effect);
      for (const Untested& item : untested_in(experiments[index], tallies[index])) untested.push_back(item);
    }
    judge_together(effects);
    const std::vector<Finding> findings = findings_of(effects, overview);
    const auto board_games = static_cast<std::uint64_t>(kBoardsPart * static_cast<double>(arms_ * games_));
    const Json boards =
        has_stand_ins_ ? findings_across_boards(findings, board_games, runner, {"auditing", main_part, 1}) : Json();

    Json results{{"games", runner.games_played()}, {"tests", effects.size()}, {"findings", Json::array()}};
    for (const Finding& finding : findings) {
      results["findings"].push_back({{"topic", finding.topic},
                                     {"label", finding.label},
                                     {"text", finding.text},
                                     {"size", estimate_json(finding.size)},
                                     {"unit", finding.unit},
                                     {"clear", finding.clear}});
    }
    for (const Effect& effect : in_report_order(effects)) {
      results[kTopicKeys[static_cast<int>(effect.topic())]].push_back(
          effect_json(effect, tallies[effect.experiment - experiments.data()]));
    }
    results["untested"] = untested_json(std::move(untested));
    if (!boards.is_null()) results["boards"] = boards;
    results["overview"] = std::move(overview);
    return results;
  }

 private:
  static constexpr double kBoardsPart = 0.7;     // the games on other boards, for each on the edition's own
  static constexpr double kOverviewPart = 0.05;  // of the progress bar

  std::uint64_t default_games(const MatchSetup& match) const {
    constexpr double kCoreSeconds = 11;
    constexpr double kMostGames = 216'000;
    const double affordable =
        games_in_seconds(match, kCoreSeconds / static_cast<double>(arms_) / (has_stand_ins_ ? 1 + kBoardsPart : 1));
    const double round = affordable >= 720 ? 720 : 24;  // of seat orders
    return static_cast<std::uint64_t>(std::clamp(std::floor(affordable / round) * round, round, kMostGames));
  }

  // Cards from strongest to weakest within each deck, decisions and rules from the weightiest down.
  static std::vector<Effect> in_report_order(std::vector<Effect> effects) {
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

  AuditPlan plan_;
  bool has_stand_ins_;
  std::size_t arms_ = 0;
  std::uint64_t games_ = 0;
  Study overview_;
};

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
  const AuditPlayers audit = audit_players(options);
  const Edition& edition = *audit.match.edition;
  warn_of_replaced_route(options, *edition.spec);
  if (audit.expert.rollouts > 0) {
    options.warnings.emplace_back(
        "--strategy: search can overrule the route, branch or random choice that a test sets, which hides its effect. "
        "Audit with its base strategy.");
  }

  const auto planned = std::make_shared<const Audit>(audit, options);
  Task task{stored_match(audit.match, {planned->games()}), [planned](Runner& runner) { return planned->run(runner); }};
  task.setup["expert"] = stored_strategy(audit.expert, *edition.spec);
  return task;
}

Command audit_command() {
  using namespace option;
  return {.name = "audit",
          .summary = "All that a designer first asks about an edition, in one report",
          .options = playing(
              {{"players", "N", "The size of the table; 4 by default, or the most that the edition seats"},
               {"strategy", "STRATEGY", "How everyone plays; by default the game's basic and strongest strategies"},
               {"games", "N", "The games for each test; by default what takes about ten seconds on two cores"}}),
          .examples = {"audit --edition classic --out audit.html"},
          .featured = true,
          .task = audit_task,
          .title = "Audit",
          .describe = describe::audit};
}

}  // namespace lifesim
