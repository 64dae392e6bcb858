// The turns of engine/track/own/play/flow.h, for a batch of blank games.
//
// Every game waits in one queue, for one stage of a move. A step serves the queues in the order of a move, so most
// games make one move in it, whoever their mover is.
#pragma once

#include "sim/lanes/own/machine.h"

namespace lifesim::own::listed {

class Flow {
 public:
  Flow(Table& table, GameId first);

  // Plays the first `games` of the table to their end. New ones begin with on.start.
  void play(unsigned games, bool are_new);

 private:
  // In flow.cpp.
  void run_occasion(Occasion occasion, unsigned games);
  void step();
  void pass_turns();
  void pass_turn(unsigned game);
  void note_standings(unsigned game) const;
  bool takes_further_spin(unsigned pawn) const;
  bool resume(unsigned game);
  bool carry_out(const Task& task, unsigned pawn);
  void set_out();
  void spin();
  // Runs an effect, and sends the games on to the queue of what was to follow, or else to their tasks.
  void perform(int routine, List list, Task::Kind then, Queue& next);
  // Whether each pawn's space acts goes to Machine::values.
  void try_conditions(List list);

  // In flow_moves.cpp.
  void walk();
  void leave_spaces();
  void take_branches(List list);
  void arrive();
  bool is_occupied(unsigned pawn, int space) const;
  void land();
  void retire();
  bool move(unsigned pawn, int steps);
  bool go_to(unsigned pawn, int space);
  bool go_back(unsigned pawn, const Task& task);
  void abandon_move(unsigned pawn) const;

  Table& table_;
  const Plan& plan_;
  const Rulebook& book_;
  const Course& course_;
  Machine machine_;
  Arena::Room room_;

  Queue done_;  // with all but their tasks
  Queue setting_out_;
  Queue beginning_;
  Queue spinning_;
  Queue walking_;
  Queue leaving_;  // a space that takes thought, with its leave_effect to run
  Queue left_;
  Queue arriving_;  // likewise
  Queue landing_;
  Queue retiring_;
};

}  // namespace lifesim::own::listed
