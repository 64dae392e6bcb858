#include "sim/lanes/own/table.h"

#include "sim/lanes/own/cards.h"

namespace lifesim::own::listed {

void Table::fit(const Plan& match) {
  plan = &match;
  const auto grow = [](auto& column, std::size_t size) { column.resize(std::max(column.size(), size)); };
  grow(counters, match.book.counter_names.size() * kPawnColumn);
  grow(shared, match.book.shared_names.size() * kGameColumn);
  grow(whereabouts, match.book.cards.size() * kGames);
  grow(piles, match.book.cards.size() * kGames);
  grow(was_discarded, match.book.cards.size() * kGames);
  grow(scratch, match.scratch * kGameColumn);
  grow(routine_counts, std::max<std::size_t>(match.scripts.size(), match.book.course.nowhere()) + 2);
  std::fill(spaces.begin() + pawn_at(match.players, 0), spaces.end(), -1);
  if (option_words) return;
  option_words = std::make_unique_for_overwrite<std::int32_t[]>(2 * kMaxOptions * kGameColumn);
  for (unsigned pawn = 0; pawn < kPawns; ++pawn) seats[pawn] = seat_of(pawn);
}

void Table::set_out(unsigned game, const BlankGame::State& state, int number, Outcome& outcome) {
  const int halfway = plan->setup.halfway_turn;
  status[game] = state.working == 0 ? kAllRetired : 0;
  bankrupts[game] = state.bankrupts;
  turn_of[game] = pawn_at(state.own.turn_of == kNobody ? state.players - 1 : state.own.turn_of, game);
  turns[game] = state.turns;
  next_look[game] = std::min(halfway > 0 && state.turns <= halfway ? halfway : INT32_MAX, plan->book.max_turns);
  work[game] = 0;
  numbers[game] = number;
  outcomes[game] = &outcome;
  outcome.moves = state.moves;
  outcome.winner = static_cast<std::int8_t>(state.winner);
  tasks[game].planned.size = tasks[game].queued.size = 0;
  for (std::size_t slot = 0; slot < plan->book.shared_names.size(); ++slot)
    shared[slot * kGameColumn + game] = state.own.shared[slot];
  for (int seat = 0; seat < state.players; ++seat) set_out_pawn(pawn_at(seat, game), state);
  GameCards(*this, game).set_out(state.own.cards);
  if (state.own.work_in_game + state.own.work_in_turn > kMaxWorkInGame - kMaxWorkInTurn) spoil(game);
}

void Table::set_out_pawn(unsigned pawn, const BlankGame::State& state) {
  const unsigned seat = seat_of(pawn);
  const blank::Player& player = state.seats[seat];
  const Traveller& traveller = state.own.travellers[seat];
  Outcome& outcome = *outcomes[game_of(pawn)];
  cash[pawn] = 0;
  add_cash(pawn, player.cash);
  set_loans(pawn, player.loans);
  spaces[pawn] = static_cast<std::int16_t>(player.space);
  marks[pawn] = kSpinsAgain * traveller.spins_again | kHasEndedTurn * traveller.has_ended_turn |
                kIsRetired * player.retired | kIsBankrupt * state.is_bankrupt(static_cast<int>(seat)) |
                kWentToCollege * player.college | kCanBorrow * player.can_borrow |
                kMissesTurn * (traveller.turns_to_miss > 0) |
                kHasYetToStart * (player.space == plan->book.course.nowhere());
  status[game_of(pawn)] |= unsigned{!player.retired} << seat;
  spins[pawn] = state.spins[seat];
  outcome.moves -= state.spins[seat];  // every further spin is a move
  since_spin[pawn] = {traveller.draws, traveller.questions};
  players[pawn] = outcome.order[seat];
  travellers[pawn] = traveller;
  for (std::size_t slot = 0; slot < plan->book.counter_names.size(); ++slot)
    counters[slot * kPawnColumn + pawn] = state.own.counters[seat][slot];
}

void Table::count_up(unsigned game) {
  Outcome& outcome = *outcomes[game];
  outcome.turns = turns[game];
  outcome.idle = dealt_seats[game] != kNobody;
  outcome.bankrupts = static_cast<std::uint8_t>(bankrupts[game]);
  for (int seat = 0; seat < plan->players; ++seat) {
    const unsigned pawn = pawn_at(seat, game);
    add_cash(pawn, -loans[pawn] * plan->rules.loan_repayment);
    outcome.scores[seat] = has(pawn, kIsBankrupt) ? 0 : cash[pawn];
    outcome.moves += spins[pawn];
  }
  if ((status[game] & kSpoiled) != 0) outcome.moves = kOverflowed;
}

void Table::retire(unsigned pawn) {
  marks[pawn] |= kIsRetired;
  std::uint16_t& of_game = status[game_of(pawn)];
  of_game &= ~(1U << seat_of(pawn));
  if ((of_game & kWorkingSeats) == 0) of_game |= kAllRetired;
}

void Table::add_task(unsigned pawn, Task::Kind kind, int amount) {
  auto& planned = tasks[game_of(pawn)].planned;
  if (planned.full()) return spoil(pawn);
  planned.push({kind, static_cast<std::uint8_t>(seat_of(pawn)), amount});
}

void Table::drop_tasks(unsigned pawn, Task::Kind first, Task::Kind last) {
  auto& planned = tasks[game_of(pawn)].planned;
  const auto is_dropped = [&](const Task& task) {
    return task.seat == seat_of(pawn) && task.kind >= first && task.kind <= last;
  };
  planned.size = static_cast<int>(std::remove_if(planned.begin(), planned.end(), is_dropped) - planned.begin());
}

double Table::rounded_within(unsigned pawn, double value, double least, double most) {
  if (value > least - 0.5 && value < most + 0.5) return rounded(value);
  spoil(pawn);
  return std::max(least, 0.0);
}

void Table::set_loans(unsigned pawn, std::int64_t owed) {
  const bool fits = debt_of(owed, std::max<Money>(plan->rules.loan_repayment, 1)) <= kMaxScore;
  if (!fits) spoil(pawn);
  loans[pawn] = fits ? owed : 0;
}

void Table::borrow(unsigned pawn, std::int64_t taken) {
  set_loans(pawn, loans[pawn] + taken);
  add_cash(pawn, taken * plan->rules.loan);
}

}  // namespace lifesim::own::listed
