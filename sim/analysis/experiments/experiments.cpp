#include "sim/analysis/experiments/experiments.h"

#include <fmt/format.h>

#include <cmath>

#include "sim/input/editions/edition.h"
#include "sim/input/strategies/lineup.h"
#include "sim/input/strategies/strategy_file.h"

namespace lifesim {
namespace {

MatchSetup with_rule(MatchSetup match, int player, std::string_view decision, std::string_view rule) {
  match.lineup[player].rules.at(index_by_name(match.edition->spec->decisions, decision)) = {std::string(rule), "audit"};
  return match;
}

void add_seat_experiments(const MatchSetup& match, std::vector<Experiment>& plan) {
  for (int players = 2; players <= max_players(*match.edition); ++players) {
    MatchSetup sized = match;
    sized.lineup.assign(players, match.lineup.front());
    plan.push_back({Topic::seats, fmt::format("{} players", players), {"", sized}});
  }
}

void add_route_experiments(const MatchSetup& match, std::vector<Experiment>& plan) {
  const std::vector<RouteSpec>& routes = match.edition->spec->routes;
  if (routes.empty()) return;
  if (routes.size() != 2) throw std::logic_error("the audit compares exactly two routes");
  const auto add = [&](Topic topic, std::string subject, const MatchSetup& rivals) {
    const auto taking = [&](const RouteSpec& route) {
      return Variation{std::string(route.name), with_route_rule(rivals, 0, route.rule)};
    };
    plan.push_back({topic, std::move(subject), taking(routes[1]), {taking(routes[0])}});
  };
  add(Topic::route, "rivals pick at random", match);
  const auto players = static_cast<int>(match.lineup.size());
  for (int on_first = 0; on_first < players && players > 1; ++on_first) {
    MatchSetup rivals = match;
    for (int rival = 1; rival < players; ++rival)
      rivals = with_route_rule(rivals, rival, routes[rival <= on_first ? 0 : 1].rule);
    add(Topic::route_by_rivals, fmt::format("{} of {} rivals at {}", on_first, players - 1, routes[0].name), rivals);
  }
}

// The route that a card is kept for, or null when anyone may hold it.
const RouteSpec* route_for_card(const GameSpec& spec, const Record& card) {
  for (const RouteSpec& route : spec.routes) {
    const auto flag = card.values.find(route.card_flag);
    if (flag != card.values.end() && flag->second == Value(true)) return &route;
  }
  return nullptr;
}

// Those who happen to hold a card are no fair sample, so each is dealt, to a player who may hold it.
void add_deck_experiment(const MatchSetup& match, int deck, const RouteSpec* route, AuditPlan& plan) {
  const GameSpec& spec = *match.edition->spec;
  const MatchSetup holder = route != nullptr ? with_route_rule(match, 0, route->rule) : match;
  Experiment experiment{
      Topic::cards,
      spec.decks[deck].name,
      {route != nullptr ? fmt::format("a {}'s usual draw", route->player) : "the usual draw", holder}};
  const std::vector<Record>& rows = match.edition->data.deck(experiment.subject);
  for (int row = 0; row < static_cast<int>(rows.size()); ++row) {
    if (route_for_card(spec, rows[row]) != route) continue;
    if (rows[row].number("count", 1) == 0) {
      plan.untested.push_back({Topic::cards, experiment.subject + " " + rows[row].label(), "its count is 0", true});
      continue;
    }
    experiment.variations.push_back({rows[row].label(), holder});
    experiment.variations.back().match.dealt = {deck, row};
  }
  if (!experiment.variations.empty()) plan.experiments.push_back(std::move(experiment));
}

void add_card_experiments(const MatchSetup& match, AuditPlan& plan) {
  const GameSpec& spec = *match.edition->spec;
  for (int deck = 0; deck < static_cast<int>(spec.decks.size()); ++deck) {
    if (!spec.decks[deck].can_be_dealt()) continue;
    add_deck_experiment(match, deck, nullptr, plan);
    for (const RouteSpec& route : spec.routes) add_deck_experiment(match, deck, &route, plan);
  }
}

Experiment decision_experiment(const MatchSetup& match) {
  const GameSpec& spec = *match.edition->spec;
  const std::string& name = match.lineup.front().name;
  Experiment experiment{Topic::decisions, name, {name, match}};
  for (const DecisionSpec& decision : spec.decisions) {
    if (keeps_own_route(spec) || decision.name != spec.route_decision)
      experiment.variations.push_back({decision.name, with_rule(match, 0, decision.name, "random")});
  }
  return experiment;
}

Experiment skill_experiment(MatchSetup match, const std::vector<StrategySource>& players) {
  match.lineup.assign(match.lineup.size(), load_named_strategy("random", *match.edition->spec, {}));
  Experiment experiment{Topic::skill, "against random rivals", {"random", match}};
  for (const StrategySource& player : players) {
    match.lineup.front() = player;
    experiment.variations.push_back({player.name, match});
  }
  return experiment;
}

// The game's basic strategy, which may be named for a route that is no longer its own here.
StrategySource ordinary_player(const MatchSetup& match) {
  const GameSpec& spec = *match.edition->spec;
  StrategySource player =
      table_of(load_named_strategy(std::string(spec.base_strategy), spec, {}), 1, match).lineup.front();
  if (!spec.routes.empty()) player.name = "ordinary";
  return player;
}

std::size_t most_arms_in_play(const Experiment& experiment) {
  constexpr std::size_t kMostSpacesInPlay = 8 * kMaxSpaces;
  return kMostSpacesInPlay / experiment.edition().data.board.size();
}

// Splits an experiment with too many variations to hold in memory. The parts share a baseline and its games, so each
// variation's figures are those that the whole would give.
std::vector<Experiment> in_playable_parts(std::vector<Experiment> experiments) {
  std::vector<Experiment> parts;
  for (Experiment& whole : experiments) {
    std::vector<Variation> variations = std::exchange(whole.variations, {});
    parts.push_back(whole);
    for (Variation& variation : variations) {
      if (parts.back().variations.size() + 1 >= most_arms_in_play(whole)) parts.push_back(whole);
      parts.back().variations.push_back(std::move(variation));
    }
  }
  return parts;
}

}  // namespace

MatchSetup table_of(const StrategySource& player, int players, MatchSetup match) {
  match.lineup = {player};
  match = with_route_rule(std::move(match), 0, "random");
  StrategySource& first = match.lineup.front();
  first.name += random_route(*match.edition->spec);
  if (!first.learned_word.empty()) first.learned_word += random_route(*match.edition->spec);
  match.lineup.resize(players, StrategySource(first));
  return match;
}

Experiment Experiment::with_arms(const std::vector<int>& arms) const {
  Experiment part{topic, subject, arm(arms.front()), {}, forgives_limits, approach};
  for (const int index : std::span(arms).subspan(1)) part.variations.push_back(arm(index));
  return part;
}

Experiment Experiment::on_edition(const EditionPtr& edition) const {
  Experiment moved = *this;
  moved.forgives_limits = true;
  moved.baseline.match.edition = edition;
  for (Variation& variation : moved.variations) variation.match.edition = edition;
  return moved;
}

Job Experiment::job(std::uint64_t games) const {
  const auto arms = [this] {
    std::vector<MatchSetup> matches{baseline.match};
    for (const Variation& variation : variations) {
      MatchSetup& match = matches.emplace_back(variation.match);
      if (!variation.change.empty())
        match.edition = std::make_shared<const Edition>(change_edition(*match.edition, {variation.change}));
    }
    return matches;
  };
  return {.arms = arms,
          .shape = {players(), 1 + static_cast<int>(variations.size())},
          .games = games,
          .forgives_limits = forgives_limits};
}

MatchSetup with_route_rule(MatchSetup match, int player, std::string_view rule) {
  const GameSpec& spec = *match.edition->spec;
  return spec.routes.empty() ? match : with_rule(std::move(match), player, spec.route_decision, rule);
}

std::string random_route(const GameSpec& spec) {
  return spec.routes.empty() ? "" : fmt::format(":{}=random", spec.route_decision);
}

bool keeps_own_route(const GameSpec& spec) { return spec.strong_strategy != spec.base_strategy; }

std::vector<Experiment> experiments_on(Topic topic, const MatchSetup& match) {
  AuditPlan plan;
  if (topic == Topic::route) add_route_experiments(match, plan.experiments);
  if (topic == Topic::fork) add_fork_experiments(match, plan);
  if (topic == Topic::cards) add_card_experiments(match, plan);
  if (topic == Topic::decisions) plan.experiments.push_back(decision_experiment(match));
  if (topic == Topic::skill) plan.experiments.push_back(skill_experiment(match, {match.lineup.front()}));
  std::erase_if(plan.experiments, [&](const Experiment& experiment) { return experiment.topic != topic; });
  return in_playable_parts(std::move(plan.experiments));
}

AuditPlan plan_experiments(const MatchSetup& match, const StrategySource& player) {
  AuditPlan plan;
  add_seat_experiments(match, plan.experiments);
  add_route_experiments(match, plan.experiments);
  add_fork_experiments(match, plan);
  add_card_experiments(match, plan);
  MatchSetup deciding = match;
  if (keeps_own_route(*match.edition->spec)) deciding.lineup.front() = player;
  plan.experiments.push_back(decision_experiment(deciding));
  add_option_experiment(deciding, plan);
  plan.experiments.push_back(skill_experiment(match, {ordinary_player(match), player}));
  add_rule_experiment(match, plan);
  plan.experiments = in_playable_parts(std::move(plan.experiments));
  return plan;
}

std::vector<Tally> play_experiments(std::span<const Experiment> experiments, std::uint64_t first_game,
                                    std::uint64_t games, Runner& runner, const RunExtras& extras) {
  const auto progress_at = [&](std::size_t done) {
    return std::lerp(extras.progress_from, extras.progress_to,
                     static_cast<double>(done) / static_cast<double>(experiments.size()));
  };
  std::vector<Tally> tallies;
  while (tallies.size() < experiments.size()) {
    std::vector<Job> jobs;
    std::size_t arms = 0;
    for (const Experiment& experiment : experiments.subspan(tallies.size())) {
      arms += 1 + experiment.variations.size();
      if (arms > most_arms_in_play(experiment) && !jobs.empty()) break;
      jobs.push_back(experiment.job(games));
      jobs.back().first_game = first_game;
    }
    const RunExtras part{extras.label, progress_at(tallies.size()), progress_at(tallies.size() + jobs.size())};
    for (Tally& tally : runner.run(jobs, part)) tallies.push_back(std::move(tally));
  }
  return tallies;
}

}  // namespace lifesim
