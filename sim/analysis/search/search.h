// Looks for the smallest change that meets some goals. Each round surveys the parameters around the best setting so
// far, plans on what that shows, and plays the plans.
#pragma once

#include "sim/analysis/search/evaluator.h"
#include "sim/analysis/search/planner.h"

namespace lifesim::search {

class Search {
 public:
  // The evaluator must outlive it.
  Search(Evaluator& evaluator, Runner& runner, std::uint64_t seed, RunExtras progress = {"searching"});

  void start_from(const Setting& setting) { best_ = setting; }

  // After an interruption, `best` is the best so far.
  void run();
  // Has `learned` learn the best setting, for the games to come. False when it plays in no goal.
  bool relearns() { return evaluator_->take_players_from(best_); }
  // Goes on from the best setting, on new games and with wider margins.
  void run_again();
  const Setting& best() const { return best_; }
  // By the search's own games, which flatter it a little.
  bool seems_to_pass() { return !loss_at(best_).is_outside(); }

  bool seems_to_pass(const GoalSet& goals) {
    return !Loss(evaluator_->objectives(best_, goals), measure(best_)).is_outside();
  }
  // How much further from 0 the goal's gap is found to be, when that parameter goes back to its start.
  double effect_of(std::size_t parameter, std::size_t goal);
  // Puts the parameter back to its start, unless a goal would then be missed that is now met.
  void undo_unless_needed(std::size_t parameter);
  // A search that went on for one goal, with the others set aside.
  Search alone(std::size_t goal) const;
  // Takes up every goal again from where such a search ended. Only if that seems to pass does it keep the outcome.
  bool succeeds_from(Search alone);
  // Of a search that has met `goal` alone: the fewest of `others` that the surrogate cannot meet together with `goal`.
  GoalSet obstacles_to(std::size_t goal, const GoalSet& others);

 private:
  Readings measure(const Setting& setting) { return evaluator_->measure(*runner_, setting, goals_, progress_); }
  Loss loss_at(const Setting& setting) { return {objectives_, measure(setting)}; }
  double price_at(const Setting& setting) { return evaluator_->space().cost(setting) + loss_at(setting).price(); }
  Setting best_without(std::size_t parameter) const;
  bool is_safe();
  void set_objectives();
  void consider(const Setting& setting);

  void pursue(const GoalSet& goals, std::size_t end_round);
  void rounds(std::size_t first, std::size_t end);
  std::vector<LevelSpan> spans_around_best(double reach, bool all_parameters) const;
  void survey(const std::vector<LevelSpan>& spans, double most_measurements);
  Setting drawn_from(const std::vector<LevelSpan>& spans, int attempt);
  void follow_plans();
  Setting valid_plan(const Sample& from, double wariness);
  void undo_needless_changes();

  Evaluator* evaluator_;
  Runner* runner_;
  Random random_;
  GoalSet goals_;
  Surrogate surrogate_;
  std::vector<Objective> objectives_;
  Setting best_;
  bool hopeful_ = true;  // so a missed goal is pursued even at the cost of others
  RunExtras whole_;      // the stretch of the progress bar that it fills
  RunExtras progress_{whole_.label, whole_.progress_from, whole_.progress_from};
};

}  // namespace lifesim::search
