// Watches games, and keeps some of their decisions, each with two options to compare.
#pragma once

#include "sim/analysis/learning/model/comparisons.h"
#include "sim/analysis/learning/model/subject.h"
#include "sim/games/match.h"

namespace lifesim::learning {

// What to do when one decision is asked.
struct Brief {
  double keep_chance = 0;
  double stray_chance = 0;  // of playing any option, so that roads not taken are seen too
  bool is_standing_offer = false;
  // For each Sequel. Where there is one, close calls are kept more often than clear ones.
  BySequel<const Program*> scores{};
};

// How often the watched players meet each decision.
struct Census {
  struct Counts {
    double askings = 0;
    double options = 0;  // that a rule had to score
    double refusals = 0;
    double renewals = 0;  // offers made again in the turn after a refusal
    double repeats = 0;   // offers made again once one has been taken
  };

  explicit Census(std::size_t count) : decisions(count) {}

  void add(const Census& other, double weight = 1);

  double players = 0;  // summed over the games
  double moves = 0;    // of those players
  std::vector<Counts> decisions;
};

struct Find {
  std::shared_ptr<const Situation> position;
  SeatOrder order{};
  std::array<int, 2> options{};  // A and B
  std::array<std::vector<double>, 2> inputs;
  Sequel sequel = kPlayOn;
  Comparison comparison;
};

class Scout final : public Listener {
 public:
  // Unless it `watches_everyone`, it follows the lineup's first player.
  Scout(const std::vector<Subject>& subjects, const std::vector<Brief>& briefs, bool watches_everyone)
      : census(subjects.size()), subjects_(subjects), briefs_(briefs), watches_everyone_(watches_everyone) {}

  void watch(const Match& match, GameId id, int players);

  Census census;
  std::vector<Find> finds;

 private:
  void game_begins(const SeatOrder& order) override { order_ = order; }
  int overrule(const Situation& situation, int option) override;
  void keep(const Situation& situation, int taken, const Block& luck);

  const std::vector<Subject>& subjects_;
  const std::vector<Brief>& briefs_;
  bool watches_everyone_;
  GameId id_;
  SeatOrder order_{};
  int askings_ = 0;
  std::pair<int, int> pressing_;            // the turn and the decision of the last stray yes
  std::vector<BySeat<int>> renewal_turns_;  // by decision
  std::vector<BySeat<bool>> has_agreed_;    // likewise
  std::size_t finds_before_ = 0;            // this game
};

}  // namespace lifesim::learning
