// The turns of a game with own rules: a list of things still to happen, in which effects and the game's rules
// alternate.
#pragma once

#include "engine/track/own/play/machine.h"

namespace lifesim::own {

// A fresh state takes both of these before its first turn.
void set_out(const Rulebook& book, State& own);
void plan_opening(const Rulebook& book, int players, State& own);

class Flow {
 public:
  explicit Flow(const Stage& stage) : stage_(stage), machine_(stage) {}

  // Plays on until a player must decide (true) or the game is over (false).
  bool advance();
  void answer(int option);

  // For typed positions: begins an effect, runs on up to its end or a question, and lists a fork's branches.
  void begin_effect(int routine) { perform(routine); }
  void run_effects();
  int list_open_branches();

 private:
  // In flow.cpp.
  void plan(int seat, Task::Kind kind, int amount = 0) { stage_.own.plan(seat, kind, amount); }
  // Runs an effect for the mover. False when something must happen first, so that what follows has to be planned.
  [[gnu::always_inline]] bool perform(int routine) {
    return routine == kNoRoutine || machine_.perform(routine, stage_.pawn().space);
  }
  void carry_out(const Task& task);
  void carry_out(const Instruction& step);
  void plan_queued_moves();
  void next_turn();
  void set_out(bool college);
  void begin_turn();
  void open_turn();
  void spin();
  bool takes_further_spin();
  void end_turn_early();
  void go_bankrupt();
  void end_game();
  void give_up();
  void count_up();
  template <class Rule>
  void by_game_rule(bool heeds_spin, Rule rule);
  void use_luck(bool of_spin);

  // In flow_moves.cpp.
  void step_off(int steps) { walk(steps, false); }
  void walk(int steps, bool has_left);
  int settled_branch(int steps);
  bool ask_branch(int steps, int tag);
  int arrive(int space, int steps);
  void land(int space, bool acts);
  void act_on_space();
  void move(int steps);
  void move_to(int space);
  void go_to(int space);
  void go_back(const Task& task);
  void abandon_move();
  bool is_occupied(int space) const;
  bool applies(int condition, int space) { return condition == kNoRoutine || machine_.evaluate(condition, space) != 0; }
  void tell_space(std::string_view what, int space) const {
    stage_.tell({.kind = EventKind::pass, .seat = stage_.table.mover, .item = space, .what = what});
  }

  Stage stage_;
  Machine machine_;
  int next_look_ = 0;
};

}  // namespace lifesim::own
