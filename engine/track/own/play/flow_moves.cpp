// Moving under own rules: steps, forks, bumping, jumps and going back.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/track/own/play/flow.h"

namespace lifesim::own {

inline bool Flow::is_occupied(int space) const {
  if (!stage_.book.bumping || stage_.book.course[space].stop) return false;
  bool occupied = false;
  for (int seat = 0; seat < stage_.table.players; ++seat) {
    occupied |= (seat != stage_.table.mover) & (stage_.pawns[seat]->space == space);
  }
  return occupied;
}

// With `has_left`, the leave_effect of the pawn's space has run.
void Flow::walk(int steps, bool has_left) {
  const Course& course = stage_.book.course;
  const int seat = stage_.table.mover;
  for (int space = stage_.pawn().space; steps > 0 && space != course.end(); has_left = false) {
    const Square& square = course[space];
    if (square.on_leaving != kNoRoutine && !has_left && applies(square.only_if, space)) {
      tell_space("steps off", space);
      if (!perform(square.on_leaving)) return plan(seat, Task::walk, steps);
    }
    if (square.fork) {
      int branch = settled_branch(steps);
      if (branch < 0) return plan(seat, Task::walk, steps);
      if (const Diversion& diversion = stage_.own.diversion; diversion.fork == space && diversion.seat == seat)
        tell_space(kIsDiverted, branch = diversion.branch);
      tell_space(kTakesTheBranch, branch);
      stage_.traveller().take_branch(space, branch);
      space = branch;
      --steps;
    } else {
      const Course::Leap leap = course.leap(space, steps);
      space = leap.space;
      steps -= leap.steps;
    }
    steps = arrive(space, steps);
  }
}

// The first space of the branch that the pawn takes, or -1 when the player has been asked.
int Flow::settled_branch(int steps) {
  Traveller& traveller = stage_.traveller();
  const int fork = stage_.pawn().space;
  const std::vector<int>& branches = stage_.book.course.next(fork);
  if (const int toward =
          stage_.book.course.branch_toward(fork, traveller, stage_.table.spins[stage_.table.mover], steps))
    traveller.branch_number = toward;
  if (traveller.branch_number == 0 && std::ranges::count(branches, traveller.branch_space) > 0) {
    return std::exchange(traveller.branch_space, -1);
  }
  if (traveller.branch_number == 0 && ask_branch(steps, traveller.spin_is_fresh ? fork_tag(fork) : stage_.next_tag()))
    return -1;
  if (traveller.branch_number > std::ssize(branches)) {
    machine_.fail(fmt::format("'take branch {}' comes to the fork on space '{}', which has {} branches",
                              traveller.branch_number, stage_.book.space_ids[fork], branches.size()));
  }
  return branches[std::exchange(traveller.branch_number, 0) - 1];
}

// With every branch closed the pawn would be stuck, so then all are open.
int Flow::list_open_branches() {
  const std::vector<int>& branches = stage_.book.course.next(stage_.pawn().space);
  auto& options = stage_.own.options;
  options.size = 0;
  for (const bool regardless : {false, true}) {
    for (int branch = 0; branch < std::ssize(branches); ++branch) {
      if (regardless || applies(stage_.book.course[branches[branch]].open_if, branches[branch])) options.push({branch});
    }
    if (!options.empty()) break;
  }
  return options.size;
}

// Whether the game must stop for the answer. A lone branch is settled without asking.
bool Flow::ask_branch(int steps, int tag) {
  int option = 0;
  if (list_open_branches() > 1) {
    tell_space("is at the fork on", stage_.pawn().space);
    stage_.table.steps = steps;
    option = stage_.ask(State::Asker::fork, stage_.book.fork_decision, stage_.own.options.size, tag);
  }
  if (option != kUnanswered) stage_.traveller().branch_number = 1 + stage_.own.options.items[option].item;
  return option == kUnanswered;
}

// Gives the steps that the pawn can go straight on with.
[[gnu::always_inline]] inline int Flow::arrive(int space, int steps) {
  const Square& square = stage_.book.course[space];
  const int seat = stage_.table.mover;
  stage_.pawn().space = space;
  const bool acts = applies(square.only_if, space);
  if (steps == 0 || (square.stop && acts)) {
    if (!is_occupied(space)) {
      land(space, acts);
      return 0;
    }
    tell_space("is bumped on from", space);
    steps = 1;
  }
  if (!acts) return steps;
  if (stage_.listening && square.on_passing != kNoRoutine) tell_space("passes", space);
  if (stage_.book.pays_salary && square.kind == kPayDay) stage_.host.pay_salary();
  if (machine_.settle(square.for_passing) || perform(square.on_passing)) return steps;
  plan(seat, Task::step_off, steps);
  return 0;
}

[[gnu::always_inline]] inline void Flow::land(int space, bool acts) {
  const Square& square = stage_.book.course[space];
  stage_.tell({.kind = EventKind::land, .seat = stage_.table.mover, .item = space});
  if (!acts) return;
  stage_.traveller().spins_again |= square.spins_again;
  if (square.kind >= kRetire) {
    if (square.kind != kRetire) return act_on_space();
    plan(stage_.table.mover, Task::retire);
    return begin_effect(stage_.book.on[kOnRetire]);
  }
  if (stage_.book.pays_salary && square.kind == kPayDay) stage_.host.pay_salary();
  if (!machine_.settle(square.for_landing)) perform(square.on_landing);
}

// During a move, more steps add to it.
void Flow::move(int steps) {
  if (steps == 0) return;
  stage_.note("moves on by", steps);
  if (stage_.own.add_steps(stage_.table.mover, steps)) return;
  stage_.traveller().spin_is_fresh = false;
  step_off(steps);
}

void Flow::abandon_move() {
  stage_.own.drop(stage_.table.mover, Task::step_off);
  stage_.traveller().spin_is_fresh = false;
}

void Flow::move_to(int space) {
  const int steps = stage_.book.course.steps_between(stage_.pawn().space, space);
  if (steps == 0) return;
  abandon_move();
  stage_.traveller().heading = static_cast<std::int16_t>(space);
  stage_.traveller().heading_since = stage_.table.spins[stage_.table.mover];
  tell_space("advances to", space);
  step_off(steps);
}

void Flow::go_to(int space) {
  if (space < 0 || space == stage_.book.course.nowhere()) return;
  abandon_move();
  tell_space("goes to", space);
  step_off(arrive(space, 0));
}

void Flow::go_back(const Task& task) {
  const Course& course = stage_.book.course;
  Pawn& pawn = stage_.pawn();
  const int space = course.way_back(task, pawn.space, stage_.book.starts[pawn.college], stage_.traveller(),
                                    stage_.own.work_in_game, [&](int reached) { return is_occupied(reached); });
  if (space < 0) return;
  abandon_move();
  if (space == course.end()) return go_to(space);
  pawn.space = space;
  tell_space("goes back to", space);
}

}  // namespace lifesim::own
