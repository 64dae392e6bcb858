// Turns, spins and the end of the game. Moving is in flow_moves.cpp.
#include "engine/track/own/play/flow.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/track/own/cards.h"
#include "engine/track/own/play/view.h"
#include "engine/track/own/turn_luck.h"

namespace lifesim::own {
namespace {

// The effects that are running, from the outermost, or else the last that ran.
std::string effects_in_hand(const Rulebook& book, const State& own) {
  std::vector<std::string> names;
  for (int depth = 0; depth < std::max(own.frames.size, 1); ++depth) {
    const std::string& name = book.routines[own.frames.items[depth].routine].name;
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  const int space = own.frames.items[0].setting.space;
  return fmt::format("{}{}", fmt::join(names, ", then "),
                     space == book.course.nowhere() ? "" : fmt::format(", on space '{}'", book.space_ids[space]));
}

}  // namespace

void set_out(const Rulebook& book, State& own) {
  for (auto& counters : own.counters) std::ranges::copy(book.counters_at_start, counters.begin());
  std::ranges::copy(book.shared_at_start, own.shared.begin());
  for (Traveller& traveller : own.travellers) traveller.draws = book.first_draw;
  std::ranges::copy(book.changing_at_start, own.changing.begin());
  stack_decks(book, own);
}

void plan_opening(const Rulebook& book, int players, State& own) {
  for (int seat = players - 1; seat >= 0 && book.on[kOnStart] != kNoRoutine; --seat) {
    own.plan(seat, Task::run_occasion, kOnStart);
  }
  own.plan(0, Task::tell_start_cash);
}

bool Flow::advance() {
  State& own = stage_.own;
  while (stage_.table.phase < TrackPhase::decide) {
    if ((own.frames.size | own.queued.size | own.tasks.size) == 0) {
      next_turn();
    } else if (!own.frames.empty()) {
      run_effects();
    } else if (!own.queued.empty()) {
      plan_queued_moves();
    } else {
      carry_out(own.tasks.pop());
    }
  }
  return stage_.table.phase == TrackPhase::decide;
}

void Flow::answer(int option) {
  State& own = stage_.own;
  stage_.table.phase = TrackPhase::walk;
  switch (own.asker) {
    case State::Asker::effect: return machine_.answer(option);
    case State::Asker::route: return set_out(option == 1);
    case State::Asker::fork: stage_.traveller().branch_number = 1 + own.options.items[option].item; return;
    case State::Asker::game:
      stage_.host.use_luck(own.luck_seat, own.luck_move);
      return by_game_rule(own.heeds_spin, [&] { stage_.host.answer(option); });
  }
}

void Flow::run_effects() {
  if (const Instruction* step = machine_.resume()) carry_out(*step);
}

void Flow::plan_queued_moves() {
  State& own = stage_.own;
  if (own.ending) own.queued.size = 0;
  if (!own.plan_queued(own.turn_of)) give_up();
}

void Flow::carry_out(const Task& task) {
  stage_.table.mover = task.seat;
  const Pawn& pawn = stage_.pawn();
  const bool can_move = !pawn.retired && pawn.space != stage_.book.course.nowhere();
  if (task.kind >= Task::begin_turn && !can_move) return;
  switch (task.kind) {
    case Task::tell_start_cash:
      for (int seat = 0; seat < stage_.table.players; ++seat) {
        stage_.tell({.kind = EventKind::money, .seat = seat, .amount = stage_.pawns[seat]->cash, .item = kStartCash});
      }
      return;
    case Task::run_occasion:
      return stage_.table.is_bankrupt(stage_.table.mover) ? void() : begin_effect(stage_.book.on[task.amount]);
    case Task::run_space: return begin_effect(stage_.book.course[pawn.space].on_landing);
    case Task::count_up: return count_up();
    case Task::begin_turn: return begin_turn();
    case Task::open_turn: return open_turn();
    case Task::spin: return spin();
    case Task::spin_if_due: return takes_further_spin() ? spin() : void();
    case Task::step_off: return step_off(task.amount);
    case Task::walk: return walk(task.amount, true);
    case Task::retire: return pawn.space == stage_.book.course.end() ? act_on_space() : void();
    case Task::move: return task.amount < 0 ? go_back(task) : move(task.amount);
    case Task::move_to: return move_to(task.amount);
    case Task::go_to: return go_to(task.amount);
    case Task::go_back:
    case Task::go_back_to: return go_back(task);
  }
}

void Flow::carry_out(const Instruction& step) {
  CommonTrackState& table = stage_.table;
  const bool on_board = stage_.pawn().space != stage_.book.course.nowhere();
  switch (step.code) {
    case Code::do_deed: return by_game_rule(false, [&] { stage_.host.do_deed(step.number); });
    case Code::do_kind:
      if (step.number == kPayDay) {
        if (!stage_.pawn().retired) stage_.host.pay_salary();
        return machine_.check_limits(table.mover);
      }
      if (!on_board || stage_.pawn().retired) return;
      use_luck(false);
      return by_game_rule(!stage_.book.spec.kinds[step.number].landmark, [&] { stage_.host.act(step.number); });
    case Code::choose_branch:
      if (on_board && stage_.book.course[stage_.pawn().space].fork) ask_branch(0, stage_.next_tag());
      return;
    case Code::end_turn: return end_turn_early();
    case Code::go_bankrupt: return go_bankrupt();
    case Code::win:
      if (table.winner != kNobody || stage_.table.is_bankrupt(stage_.table.mover)) return;
      table.winner = table.mover;
      stage_.note("wins, whatever the scores");
      [[fallthrough]];
    case Code::end_game:
      if (stage_.own.ending) return;
      stage_.note("ends the game");
      return end_game();
    default: return give_up();
  }
}

// A space that is reached without a spin of its own must not meet that spin's cards again.
void Flow::use_luck(bool of_spin) {
  State& own = stage_.own;
  const int seat = stage_.table.mover;
  own.luck_seat = of_spin ? seat : side_seat(seat);
  own.luck_move = of_spin ? stage_.table.spins[seat] : ++stage_.traveller().side_moves;
  stage_.host.use_luck(own.luck_seat, own.luck_move);
}

template <class Rule>
void Flow::by_game_rule(bool heeds_spin, Rule rule) {
  CommonTrackState& table = stage_.table;
  Traveller& traveller = stage_.traveller();
  table.phase = TrackPhase::walk;
  rule();
  machine_.check_limits(table.mover);
  if (table.phase != TrackPhase::decide) {
    traveller.spins_again |= heeds_spin && table.phase == TrackPhase::spin;
    table.phase = TrackPhase::walk;
    return;
  }
  stage_.own.asker = State::Asker::game;
  stage_.own.heeds_spin = heeds_spin;
  // Asked once, it has the luck that it has without own rules.
  const std::uint32_t decision = 1U << table.question.decision;
  if ((traveller.game_decisions_asked & decision) != 0) table.question.tag = stage_.next_tag();
  traveller.game_decisions_asked |= decision;
}

void Flow::act_on_space() {
  const Square& square = stage_.book.course[stage_.pawn().space];
  if (square.on_landing != kNoRoutine) plan(stage_.table.mover, Task::run_space);
  use_luck(std::exchange(stage_.traveller().spin_is_fresh, false));
  by_game_rule(true, [&] { stage_.host.act(square.kind); });
}

bool Flow::takes_further_spin() {
  Traveller& traveller = stage_.traveller();
  if (!traveller.spins_again) return false;
  traveller.spins_again = false;
  return !traveller.has_ended_turn && !stage_.pawn().retired;
}

void Flow::next_turn() {
  CommonTrackState& table = stage_.table;
  State& own = stage_.own;
  if (own.turn_of != kNobody) {
    table.mover = own.turn_of;
    if (takes_further_spin()) return spin();
    if (stage_.book.rounds > 0 && table.turns >= stage_.book.rounds * table.players) return end_game();
    if (table.turns >= next_look_ && table.working > 0) next_look_ = stage_.host.turn_ended();
  }
  if (table.working == 0) return end_game();
  own.work_in_game += std::exchange(own.work_in_turn, 0);
  if (table.turns >= stage_.book.max_turns || own.work_in_game > kMaxWorkInGame) return give_up();

  table.mover = own.turn_of = own.turn_of == kNobody ? 0 : table.seat_after(own.turn_of);
  ++table.turns;
  stage_.tell({.kind = EventKind::turn, .seat = table.mover});
  Traveller& traveller = stage_.traveller();
  const Pawn& pawn = stage_.pawn();
  traveller.spins_again = traveller.has_ended_turn = false;
  if ((pawn.retired || stage_.book.acts_on_spins) && (table.is_bankrupt(table.mover) || stage_.host.sits_out())) {
    table.phase = TrackPhase::walk;
  } else if (traveller.turns_to_miss > 0) {
    --traveller.turns_to_miss;
    stage_.note("misses this turn");
  } else if (pawn.space != stage_.book.course.nowhere()) {
    begin_turn();
  } else {
    const int decision = stage_.book.route_decision;
    const int route = decision < 0 ? 0 : stage_.ask(State::Asker::route, decision, 2, decision);
    if (route != kUnanswered) set_out(route == 1);
  }
}

void Flow::set_out(bool college) {
  stage_.host.set_out(college);
  plan(stage_.table.mover, Task::begin_turn);
  const int start = stage_.pawn().space;
  const Square& square = stage_.book.course[start];
  if (square.on_landing == kNoRoutine || !applies(square.only_if, start)) return;
  tell_space("sets out from", start);
  begin_effect(square.on_landing);
}

inline void Flow::begin_turn() {
  const int seat = stage_.table.mover;
  if (stage_.book.on[kOnTurn] != kNoRoutine) stage_.traveller().draws = draws_at_new_turn(stage_.traveller().draws);
  perform(stage_.book.on[kOnTurn]) ? open_turn() : plan(seat, Task::open_turn);
}

inline void Flow::open_turn() {
  if (stage_.book.decisions_before_spin == 0) return spin();
  plan(stage_.table.mover, Task::spin);
  by_game_rule(false, [&] { stage_.host.open_turn(); });
}

void Flow::spin() {
  const Rulebook& book = stage_.book;
  CommonTrackState& table = stage_.table;
  Traveller& traveller = stage_.traveller();
  const int seat = table.mover;
  ++table.moves;
  ++table.spins[seat];
  traveller.draws = book.first_draw;
  traveller.questions = 0;
  traveller.game_decisions_asked = 0;
  traveller.spin_is_fresh = true;
  const int number = book.move == kNoRoutine ? stage_.host.spin_to_move(seat, table.spins[seat], book.spinner)
                                             : machine_.steps_of(book.move, stage_.pawn().space);
  stage_.own.counters[seat][kNumberCounter] = number;
  stage_.tell({.kind = EventKind::spin, .seat = seat, .amount = number, .what = "to move"});
  if (book.acts_on_spins) {
    stage_.host.after_spin(number);
    machine_.check_limits(seat);
  }
  if (seat != stage_.own.turn_of) plan(seat, Task::spin_if_due);
  if (perform(book.on[kOnSpin]) && number > 0) return step_off(number);
  plan(seat, number < 0 ? Task::move : Task::step_off, number);
}

void Flow::end_turn_early() {
  stage_.own.drop(stage_.table.mover, Task::begin_turn);
  stage_.traveller().has_ended_turn = stage_.table.mover == stage_.own.turn_of;
  stage_.traveller().spins_again = false;
  stage_.note("ends the turn");
}

void Flow::go_bankrupt() {
  if (stage_.table.is_bankrupt(stage_.table.mover)) return;
  stage_.table.bankrupts |= 1U << stage_.table.mover;
  stage_.note("goes bankrupt");
  Pawn& pawn = stage_.pawn();
  stage_.table.working -= !std::exchange(pawn.retired, true);
  pawn.space = stage_.book.course.end();
  stage_.host.stop_working();
}

void Flow::end_game() {
  State& own = stage_.own;
  if (!own.frames.empty()) stage_.dealer().put_back_cards_in_use();
  own.frames.size = own.tasks.size = own.queued.size = own.work_in_turn = 0;
  own.in_circle = false;
  plan(0, Task::count_up);
  if (std::exchange(own.ending, true) || stage_.book.on[kOnEnd] == kNoRoutine) return;
  for (int seat = stage_.table.players - 1; seat >= 0; --seat) plan(seat, Task::run_occasion, kOnEnd);
}

void Flow::give_up() {
  stage_.table.unfinished = true;
  if (const State& own = stage_.own; stage_.listening) {
    const bool is_out_of_turns = own.work_in_turn == 0 && !own.in_circle && stage_.table.turns >= stage_.book.max_turns;
    const std::string what = is_out_of_turns ? "is stopped by max_turns"
                                             : "is caught in a circle of effects: " + effects_in_hand(stage_.book, own);
    stage_.tell({.kind = EventKind::note,
                 .seat = stage_.table.mover,
                 .item = own.work_in_game + own.work_in_turn,
                 .what = what});
  }
  end_game();
}

void Flow::count_up() {
  for (int seat = 0; seat < stage_.table.players; ++seat) machine_.check_limits(seat);
  const Rulebook& book = stage_.book;
  BySeat<Money> own_scores{};
  for (int seat = 0; book.score && seat < stage_.table.players; ++seat)
    own_scores[seat] =
        static_cast<Money>(Seen{book, stage_.table, stage_.own, stage_.sight}.value_of(*book.score, seat));
  stage_.host.count_up();
  for (int seat = 0; seat < stage_.table.players; ++seat) {
    if (book.score && !stage_.table.is_bankrupt(seat)) {
      const Money money = std::exchange(stage_.pawns[seat]->score, own_scores[seat]);
      stage_.tell(
          {.kind = EventKind::count, .seat = seat, .amount = own_scores[seat] - money, .item = book.score_source});
    }
    machine_.check_limits(seat);
    if (!stage_.table.is_bankrupt(seat)) continue;
    const Money lost = std::exchange(stage_.pawns[seat]->score, 0);
    stage_.tell({.kind = EventKind::count, .seat = seat, .amount = -lost, .item = stage_.book.bankruptcy_source});
  }
  stage_.table.phase = TrackPhase::over;
}

}  // namespace lifesim::own
