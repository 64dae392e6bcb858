// What an audit plays. Each experiment changes one thing for the first player, on the same games as its baseline.
#pragma once

#include "sim/commands/setup/options.h"
#include "sim/run/job.h"

namespace lifesim {

// Those before `decisions` are about balance, and their findings come first.
enum class Topic { seats, route, fork, cards, route_by_rivals, decisions, skill, rules };

struct Variation {
  std::string name;
  MatchSetup table;
};

struct Experiment {
  Topic topic = Topic::seats;
  std::string subject;
  Variation baseline;
  std::vector<Variation> variations;  // none for `seats`, which compares the seats of its baseline

  int players() const { return static_cast<int>(baseline.table.lineup.size()); }
  Job job(std::uint64_t games) const;
};

struct AuditTable {
  MatchSetup table;       // everyone plays the same ordinary way, and takes a route at random
  StrategySource expert;  // who also uses what the game offers at a price

  // Everyone an expert, with routes at random.
  MatchSetup expert_table() const;
};

// Whatever applies to the edition's game.
std::vector<Experiment> plan_experiments(const AuditTable& audit);

// The table with one rule of one player's strategy replaced, if the game has that decision.
MatchSetup with_rule(MatchSetup table, int player, std::string_view decision, const std::string& rule);
bool has_routes(const Edition& edition);

std::vector<Experiment> fork_experiments(const MatchSetup& table);
Experiment rule_experiment(const MatchSetup& table);

}  // namespace lifesim
