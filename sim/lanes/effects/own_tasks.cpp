// The tasks of engine/track/own/play/flow.cpp. Each takes up its game at some phase of the next step.
#include "sim/lanes/effects/own_table.h"

namespace lifesim::lanes {
namespace {

using own::Task;

constexpr int kMostTasks = own::kMaxTasks / 4;  // a game with more is left to the scalar engine

bool takes_further_spin(OneGame pawn) {
  const bool is_due = pawn.get(field::spins_again) != 0;
  pawn.set(field::spins_again, 0);
  return is_due && (pawn.get(field::has_ended_turn) | pawn.get(field::retired)) == 0;
}

}  // namespace

int OwnTable::turn_of(const Actor& who) const {
  return who.game.get(who.game.get(field::has_tasks) != 0 ? field::turn_of : field::seat);
}

[[gnu::noinline]] void OwnTable::rotate(OneGame game, int places) const {
  for (int column = 0; column < kTableColumn; column += kMaxPlayers) {
    BySeat<std::int32_t> words;
    for (int place = 0; place < plan_.players; ++place) words[place] = game.get(Field{column}.of(place));
    for (int place = 0; place < plan_.players; ++place)
      game.set(Field{column}.of(place), words[(place + places) % plan_.players]);
  }
}

void OwnTable::turn_to(const Actor& who) const {
  const int ahead = who.seat - who.game.get(field::seat);
  if (ahead != 0) rotate(who.game, ahead < 0 ? ahead + plan_.players : ahead);
}

// The game's rules are about the mover, so any other player takes that place for a while.
void OwnTable::lend(const Errand& errand) {
  std::array<std::int32_t, kGamesPerBatch + kWidestVector> games;
  std::array<int, kGamesPerBatch> movers;
  std::array<std::array<std::int32_t, kWordsPerBlock>, kGamesPerBatch>
      luck;  // of the spin, which a landing may yet need
  std::size_t count = 0;
  each_actor(errand, [&](const Actor& who, int acts, int) {
    if (errand.what == kDoKind && acts == 0) return;
    movers[count] = who.game.get(field::seat);
    for (int word = 0; word < kWordsPerBlock; ++word) luck[count][word] = who.game.get(field::luck(word));
    games[count++] = who.lane;
    turn_to(who);
  });
  if (count == 0) return;
  errand.what == kDoKind ? rules_.do_kind(errand.number, {games.data(), count})
                         : rules_.do_deed(errand.number, {games.data(), count});
  for (std::size_t index = 0; index < count; ++index) {
    turn_to(actor(games[index], movers[index]));
    for (int word = 0; word < kWordsPerBlock; ++word)
      batch_.further(games[index]).set(field::luck(word), luck[index][word]);
  }
}

void OwnTable::queue(const Actor& who, Task::Kind kind, int amount) {
  if (kind == Task::spin_if_due) who.pawn.set(field::spins_again, 1);
  if (who.record.queued.size == kMostTasks) return machine_->spoil(who.lane);
  who.record.queued.push({kind, static_cast<std::uint8_t>(who.seat), amount});
  who.game.set(field::work, who.game.get(field::work) + 1);
  who.game.set(field::interrupted, 1);
}

void OwnTable::interrupt(const Actor& who, Task::Kind then, int amount) {
  if (amount < 0) then = Task::move;
  if (who.game.get(field::has_ended_move) == 0 || then >= Task::retire) who.record.plan(who.seat, then, amount);
  who.game.set(field::interrupted, 1);
  who.game.set(field::phase, kIdle);
}

[[gnu::flatten]] void OwnTable::interrupt(std::span<const std::int32_t> games, Task::Kind then) {
  for (const int lane : games)
    interrupt(mover(lane), then, then == Task::step_off ? batch_.further(lane).get(field::number) - kNumberBias : 0);
}

void OwnTable::end_turn(const Actor& who) const {
  who.record.drop(who.seat, Task::begin_turn);
  who.game.fill(field::has_ended_move, who.seat == who.game.get(field::seat));
  who.pawn.set(field::has_ended_turn, who.seat == turn_of(who));
  who.pawn.set(field::spins_again, 0);
  who.game.set(field::interrupted, 1);
}

// Whether its effects stop here.
bool OwnTable::end_game(const Actor& who, bool wins) {
  if (wins && (who.game.get(field::winner) != 0 || who.pawn.get(field::bankrupt) != 0)) return false;
  if (wins) who.game.set(field::winner, who.seat + 1);
  if (is_ending_) return false;
  put_back_cards(who);
  who.game.set(field::working, 0);
  who.game.set(field::halted, 1);
  who.game.set(field::interrupted, 1);
  return true;
}

void OwnTable::help_with_turns(const Errand& errand) {
  using enum own::Code;
  const auto each = [&](auto rule) { each_actor(errand, rule); };
  const auto traveller = [](const Actor& who) -> own::Traveller& { return who.record.travellers[who.seat]; };
  const auto kind = static_cast<Task::Kind>(errand.number);
  switch (errand.what) {
    case static_cast<int>(go_by_space):
      return each([&](const Actor& who, int space, int) { traveller(who).branch_space = space; });
    case static_cast<int>(own::Code::end_turn):
      return each([&](const Actor& who, int, int) { OwnTable::end_turn(who); });
    case static_cast<int>(win):
    case static_cast<int>(own::Code::end_game):
      return each(
          [&](const Actor& who, int, int) { return OwnTable::end_game(who, errand.what == static_cast<int>(win)); });
    case static_cast<int>(go_bankrupt):
      return each([&](const Actor& who, int, int) {
        who.game.set(field::working, std::max(who.game.get(field::working) - 1 + who.pawn.get(field::retired), 0));
        for (const Field mark : {field::bankrupt, field::retired}) who.pawn.set(mark, 1);
        who.pawn.set(field::space, book_->course.end());
        who.game.set(field::interrupted, 1);
      });
    case kInterrupt: return each([&](const Actor& who, int amount, int) { interrupt(who, kind, amount); });
    case kSettleBranch:
      return each([&](const Actor& who, int, int) {
        own::Traveller& own = traveller(who);
        const std::vector<int>& branches = book_->course.next(who.pawn.get(field::space));
        int number = book_->course.branch_toward(who.pawn.get(field::space), own, who.pawn.get(field::spins),
                                                 who.game.get(field::steps));
        if (number == 0) number = who.pawn.get(field::branch);
        if (const auto settled = std::ranges::find(branches, own.branch_space);
            number == 0 && settled != branches.end()) {
          number = 1 + static_cast<int>(settled - branches.begin());
          own.branch_space = -1;
        }
        who.pawn.set(field::branch, number);
      });
    case kRememberBranch:
      return each(
          [&](const Actor& who, int first, int) { traveller(who).take_branch(who.pawn.get(field::space), first); });
    default: return each([&](const Actor& who, int amount, int) { OwnTable::queue(who, kind, amount); });
  }
}

[[gnu::flatten]] void OwnTable::resume(std::span<const std::int32_t> games) {
  for (const int lane : games) {
    __builtin_prefetch(&mover(lane).record.tasks);
    __builtin_prefetch(&mover(lane).record.queued);
  }
  for (const int lane : games) resume(mover(lane));
}

void OwnTable::resume(const Actor& mover) {
  const OneGame game = mover.game;
  Record& record = mover.record;
  const int turn = turn_of(mover);
  const int halted = game.get(field::halted);
  game.set(field::alerts, halted << field::halted.shift | turn << field::turn_of.shift);
  if (record.tasks.size > kMostTasks) machine_->spoil(mover.lane);
  if ((halted | game.get(field::spoiled)) != 0) record.tasks.size = record.queued.size = 0;
  const auto takes_up = [&](const Actor& who, const Task& task) {
    if (who.pawn.get(field::retired) != 0 || who.pawn.get(field::space) == plan_.nowhere || !carry_out(who, task))
      return false;
    game.fill(field::has_tasks, !record.tasks.empty() || who.seat != turn);
    turn_to(who);
    return true;
  };
  // Most often the mover has one move to make, which need not be planned.
  if (const Task& only = record.queued.items[0];
      record.queued.size == 1 && only.seat == turn && turn == mover.seat && only.kind != Task::spin_if_due) {
    record.queued.size = 0;
    if (takes_up(mover, only)) return;
  }
  record.plan_queued(turn);
  while (!record.tasks.empty()) {
    const Task task = record.tasks.pop();
    if (takes_up(actor(mover.lane, task.seat), task)) return;
  }
  turn_to(actor(mover.lane, turn));
  game.set(field::phase, takes_further_spin(game) && game.get(field::space) != plan_.nowhere ? kMustSpin : kTurnOver);
}

// Whether the game has something to do in the next step.
bool OwnTable::carry_out(const Actor& who, const Task& task) {
  const int space = who.pawn.get(field::space);
  const auto take_up = [&](Phase phase, std::int32_t hop = 0) {
    who.game.set(field::phase, phase);
    who.game.set(field::hop, hop);
    return true;
  };
  const int steps = task.kind == Task::move_to ? book_->course.steps_between(space, task.amount) : task.amount;
  const auto walk = [&](Stage stage) {
    if (steps > kMaxSpaces * 4) machine_->spoil(who.lane);
    who.game.set(field::steps, steps);
    if (steps <= 0 || space == book_->course.end()) return false;
    const bool can_hop = stage == kStepsOff && steps <= plan_.longest_hop;
    return take_up(
        kWalks, can_hop ? plan_.hops[space * plan_.longest_hop + steps - 1] : own_hop(space, stage, kStepsAreInColumn));
  };
  switch (task.kind) {
    case Task::begin_turn: return take_up(kBeginsTurn);
    case Task::open_turn: return take_up(kOpensTurn);
    case Task::spin_if_due:
      if (!takes_further_spin(who.pawn)) return false;
      if (who.seat != who.game.get(field::turn_of)) who.record.plan(who.seat, Task::spin_if_due);
      return take_up(kMustSpin);
    case Task::step_off: return walk(kStepsOff);
    case Task::walk: return walk(kHasLeft);
    case Task::retire:
      return space == book_->course.end() && take_up(kRetires, kOwnHop | space | kRetire << Hop::kKindShift);
    case Task::move_to:
      if (steps == 0) return false;
      who.record.drop(who.seat, Task::step_off);
      who.pawn.set(field::spin_is_fresh, 0);
      who.record.travellers[who.seat].heading = static_cast<std::int16_t>(task.amount);
      who.record.travellers[who.seat].heading_since = who.pawn.get(field::spins);
      return walk(kStepsOff);
    case Task::go_to:
      if (task.amount < 0 || task.amount == plan_.nowhere) return false;
      who.record.drop(who.seat, Task::step_off);
      who.pawn.set(field::spin_is_fresh, 0);
      return take_up(kWalks, plan_.own.jumps[task.amount]);
    case Task::move:
      if (task.amount < 0) return go_back(who, task);
      if (task.amount == 0 || who.record.add_steps(who.seat, task.amount)) return false;
      who.pawn.set(field::spin_is_fresh, 0);
      return walk(kStepsOff);
    default: return go_back(who, task);
  }
}

[[gnu::noinline]] bool OwnTable::go_back(const Actor& who, const Task& task) {
  const own::Course& course = book_->course;
  const auto is_occupied = [&](int space) {
    int pawns = 0;
    for (int place = 0; place < plan_.players; ++place) pawns += who.game.get(field::space.of(place)) == space;
    return book_->bumping && !course[space].stop && pawns > (who.pawn.get(field::space) == space);
  };
  int work = who.game.get(field::work_in_game);
  const int space = course.way_back(task, who.pawn.get(field::space), book_->starts[who.pawn.get(field::college)],
                                    who.record.travellers[who.seat], work, is_occupied);
  who.game.set(field::work_in_game, work);
  if (space < 0) return false;
  who.record.drop(who.seat, Task::step_off);
  who.pawn.set(field::spin_is_fresh, 0);
  if (space == course.end()) {
    who.record.plan(who.seat, Task::go_to, space);
  } else {
    who.pawn.set(field::space, space);
  }
  return false;
}

}  // namespace lifesim::lanes
