// Moving: steps, forks, bumping, landing, jumps and going back.
#include "sim/lanes/own/flow.h"

namespace lifesim::own::listed {

inline bool Flow::is_occupied(unsigned pawn, int space) const {
  int pawns = 0;
#pragma GCC unroll 6
  for (int seat = 0; seat < kMaxPlayers; ++seat) pawns += table_.spaces[pawn_at(seat, game_of(pawn))] == space;
  return (pawns > (table_.spaces[pawn] == space)) & (plan_.bumps[space] != 0);
}

// Takes pawns on for as long as they meet only tariffs and other pawns.
void Flow::walk() {
  Table& table = table_;
  Arena::Room room(table.arena);
  Queue halting = room.queue(kGames);
  Queue passing = room.queue(kGames);
  const Stride* const strides = plan_.strides.data();
  const Charge* const charges = plan_.for_passing.data();
  while (!walking_.empty()) {
    PawnId* halted = halting.end;
    PawnId* waiting = leaving_.end;
    PawnId* passed = passing.end;
    for (const unsigned pawn : walking_.take()) {
      std::int32_t& steps = table.steps[game_of(pawn)];
      const Stride stride = strides[table.spaces[pawn] * Stride::kWidth + std::min(steps, Stride::kWidth - 1)];
      table.spaces[pawn] = stride.space;
      steps -= stride.steps;
      *halted = *waiting = *passed = static_cast<PawnId>(pawn);
      halted += stride.halts;
      waiting += stride.waits;
      passed += 1 - stride.halts - stride.waits;
    }
    halting.end = halted;
    leaving_.end = waiting;
    passing.end = passed;
    if (book_.bumping) {
      PawnId* const first_bumped = passing.end;
      split(halting.take(), passing, landing_, [&](unsigned pawn) { return is_occupied(pawn, table.spaces[pawn]); });
      for (const unsigned pawn : List(first_bumped, passing.end)) table.steps[game_of(pawn)] = 1;
    }
    split(passing.take(), walking_, arriving_,
          [&](unsigned pawn) { return table.settle(pawn, charges[table.spaces[pawn]]); });
  }
  landing_.append(halting.take());
}

void Flow::leave_spaces() {
  Arena::Room room(table_.arena);
  Queue with_effects = room.queue(kGames);
  for (const unsigned pawn : leaving_.take()) {
    const int space = table_.spaces[pawn];
    (space == course_.end() ? done_ : course_[space].on_leaving == kNoRoutine ? left_ : with_effects).push(pawn);
  }
  if (const List list = with_effects.take(); !list.empty()) {
    try_conditions(list);
    machine_.by_routine(
        list,
        [&](unsigned pawn) {
          return machine_.values[game_of(pawn)] != 0 ? course_[table_.spaces[pawn]].on_leaving : kNoRoutine;
        },
        [&](int routine, List alike) { perform(routine, alike, Task::walk, left_); });
  }
  Queue on_forks = room.queue(kGames);
  for (const unsigned pawn : left_.take()) {
    const int space = table_.spaces[pawn];
    if (space == course_.end() || course_[space].fork) {
      (space == course_.end() ? done_ : on_forks).push(pawn);
      continue;
    }
    const Course::Leap leap = course_.leap(space, table_.steps[game_of(pawn)]);
    table_.spaces[pawn] = leap.space;
    table_.steps[game_of(pawn)] -= leap.steps;
    arriving_.push(pawn);
  }
  take_branches(on_forks.take());
}

void Flow::take_branches(List list) {
  Arena::Room room(table_.arena);
  Queue asked = room.queue(list.size());
  for (const unsigned pawn : list) {
    Traveller& traveller = table_.travellers[pawn];
    if (traveller.branch_number != 0) continue;
    const int fork = table_.spaces[pawn];
    const std::vector<int>& branches = course_.next(fork);
    if (const auto settled = std::ranges::find(branches, traveller.branch_space); settled != branches.end()) {
      traveller.branch_number = 1 + static_cast<int>(settled - branches.begin());
      traveller.branch_space = -1;
      continue;
    }
    table_.answers[game_of(pawn)] = table_.has(pawn, kSpinIsFresh) ? fork_tag(fork) : machine_.next_tag(pawn);
    asked.push(pawn);
  }
  machine_.ask_branches(asked.take(), true);
  for (const unsigned pawn : list) {
    Traveller& traveller = table_.travellers[pawn];
    const std::int16_t fork = table_.spaces[pawn];
    const std::vector<int>& branches = course_.next(fork);
    const int number = std::exchange(traveller.branch_number, 0);
    if (number > std::ssize(branches)) table_.spoil(pawn);
    table_.spaces[pawn] = static_cast<std::int16_t>(branches[number > std::ssize(branches) ? 0 : number - 1]);
    traveller.turnings[traveller.turnings_taken++ % Traveller::kForksRemembered] = {fork, table_.spaces[pawn]};
    --table_.steps[game_of(pawn)];
  }
  arriving_.append(list);
}

void Flow::arrive() {
  const List list = arriving_.take();
  if (list.empty()) return;
  try_conditions(list);
  Arena::Room room(table_.arena);
  Queue passing = room.queue(list.size());
  for (const unsigned pawn : list) {
    const int space = table_.spaces[pawn];
    const bool acts = machine_.values[game_of(pawn)] != 0;
    std::int32_t& steps = table_.steps[game_of(pawn)];
    const bool halts = (steps == 0) | (course_[space].stop & acts);
    const bool lands = halts & !is_occupied(pawn, space);
    steps = halts ? 1 : steps;
    const std::array<Queue*, 4> queues{&walking_, &passing, &done_, &landing_};
    queues[2 * lands + acts]->push(pawn);
  }
  machine_.by_routine(
      passing.take(), [&](unsigned pawn) { return course_[table_.spaces[pawn]].on_passing; },
      [&](int routine, List alike) { perform(routine, alike, Task::step_off, walking_); });
}

void Flow::land() {
  Table& table = table_;
  Arena::Room room(table.arena);
  Queue with_effects = room.queue(kGames);
  const Charge* const charges = plan_.for_landing.data();
  const std::uint16_t* const spins_again = plan_.spins_again.data();
  static_assert(kSpinsAgain == 1);
  split(landing_.take(), done_, with_effects, [&](unsigned pawn) {
    table.marks[pawn] |= spins_again[table.spaces[pawn]];
    return table.settle(pawn, charges[table.spaces[pawn]]);
  });
  const auto retires = static_cast<int>(plan_.scripts.size());
  const int* const routines = plan_.on_landing.data();
  machine_.by_routine(
      with_effects.take(), [&](unsigned pawn) { return routines[table.spaces[pawn]]; },
      [&](int routine, List alike) {
        if (routine == retires) return perform(book_.on[kOnRetire], alike, Task::retire, retiring_);
        machine_.perform(routine, alike);
        done_.append(alike);
      });
}

void Flow::retire() {
  const List list = retiring_.take();
  done_.append(list);
  const List at_end = keep_if(list, [&](unsigned pawn) { return table_.spaces[pawn] == course_.end(); });
  for (const unsigned pawn : at_end) table_.retire(pawn);
  machine_.perform(course_[course_.end()].on_landing, at_end);
}

// These three give whether the game has gone to some queue. During a move, more steps add to it.
bool Flow::move(unsigned pawn, int steps) {
  if (steps == 0) return false;
  for (Task& task : table_.tasks[game_of(pawn)].planned) {
    if (task.seat != seat_of(pawn) || (task.kind != Task::step_off && task.kind != Task::walk)) continue;
    task.amount += steps;
    return false;
  }
  table_.set(pawn, kSpinIsFresh, false);
  table_.steps[game_of(pawn)] = steps;
  walking_.push(pawn);
  return true;
}

bool Flow::go_to(unsigned pawn, int space) {
  if (space < 0) return false;
  abandon_move(pawn);
  table_.spaces[pawn] = static_cast<std::int16_t>(space);
  table_.steps[game_of(pawn)] = 0;
  arriving_.push(pawn);
  return true;
}

bool Flow::go_back(unsigned pawn, const Task& task) {
  const bool retraces = task.kind == Task::move;
  const bool to_space = task.kind == Task::go_back_to;
  int steps = to_space ? 0 : retraces ? -task.amount : task.amount;
  if (to_space ? task.amount < 0 : steps <= 0) return false;
  abandon_move(pawn);
  const int start = book_.starts[table_.has(pawn, kWentToCollege)];
  int space = to_space ? task.amount : table_.spaces[pawn];
  for (; steps > 0 || is_occupied(pawn, space); --steps) {
    const int before =
        retraces ? course_.came_from(space, start, table_.travellers[pawn]) : course_.before(space, start);
    if (before < 0 || !table_.has_time(pawn)) break;
    space = before;
    if (retraces && course_[space].stop) break;
  }
  if (space == course_.end()) return go_to(pawn, space);
  table_.spaces[pawn] = static_cast<std::int16_t>(space);
  return false;
}

void Flow::abandon_move(unsigned pawn) const {
  table_.drop_tasks(pawn, Task::step_off, Task::walk);
  table_.set(pawn, kSpinIsFresh, false);
}

}  // namespace lifesim::own::listed
