// What an audit plays. Each experiment changes one thing for the first player, on the same games as its baseline.
#pragma once

#include "sim/commands/setup/options.h"
#include "sim/run/runner.h"

namespace lifesim {

// Those before `decisions` are about balance, and their findings come first.
enum class Topic { seats, route, fork, cards, route_by_rivals, decisions, skill, rules };

struct Variation {
  std::string name;
  MatchSetup table;
  std::string change;  // a --set word, applied only when it is played, since a large edition takes megabytes
};

// Something that the audit could not measure, and why.
struct Untested {
  Topic topic = Topic::seats;
  std::string name;
  std::string reason;
};

struct Experiment {
  Topic topic = Topic::seats;
  std::string subject;
  Variation baseline;
  std::vector<Variation> variations;  // none for `seats`, which compares the seats of its baseline

  int players() const { return static_cast<int>(baseline.table.lineup.size()); }
  // It refers to this experiment, which must outlive it.
  Job job(std::uint64_t games) const;
};

struct AuditPlan {
  std::vector<Experiment> experiments;
  std::vector<Untested> untested;
};

struct AuditTable {
  MatchSetup table;       // everyone plays the same ordinary way, and takes a route at random
  StrategySource expert;  // who also uses what the game offers at a price

  // Everyone an expert, with routes at random, and named so.
  MatchSetup expert_table() const;
};

// Whatever applies to the edition's game.
AuditPlan plan_experiments(const AuditTable& audit);

// Every table in play holds its own copy of the board, so on a large one the experiments are played a few at a time.
std::vector<Tally> play_experiments(const std::vector<Experiment>& experiments, std::uint64_t first_game,
                                    std::uint64_t games, Runner& runner, const RunExtras& extras);

// The table with one rule of one player's strategy replaced, if the game has that decision.
MatchSetup with_rule(MatchSetup table, int player, std::string_view decision, const std::string& rule);
bool has_routes(const Edition& edition);

void add_fork_experiments(const MatchSetup& table, AuditPlan& plan);
void add_rule_experiment(const MatchSetup& table, AuditPlan& plan);

}  // namespace lifesim
