// Writes the routines that fit an edition's effects into the turns of sim/lanes/track, and what the effects share.
#pragma once

#include <map>

#include "sim/lanes/plans/table_code.h"

namespace lifesim::lanes {

// What an errand for a step knows of it.
struct StepErrand {
  std::uint8_t number = 0;
  std::uint8_t walk = 0;  // the first of its variables
  std::uint16_t counter = 0;
};

// Adds the routines, decisions, hops and layout of own rules to the plan. Gives why the lanes cannot play them, or
// nothing.
std::string add_own_rules(TableCode& code, const own::State& start);

class FlowCode {
 public:
  explicit FlowCode(TableCode& code);
  bool write();

  // `index` is a space or a card. For `self`, the spaces follow the real cards.
  Value cell(own::Area row, int column, Value index);
  Value source(Value card, int otherwise);
  Value option(int rows, Value number);
  void put_option(int rows, Value number, Value value);

  // For an effect that the movers in a phase run, along the rows.
  std::optional<Phase> phase_of(int routine) const {
    if (routine == book_.on[own::kOnTurn]) return kBeginsTurn;
    return routine == book_.on[own::kOnSpin] || is_move(routine) ? std::optional(kMustSpin) : std::nullopt;
  }
  bool is_move(int routine) const { return routine == book_.move; }
  std::vector<std::int32_t> called_by(const own::Instruction& step) const;  // by card, if it obeys one
  bool may_halt(const std::vector<std::int32_t>& routines) const { return any(halting_, routines); }
  bool may_end_early(const own::Instruction& call) const { return any(ending_early_, called_by(call)); }
  void do_kind(const Player& player, int kind);
  void choose_branch(const Player& player);

 private:
  using Routines = std::vector<std::int32_t>;

  static bool any(const std::vector<bool>& marked, const Routines& routines);
  std::vector<bool> routines_that_reach(std::initializer_list<own::Code> codes) const;
  Routines by_space(const std::function<int(int space, const own::Square&)>& of_square) const;
  int routine(const std::function<void()>& body);
  Value space() { return code_.get(code_.mover(), field::space); }

  void call(const Player& player, Value routine, Value space);
  Value applies(const Player& player, Value condition, Value space);
  Value perform(const Routines& routines, Value space, Value is_due = 1);
  void interrupt(Value is_due, own::Task::Kind then, const std::function<Value()>& amount);
  void run_occasion(own::Occasion occasion);
  void write_turns();
  void write_choose_branch();

  // In walk_code.cpp.
  struct Walk;
  void find_wage();
  bool pays_wage(int routine) const { return plan_.own.wage.exists && routine == book_.on[own::kOnPayDay]; }
  void lay_out_hops();
  std::int32_t hop_from(int space, int steps) const;
  std::int32_t hop_onto(int space, int steps) const;
  std::optional<int> ladder_from(int space) const;
  std::int32_t landing_hop(int space) const;
  void write_walk();
  void write_arrival(const Walk& walk);
  void write_passing(const Walk& walk, Value acts, Value space, const std::function<Value()>& steps_left);
  void write_leaving(const Walk& walk);
  void write_fork(const Walk& walk);

  TableCode& code_;
  TrackPlan& plan_;
  const own::Rulebook& book_;
  const own::Course& course_;
  std::vector<bool> halting_;
  std::vector<bool> ending_early_;  // the game, or a player's part in it
  std::vector<bool> interrupting_;
  std::map<std::pair<own::Area, int>, std::vector<std::int32_t>> cells_;
  int choosing_branch_ = kNoRoutine;
};

}  // namespace lifesim::lanes
