// Plays the goals' games at any setting of the parameters, and says what the search should aim for.
#pragma once

#include "sim/analysis/experiments/trial.h"
#include "sim/analysis/search/objective.h"
#include "sim/analysis/search/parameters.h"

namespace lifesim::search {

// Places in the file of checks.
using GoalSet = std::vector<std::size_t>;

class Evaluator {
 public:
  // With no `games` for each measurement, they are shared out by what each goal needs and costs.
  Evaluator(std::vector<Check> checks, Space space, Learner learner, std::optional<std::uint64_t> games);

  const std::vector<Check>& checks() const { return checks_; }
  const Space& space() const { return space_; }
  // Those that play the edition.
  GoalSet tunable() const;
  std::size_t reading_count() const { return offsets_.back(); }
  std::uint64_t games(std::size_t goal) const { return games_[goal]; }
  // Sets those games. It comes before all that follows.
  void share_out_games(Runner& runner);
  // The first of so many games that nothing has played yet.
  std::uint64_t take_games(std::uint64_t games) { return std::exchange(next_game_, next_game_ + games); }
  // From now on, `learned` plays as it does at this setting. Says whether any goal has such a player.
  bool take_players_from(const Setting& setting);
  // Later measurements are on new games, and the margins are wider.
  void start_afresh();

  // A probe for each goal. Empty when the edition is not valid, or no longer has what a goal measures.
  std::vector<Probe> probes_at(const Setting& setting, const GoalSet& goals) const;
  // Always on the same games, and so played only once. Empty when there are no probes.
  Readings measure(Runner& runner, const Setting& setting, const GoalSet& goals, const RunExtras& extras);
  // What `measure` found for one goal.
  const std::vector<Measured>& measured(const Setting& setting, std::size_t goal) const;
  // With margins from the noise at a setting that has been measured.
  std::vector<Objective> objectives(const Setting& setting, const GoalSet& goals) const;
  // Plays each list of probes on one set of fresh games, which is `share` of a measurement's.
  std::vector<Readings> sample(Runner& runner, const std::vector<std::vector<Probe>>& settings, const GoalSet& goals,
                               double share, const RunExtras& extras);

 private:
  struct Found {
    std::vector<Measured> estimates;
    double unfinished = 0;
  };

  static std::vector<Found> play(Runner& runner, const std::vector<Probe>& probes,
                                 const std::vector<std::uint64_t>& games, std::uint64_t first_game,
                                 const RunExtras& extras);
  void fill(std::size_t goal, const Found& found, Readings& readings) const;
  Objective objective_of(std::size_t goal, const Allowed& allowed, const Measured& found) const;

  std::vector<Check> checks_;
  Space space_;
  Learner learner_;
  std::vector<Json> players_;  // at hand, by goal
  std::optional<std::uint64_t> games_asked_;
  std::vector<std::size_t> offsets_;  // of each goal's readings, of which the last is its unfinished games
  std::vector<std::uint64_t> games_;
  std::uint64_t next_game_ = 0;
  std::uint64_t measured_from_ = 0;
  double caution_ = 1;
  std::map<std::pair<Setting, std::size_t>, Found> known_;
};

}  // namespace lifesim::search
