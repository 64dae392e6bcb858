#include "sim/commands/audit/experiments.h"

#include <fmt/format.h>

#include <cmath>

#include "sim/input/strategies/strategy_file.h"

namespace lifesim {
namespace {

void add_seat_experiments(const MatchSetup& table, std::vector<Experiment>& plan) {
  for (int players = 2; players <= max_players(*table.edition); ++players) {
    MatchSetup sized = table;
    sized.lineup.assign(players, table.lineup.front());
    plan.push_back({Topic::seats, fmt::format("{} players", players), {"", sized}});
  }
}

Experiment route_experiment(Topic topic, std::string subject, const MatchSetup& table) {
  return {topic,
          std::move(subject),
          {"career", with_rule(table, 0, "college", "no")},
          {{"college", with_rule(table, 0, "college", "yes")}}};
}

void add_route_experiments(const MatchSetup& table, std::vector<Experiment>& plan) {
  const auto players = static_cast<int>(table.lineup.size());
  plan.push_back(route_experiment(Topic::route, "rivals pick at random", table));
  for (int at_college = 0; at_college < players && players > 1; ++at_college) {
    MatchSetup rivals = table;
    for (int rival = 1; rival < players; ++rival)
      rivals = with_rule(rivals, rival, "college", rival <= at_college ? "yes" : "no");
    plan.push_back(route_experiment(Topic::route_by_rivals,
                                    fmt::format("{} of {} rivals at college", at_college, players - 1), rivals));
  }
}

// Those who happen to hold a card are no fair sample, so it is dealt. A card that needs a degree goes to a graduate.
void add_card_experiments(const MatchSetup& table, AuditPlan& plan) {
  const std::vector<DeckSpec>& decks = table.edition->spec->decks;
  for (int deck = 0; deck < static_cast<int>(decks.size()); ++deck) {
    for (const bool degree : {false, true}) {
      const MatchSetup holder = degree ? with_rule(table, 0, "college", "yes") : table;
      Experiment experiment{
          Topic::cards, std::string(decks[deck].name), {degree ? "a graduate's usual draw" : "the usual draw", holder}};
      const std::vector<Record>& rows = table.edition->data.deck(decks[deck].name);
      for (int row = 0; row < static_cast<int>(rows.size()) && decks[deck].held; ++row) {
        if (rows[row].flag("degree") != degree) continue;
        if (rows[row].number("count", 1) == 0) {
          plan.untested.push_back({Topic::cards, experiment.subject + " " + rows[row].label(), "its count is 0"});
          continue;
        }
        experiment.variations.push_back({rows[row].label(), holder});
        experiment.variations.back().table.dealt = {deck, row};
      }
      if (!experiment.variations.empty()) plan.experiments.push_back(std::move(experiment));
    }
  }
}

Experiment decision_experiment(const AuditTable& audit) {
  MatchSetup table = audit.table;
  table.lineup.front() = audit.expert;
  Experiment experiment{Topic::decisions, audit.expert.name, {audit.expert.name, table}};
  for (const DecisionSpec& decision : table.edition->spec->decisions) {
    experiment.variations.push_back({std::string(decision.name), with_rule(table, 0, decision.name, "random")});
  }
  return experiment;
}

Experiment skill_experiment(const AuditTable& audit) {
  MatchSetup table = audit.table;
  table.lineup.assign(table.lineup.size(), load_named_strategy("random", *table.edition->spec, {}));
  Experiment experiment{Topic::skill, "against random rivals", {"random", table}};
  for (const StrategySource& player : {audit.table.lineup.front(), audit.expert}) {
    table.lineup.front() = player;
    experiment.variations.push_back({player.name, table});
  }
  return experiment;
}

std::size_t most_arms_in_play(const Experiment& experiment) {
  constexpr std::size_t kMostSpacesInPlay = 8 * kMaxSpaces;
  return kMostSpacesInPlay / experiment.baseline.table.edition->data.board.size();
}

// The parts share a baseline and its games, so each variation's figures are those that the whole would give.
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

MatchSetup AuditTable::expert_table() const {
  MatchSetup experts = with_rule({table.edition, {expert}, table.seating, table.seed}, 0, "college", "random");
  if (has_routes(*table.edition)) experts.lineup.front().name += ":college=random";
  experts.lineup.resize(table.lineup.size(), experts.lineup.front());
  return experts;
}

Job Experiment::job(std::uint64_t games) const {
  const auto arms = [this] {
    std::vector<MatchSetup> tables{baseline.table};
    for (const Variation& variation : variations) {
      MatchSetup& table = tables.emplace_back(variation.table);
      if (!variation.change.empty())
        table.edition = std::make_shared<const Edition>(change_edition(*table.edition, {variation.change}));
    }
    return tables;
  };
  return {.arms = arms, .shape = {players(), 1 + static_cast<int>(variations.size())}, .games = games};
}

MatchSetup with_rule(MatchSetup table, int player, std::string_view decision, const std::string& rule) {
  const int index = index_by_name(table.edition->spec->decisions, decision);
  if (index >= 0) table.lineup[player].rules[index] = {rule, "audit"};
  return table;
}

bool has_routes(const Edition& edition) { return index_by_name(edition.spec->decisions, "college") >= 0; }

AuditPlan plan_experiments(const AuditTable& audit) {
  AuditPlan plan;
  add_seat_experiments(audit.table, plan.experiments);
  if (has_routes(*audit.table.edition)) {
    add_route_experiments(audit.table, plan.experiments);
    add_fork_experiments(audit.table, plan);
  }
  add_card_experiments(audit.table, plan);
  plan.experiments.push_back(decision_experiment(audit));
  plan.experiments.push_back(skill_experiment(audit));
  add_rule_experiment(audit.expert_table(), plan);
  plan.experiments = in_playable_parts(std::move(plan.experiments));
  return plan;
}

std::vector<Tally> play_experiments(const std::vector<Experiment>& experiments, std::uint64_t first_game,
                                    std::uint64_t games, Runner& runner, const RunExtras& extras) {
  const auto progress_at = [&](std::size_t done) {
    return std::lerp(extras.progress_from, extras.progress_to,
                     static_cast<double>(done) / static_cast<double>(experiments.size()));
  };
  std::vector<Tally> tallies;
  while (tallies.size() < experiments.size()) {
    std::vector<Job> jobs;
    std::size_t arms = 0;
    for (const Experiment& experiment : std::span(experiments).subspan(tallies.size())) {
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
