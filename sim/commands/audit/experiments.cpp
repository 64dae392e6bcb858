#include "sim/commands/audit/experiments.h"

#include <fmt/format.h>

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
void add_card_experiments(const MatchSetup& table, std::vector<Experiment>& plan) {
  const std::vector<DeckSpec>& decks = table.edition->spec->decks;
  for (int deck = 0; deck < static_cast<int>(decks.size()); ++deck) {
    for (const bool degree : {false, true}) {
      const MatchSetup holder = degree ? with_rule(table, 0, "college", "yes") : table;
      Experiment experiment{
          Topic::cards, std::string(decks[deck].name), {degree ? "a graduate's usual draw" : "the usual draw", holder}};
      const std::vector<Record>& rows = table.edition->data.deck(decks[deck].name);
      for (int row = 0; row < static_cast<int>(rows.size()) && decks[deck].held; ++row) {
        if (rows[row].flag("degree") != degree || rows[row].number("count", 1) == 0) continue;
        experiment.variations.push_back({rows[row].label(), holder});
        experiment.variations.back().table.dealt = {deck, row};
      }
      if (!experiment.variations.empty()) plan.push_back(std::move(experiment));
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

}  // namespace

MatchSetup AuditTable::expert_table() const {
  MatchSetup experts = with_rule({table.edition, {expert}, table.seating, table.seed}, 0, "college", "random");
  experts.lineup.resize(table.lineup.size(), experts.lineup.front());
  return experts;
}

Job Experiment::job(std::uint64_t games) const {
  std::vector<MatchSetup> arms{baseline.table};
  for (const Variation& variation : variations) arms.push_back(variation.table);
  return job_of(std::move(arms), games);
}

MatchSetup with_rule(MatchSetup table, int player, std::string_view decision, const std::string& rule) {
  const int index = index_by_name(table.edition->spec->decisions, decision);
  if (index >= 0) table.lineup[player].rules[index] = {rule, "audit"};
  return table;
}

bool has_routes(const Edition& edition) { return index_by_name(edition.spec->decisions, "college") >= 0; }

std::vector<Experiment> plan_experiments(const AuditTable& audit) {
  std::vector<Experiment> plan;
  add_seat_experiments(audit.table, plan);
  if (has_routes(*audit.table.edition)) {
    add_route_experiments(audit.table, plan);
    for (Experiment& fork : fork_experiments(audit.table)) plan.push_back(std::move(fork));
  }
  add_card_experiments(audit.table, plan);
  plan.push_back(decision_experiment(audit));
  plan.push_back(skill_experiment(audit));
  plan.push_back(rule_experiment(audit.expert_table()));
  return plan;
}

}  // namespace lifesim
