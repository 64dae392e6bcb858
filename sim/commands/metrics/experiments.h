// What an audit plays. Each experiment changes one thing for the first player, on the same games as its baseline.
#pragma once

#include "sim/commands/setup/options.h"
#include "sim/run/runner.h"

namespace lifesim {

// Those before `decisions` are about balance, and their findings come first.
enum class Topic { seats, route, fork, cards, route_by_rivals, decisions, skill, rules, options };

struct Variation {
  std::string name;
  MatchSetup match;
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
  bool forgives_limits = false;       // as in Job

  int players() const { return static_cast<int>(baseline.match.lineup.size()); }
  // It refers to this experiment, which must outlive it.
  Job job(std::uint64_t games) const;
};

struct AuditPlan {
  std::vector<Experiment> experiments;
  std::vector<Untested> untested;
};

struct AuditPlayers {
  MatchSetup match;       // everyone plays alike, and takes a route at random
  StrategySource expert;  // with its own choice of route
  StrategySource ordinary = match.lineup.empty() ? StrategySource{} : match.lineup.front();  // to measure skill by

  // Everyone an expert, with routes at random, and named so.
  MatchSetup expert_match() const;
};

// From --edition, --players and --strategy. Without a strategy these are the players of the audit's metrics: the game's
// basic strategy, and its hand-written expert.
AuditPlayers audit_players(Options& options);

// Those behind the metrics of one topic, with the match's first player as their subject.
std::vector<Experiment> experiments_on(Topic topic, const MatchSetup& match);

// Whatever applies to the edition's game.
AuditPlan plan_experiments(const AuditPlayers& audit);

// Every match in play holds its own copy of the board, so on a large one the experiments are played a few at a time.
std::vector<Tally> play_experiments(const std::vector<Experiment>& experiments, std::uint64_t first_game,
                                    std::uint64_t games, Runner& runner, const RunExtras& extras);

// The match with one player's rule for choosing a route replaced, if there are routes.
MatchSetup with_route_rule(MatchSetup match, int player, std::string_view rule);
// The override that leaves the route to chance, as in ":college=random". Empty when there are no routes.
std::string random_route(const GameSpec& spec);

void add_fork_experiments(const MatchSetup& match, AuditPlan& plan);
void add_option_experiment(const MatchSetup& match, AuditPlan& plan);
void add_rule_experiment(const MatchSetup& match, AuditPlan& plan);

}  // namespace lifesim
