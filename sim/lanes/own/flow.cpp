// Turns, tasks and spins. Moving is in flow_moves.cpp.
#include "sim/lanes/own/flow.h"
#include "engine/track/own/turn_luck.h"

namespace lifesim::own::listed {

Flow::Flow(Table& table, GameId first)
    : table_(table),
      plan_(*table.plan),
      book_(plan_.book),
      course_(book_.course),
      machine_(table, first),
      room_(table.arena) {
  for (Queue* queue : {&done_, &setting_out_, &beginning_, &spinning_, &walking_, &leaving_, &left_, &arriving_,
                       &landing_, &retiring_})
    *queue = room_.queue(kGames + 32);
}

void Flow::play(unsigned games, bool are_new) {
  if (are_new) run_occasion(kOnStart, games);
  for (unsigned game = 0; game < games; ++game) {
    if (are_new) table_.set(table_.turn_of[game], kSpinsAgain, false);  // it only stands in for a turn before the first
    done_.push(table_.turn_of[game]);
  }
  const std::atomic<bool>* const cancelled = plan_.setup.cancelled;
  while (!(done_.empty() && walking_.empty() && leaving_.empty() && arriving_.empty())) {
    if (cancelled != nullptr && cancelled->load(std::memory_order_relaxed)) break;
    step();
  }
  machine_.begin_ending();
  for (unsigned game = 0; game < games; ++game) table_.status[game] &= ~kHalted;
  run_occasion(kOnEnd, games);
  for (unsigned game = 0; game < games; ++game) table_.count_up(game);
}

// Before the first turn and after the last, nobody can be moved.
void Flow::run_occasion(Occasion occasion, unsigned games) {
  if (book_.on[occasion] == kNoRoutine) return;
  for (int seat = 0; seat < plan_.players; ++seat) {
    Arena::Room room(table_.arena);
    Queue acting = room.queue(games);
    for (unsigned game = 0; game < games; ++game) {
      table_.tasks[game].queued.size = 0;
      const unsigned pawn = pawn_at(seat, game);
      if ((table_.status[game] & (kHalted | kSpoiled)) == 0 && !table_.has(pawn, kIsBankrupt)) acting.push(pawn);
    }
    machine_.perform(book_.on[occasion], acting.take());
  }
}

void Flow::step() {
  pass_turns();
  set_out();
  const List beginning = beginning_.take();
  for (const unsigned pawn : book_.on[kOnTurn] != kNoRoutine ? beginning : List())
    table_.since_spin[pawn].draws = draws_at_new_turn(table_.since_spin[pawn].draws);
  perform(book_.on[kOnTurn], beginning, Task::open_turn, spinning_);
  spin();
  walk();
  leave_spaces();
  arrive();
  walk();
  land();
  retire();
}

void Flow::perform(int routine, List list, Task::Kind then, Queue& next) {
  if (!machine_.perform(routine, list, then)) return next.append(list);
  split(list, next, done_, [&](unsigned pawn) { return (table_.status[game_of(pawn)] & kInterrupted) == 0; });
}

void Flow::try_conditions(List list) {
  machine_.by_routine(
      list, [&](unsigned pawn) { return course_[table_.spaces[pawn]].only_if; },
      [&](int condition, List alike) {
        if (condition != kNoRoutine) return machine_.evaluate(condition, alike);
        for (const unsigned pawn : alike) machine_.values[game_of(pawn)] = 1;
      });
}

// What pass_turn comes to for most games, without its branches.
void Flow::pass_turns() {
  Table& table = table_;
  const bool has_on_turn = book_.on[kOnTurn] != kNoRoutine;
  const unsigned unusual_marks = kMissesTurn | kHasYetToStart | (has_on_turn ? kSpinsAgain : 0);
  Arena::Room room(table.arena);
  Queue unusual = room.queue(kGames);
  Queue& next = has_on_turn ? beginning_ : spinning_;
  Queue usual = next;
  for (const unsigned pawn : done_.take()) {
    const unsigned game = game_of(pawn);
    const unsigned status = table.status[game];
    const unsigned marks = table.marks[pawn];
    const unsigned passes = -unsigned{(marks & (kSpinsAgain | kHasEndedTurn | kIsRetired)) != kSpinsAgain};
    const NextTurn turn = plan_.turn_after(seat_of(pawn), status & kWorkingSeats);
    const unsigned mover = pawn + ((turn.first_pawn + game - pawn) & passes);
    const int turns = table.turns[game] + static_cast<int>(turn.turns & passes);
    if ((status > kWorkingSeats) | (turns > table.next_look[game]) | ((table.marks[mover] & unusual_marks) != 0))
        [[unlikely]] {
      unusual.push(game);
      continue;
    }
    table.marks[pawn] = marks & ~kSpinsAgain;
    table.marks[mover] &= ~(kSpinsAgain | kHasEndedTurn);
    table.turns[game] = turns;
    table.turn_of[game] = static_cast<PawnId>(mover);
    usual.push(mover);
  }
  next = usual;
  for (const unsigned game : unusual.take()) pass_turn(game);
}

// A game that is over goes to no queue.
void Flow::pass_turn(unsigned game) {
  if ((table_.status[game] & (kHalted | kSpoiled)) != 0) return;
  if ((table_.status[game] & kHasTasks) != 0 && resume(game)) return;
  unsigned mover = table_.turn_of[game];
  if (takes_further_spin(mover)) return spinning_.push(mover);
  while ((table_.status[game] & (kAllRetired | kSpoiled)) == 0) {
    const NextTurn turn = plan_.turn_after(seat_of(mover), table_.status[game] & kWorkingSeats);
    mover = table_.turn_of[game] = turn.first_pawn + game;
    table_.turns[game] += turn.turns;
    if (table_.turns[game] > book_.max_turns) return table_.spoil(game);
    if (table_.turns[game] > table_.next_look[game]) note_standings(game);
    table_.marks[mover] &= ~(kSpinsAgain | kHasEndedTurn);
    if (!table_.has(mover, kMissesTurn))
      return (table_.has(mover, kHasYetToStart) ? setting_out_ : beginning_).push(mover);
    table_.set(mover, kMissesTurn, --table_.travellers[mover].turns_to_miss > 0);
  }
}

void Flow::note_standings(unsigned game) const {
  table_.next_look[game] = book_.max_turns;
  for (int seat = 0; seat < plan_.players; ++seat)
    table_.outcomes[game]->halfway[seat] = View(table_, game).standing(pawn_at(seat, game));
}

bool Flow::takes_further_spin(unsigned pawn) const {
  const unsigned marks = std::exchange(table_.marks[pawn], table_.marks[pawn] & ~kSpinsAgain);
  return (marks & (kSpinsAgain | kHasEndedTurn | kIsRetired)) == kSpinsAgain;
}

// Whether a task has sent the game to some queue.
bool Flow::resume(unsigned game) {
  auto& [planned, queued] = table_.tasks[game];
  table_.status[game] &= ~kInterrupted;
  while (!queued.empty()) {
    const Task task = queued.pop();
    const unsigned pawn = pawn_at(task.seat, game);
    if (pawn != table_.turn_of[game]) table_.add_task(pawn, Task::spin_if_due);
    if (task.kind != Task::spin_if_due) table_.add_task(pawn, task.kind, task.amount);
  }
  while (!planned.empty()) {
    const Task task = planned.pop();
    const unsigned pawn = pawn_at(task.seat, game);
    if ((table_.marks[pawn] & (kIsRetired | kHasYetToStart)) == 0 && carry_out(task, pawn)) return true;
  }
  table_.status[game] &= ~kHasTasks;
  return false;
}

bool Flow::carry_out(const Task& task, unsigned pawn) {
  const auto send_to = [&](Queue& queue) {
    table_.steps[game_of(pawn)] = task.amount;
    queue.push(pawn);
    return true;
  };
  switch (task.kind) {
    case Task::begin_turn: return send_to(beginning_);
    case Task::spin_if_due:
      if (!takes_further_spin(pawn)) return false;
      [[fallthrough]];
    case Task::open_turn:
      if (pawn != table_.turn_of[game_of(pawn)]) table_.add_task(pawn, Task::spin_if_due);
      return send_to(spinning_);
    case Task::step_off: return task.amount > 0 && send_to(walking_);
    case Task::walk: return send_to(left_);
    case Task::retire: return send_to(retiring_);
    case Task::move: return task.amount < 0 ? go_back(pawn, task) : move(pawn, task.amount);
    case Task::go_to: return go_to(pawn, task.amount);
    default: return go_back(pawn, task);
  }
}

void Flow::set_out() {
  const List list = setting_out_.take();
  if (list.empty()) return;
  const int decision = book_.route_decision;
  for (const unsigned pawn : list) {
    table_.option_counts[game_of(pawn)] = 2;
    table_.answers[game_of(pawn)] = decision;
  }
  if (decision >= 0) decide(table_, machine_.luck, list, {decision});
  for (const unsigned pawn : list) {
    const bool college = table_.answers[game_of(pawn)] == 1;
    table_.marks[pawn] = (table_.marks[pawn] & ~(kHasYetToStart | kWentToCollege)) | kWentToCollege * college;
    table_.spaces[pawn] = static_cast<std::int16_t>(book_.starts[college]);
  }
  machine_.by_routine(
      list, [&](unsigned pawn) { return course_[table_.spaces[pawn]].on_landing; },
      [&](int routine, List alike) {
        if (routine == kNoRoutine) return beginning_.append(alike);
        try_conditions(alike);
        Arena::Room room(table_.arena);
        Queue acting = room.queue(alike.size());
        split(alike, acting, beginning_, [&](unsigned pawn) { return machine_.values[game_of(pawn)] != 0; });
        perform(routine, acting.take(), Task::begin_turn, beginning_);
      });
}

void Flow::spin() {
  Table& table = table_;
  const List list = spinning_.take();
  const auto begin_move = [&, first_draw = book_.first_draw](unsigned pawn) {
    ++table.spins[pawn];
    table.since_spin[pawn] = {first_draw, 0};
    table.marks[pawn] |= kSpinIsFresh;
    return ListLuck::Source{Purpose::table, kMoveWord};
  };
  double* const numbers = &table.counters[kNumberCounter * kPawnColumn];
  if (book_.move == kNoRoutine) {
    const std::uint32_t* word = machine_.luck.words(list, begin_move);
    const int sides = book_.spinner;
    for (const unsigned pawn : list) numbers[pawn] = table.steps[game_of(pawn)] = 1 + below(*word++, sides);
    return perform(book_.on[kOnSpin], list, Task::step_off, walking_);
  }
  for (const unsigned pawn : list) begin_move(pawn);
  machine_.evaluate(book_.move, list);
  for (const unsigned pawn : list) {
    const double steps = table.within(pawn, machine_.values[game_of(pawn)], -kMaxSpaces, kMaxSpaces);
    numbers[pawn] = table.steps[game_of(pawn)] = static_cast<int>(steps);
  }
  Arena::Room room(table.arena);
  Queue moving = room.queue(list.size());
  perform(book_.on[kOnSpin], list, Task::step_off, moving);
  for (const unsigned pawn : moving.take()) {
    const int steps = table.steps[game_of(pawn)];
    if (steps > 0) {
      walking_.push(pawn);
    } else if (!go_back(pawn, {Task::move, 0, steps})) {
      done_.push(pawn);
    }
  }
}

}  // namespace lifesim::own::listed
