// An experiment forces one thing on the lineup's first player, and leaves all else to the players. Each variation plays
// the same games as its baseline, and only the games in which that thing came up are counted.
#pragma once

#include "sim/analysis/estimates/arm_means.h"
#include "sim/run/runner.h"

namespace lifesim {

// Those before `decisions` are about balance, and their findings come first.
enum class Topic { seats, route, fork, cards, route_by_rivals, decisions, skill, rules, options };

// How a player comes to take the branch that is tested. Each is used only if those before it hardly ever come up.
enum class Approach {
  asked,  // in the course of their own game
  sent,   // an effect settles the fork
  led,    // they are steered to a fork that they would not reach
};

struct Variation {
  std::string name;
  MatchSetup match;
  std::string change;  // a --set word, applied only when it is played, since a large edition takes megabytes
};

// Something that could not be measured, and why.
struct Untested {
  Topic topic = Topic::seats;
  std::string name;
  std::string reason;
  bool is_covered = false;  // another experiment measures what matters in it
};

struct Experiment {
  Topic topic = Topic::seats;
  std::string subject;
  Variation baseline;
  std::vector<Variation> variations;  // none for `seats`, which compares the seats of its baseline
  bool forgives_limits = false;       // as in Job
  Approach approach = Approach::asked;

  int players() const { return static_cast<int>(baseline.match.lineup.size()); }
  const Edition& edition() const { return *baseline.match.edition; }
  // The baseline is arm 0.
  const Variation& arm(int index) const { return index == 0 ? baseline : variations[index - 1]; }
  ArmMeans means(const Tally& tally, int arm) const { return {tally, arm, baseline.match.seating}; }
  // It refers to this experiment, which must outlive it.
  Job job(std::uint64_t games) const;
  // The first of these arms becomes the baseline.
  Experiment with_arms(const std::vector<int>& arms) const;
  // With the same players.
  Experiment on_edition(const EditionPtr& edition) const;
};

struct AuditPlan {
  std::vector<Experiment> experiments;
  std::vector<Untested> untested;
};

// A table of this player, who leaves the route to chance and is named so.
MatchSetup table_of(const StrategySource& player, int players, MatchSetup match);
// The override that leaves the route to chance, as in ":college=random". Empty when there are no routes.
std::string random_route(const GameSpec& spec);
// The match with one player's rule for choosing a route replaced, if there are routes.
MatchSetup with_route_rule(MatchSetup match, int player, std::string_view rule);
// Whether decisions are measured with the first player's own choice of route. In a game with no strong strategy of its
// own it stays with chance, since some decisions lie on one route alone.
bool keeps_own_route(const GameSpec& spec);

// Those behind the metrics of one topic.
std::vector<Experiment> experiments_on(Topic topic, const MatchSetup& match);
// All that applies to the edition. `match` is a table of `player`.
AuditPlan plan_experiments(const MatchSetup& match, const StrategySource& player);

// Every match in play holds its own copy of the board, so on a large one the experiments are played a few at a time.
std::vector<Tally> play_experiments(std::span<const Experiment> experiments, std::uint64_t first_game,
                                    std::uint64_t games, Runner& runner, const RunExtras& extras);

// False for an approach to a fork when another gives its figures.
bool is_in_use(std::span<const Experiment> experiments, std::span<const Tally> tallies, std::size_t index);

// The player's own choices, against their next best wherever they would take this option or branch.
Experiment ban_experiment(const MatchSetup& match, int decision, int group);

// One branch of a fork, against another that is taken after each branch of the nearest forks before it.
Experiment plans_experiment(const MatchSetup& match, int fork, int unplanned, int planned);

void add_fork_experiments(const MatchSetup& match, AuditPlan& plan);
void add_option_experiment(const MatchSetup& match, AuditPlan& plan);
void add_rule_experiment(const MatchSetup& match, AuditPlan& plan);

}  // namespace lifesim
