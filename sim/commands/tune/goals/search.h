// Looks for the smallest change that meets some goals. Each round surveys the dials around the best setting so far,
// plans on what that shows, and plays the plans.
#pragma once

#include "sim/commands/tune/goals/gauge.h"
#include "sim/commands/tune/goals/planner.h"

namespace lifesim {

class GoalSearch {
 public:
  // The gauge must outlive it.
  GoalSearch(Gauge& gauge, Runner& runner, std::uint64_t seed);

  // After an interruption, `best` is the best so far.
  void run();
  // Goes on from the best setting, on new games and with wider margins.
  void run_again();
  const Setting& best() const { return best_; }
  // By the search's own games, which flatter it a little.
  bool seems_to_pass() { return !miss_at(best_).is_outside(); }

  // A search that went on for one goal, with the others set aside.
  GoalSearch alone(std::size_t goal) const;
  // Takes up every goal again from where such a search ended. Only if that seems to pass does it keep the outcome.
  bool succeeds_from(GoalSearch alone);
  // Of a search that has met `goal` alone: the fewest of `others` that the forecast cannot meet together with `goal`.
  GoalSet obstacles_to(std::size_t goal, const GoalSet& others);

 private:
  Readings measure(const Setting& setting) { return gauge_->measure(*runner_, setting, goals_, progress_); }
  Miss miss_at(const Setting& setting) { return {aims_, measure(setting)}; }
  double price_at(const Setting& setting) { return gauge_->dials().cost(setting) + miss_at(setting).price(); }
  bool is_safe();
  void take_aim();
  void consider(const Setting& setting);

  void pursue(const GoalSet& goals, std::size_t end_round);
  void rounds(std::size_t first, std::size_t end);
  std::vector<RungSpan> spans_around_best(double reach, bool all_dials) const;
  void survey(const std::vector<RungSpan>& spans, double most_measurements);
  Setting drawn_from(const std::vector<RungSpan>& spans, int attempt);
  void follow_plans();
  Setting valid_plan(const Sighting& from, double wariness);
  void undo_needless_changes();

  Gauge* gauge_;
  Runner* runner_;
  SearchLuck luck_;
  GoalSet goals_;
  Forecast forecast_;
  std::vector<Aim> aims_;
  Setting best_;
  bool hopeful_ = true;  // so a missed goal is pursued even at the cost of others
  RunExtras progress_{"searching", 0, 0};
};

}  // namespace lifesim
