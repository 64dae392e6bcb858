// The steps that work out numbers, and those that change money, counters and the course of the game.
#include <bit>

#include "engine/language/decimal.h"
#include "sim/lanes/own/cards.h"
#include "sim/lanes/own/machine.h"

namespace lifesim::own::listed {
namespace {

constexpr unsigned kBankPawn = kPawns;

template <class Value>
[[gnu::always_inline]] inline void fill_column(Column column, List list, Value value) {
  for (const unsigned pawn : list) column.values[game_of(pawn)] = value(pawn);
}

unsigned pawn_named(Column seats, unsigned pawn) { return pawn_at(seats.whole(pawn), game_of(pawn)); }

}  // namespace

void Machine::work_out(const Line& line, const Frame& frame, List list) {
  const Column a = frame.at(line.a);
  const Column b = frame.at(line.b);
  const Column c = frame.at(line.c);
  const auto compute = [&](auto function) {
    fill_column(a, list, [=](unsigned pawn) { return function(b[pawn], c[pawn], 0); });
  };
  const auto of_player = [&](const auto* column) {
    if (line.b.store == kTheActor)
      return fill_column(a, list, [=](unsigned pawn) { return static_cast<double>(column[pawn]); });
    fill_column(a, list, [=](unsigned pawn) { return static_cast<double>(column[pawn_named(b, pawn)]); });
  };
  switch (line.code) {
    case Code::copy: return fill_column(a, list, [=](unsigned pawn) { return b[pawn]; });
    case Code::add: return with_function_of<double>(Op::add, compute);
    case Code::subtract: return with_function_of<double>(Op::subtract, compute);
    case Code::multiply: return with_function_of<double>(Op::multiply, compute);
    case Code::compute:
      if (line.number != 0)
        return compute([op = line.op](double x, double y, double) { return apply_in_decimal(op, x, y); });
      return with_function_of<double>(line.op, compute);
    case Code::roll: return roll(line, frame, list);
    case Code::cash: return of_player(table_.cash.data());
    case Code::loans: return of_player(table_.loans.data());
    case Code::counter: return of_player(&table_.counters[line.number * kPawnColumn]);
    case Code::fact: return read_fact(line, frame, list);
    case Code::column:
      return fill_column(
          a, list, [=, cells = &plan_.cells[line.number * plan_.rows]](unsigned pawn) { return cells[b.whole(pawn)]; });
    default:
      return fill_column(a, list, [&](unsigned pawn) {
        return GameCards(table_, game_of(pawn)).copies_held(b.whole(pawn), line.number, c.whole(pawn));
      });
  }
}

void Machine::read_fact(const Line& line, const Frame& frame, List list) const {
  const Fact& fact = book_.facts[line.number];
  const Column seats = frame.at(line.b);
  const auto read = [&](auto reading_of) {
    fill_column(frame.at(line.a), list, [&](unsigned pawn) {
      const double reading = reading_of(pawn_named(seats, pawn));
      return fact.values.empty() ? reading : fact.values[static_cast<int>(reading)];
    });
  };
  if (fact.reading == kReadSeat) return read([](unsigned pawn) { return seat_of(pawn) + 1; });
  if (fact.reading == kReadRetired) return read([&](unsigned pawn) { return table_.has(pawn, kIsRetired); });
  read([&](unsigned pawn) { return View(table_, pawn).read(fact.reading, 0); });
}

void Machine::roll(const Line& line, const Frame& frame, List list) const {
  const Column sides = frame.at(line.b);
  const std::uint32_t* word = line.number == kFirstOfMove ? luck.of_move(list) : luck.of_effect(list);
  fill_column(frame.at(line.a), list, [&](unsigned pawn) {
    return 1 + below(*word++, static_cast<int>(table_.within(pawn, sides[pawn], 1, kMaxAmount)));
  });
}

void Machine::next_player(const Line& line, const Frame& frame, List list, int block) const {
  double* const found = frame.at(line.a).values;
  double* const cursor = frame.at(line.b).values;
  const Column wanted = frame.at(line.c);
  const unsigned players = plan_.players;
  const unsigned everyone = (1U << players) - 1;
  const auto among = [&](auto seats_of) {
    split(list, frame.blocks[block + 1], frame.blocks[line.number], [&](unsigned pawn) {
      const unsigned game = game_of(pawn);
      const unsigned seats = seats_of(pawn) & everyone & ~table_.bankrupts[game];
      const auto first = static_cast<int>(cursor[game]);
      const unsigned to_come = (seats * (everyone + 2) >> seat_of(pawn) & everyone) >> first;
      const int place = first + std::countr_zero(to_come | 1U << kMaxPlayers);
      const int seat = static_cast<int>(seat_of(pawn)) + place;
      found[game] = seat - (static_cast<int>(players) & -int{seat >= static_cast<int>(players)});
      cursor[game] = place + 1;
      return to_come != 0;
    });
  };
  if (line.code == Code::next_player) return among([](unsigned) { return ~0U; });
  const double* const counters = &table_.counters[line.counter * kPawnColumn];
  const auto matching = [&]<int kSeats>() {
    among([&](unsigned pawn) {
      // Counters are never NaN, so their bits will do, once adding zero has made both zeros one.
      const auto bits_of = [](double number) { return std::bit_cast<std::uint64_t>(number + 0.0); };
      const std::uint64_t bits = bits_of(wanted[pawn]);
      unsigned seats = 0;
#pragma GCC unroll 6
      for (int seat = kSeats - 1; seat >= 0; --seat)
        seats = 2 * seats + (bits_of(counters[pawn_at(seat, game_of(pawn))]) == bits);
      return seats;
    });
  };
  players <= 4 ? matching.template operator()<4>() : matching.template operator()<kMaxPlayers>();
}

[[gnu::always_inline]] inline void Machine::pay(unsigned payer, unsigned payee, double amount) const {
  auto due = static_cast<Money>(table_.within(payer == kBankPawn ? payee : payer, amount, -kMaxAmount, kMaxAmount));
  if (due < 0) [[unlikely]] {
    std::swap(payer, payee);
    due = -due;
  }
  const auto is_out = [&](unsigned pawn) { return pawn != kBankPawn && table_.has(pawn, kIsBankrupt); };
  if (payer == payee || is_out(payer) || is_out(payee)) return;
  if (payer != kBankPawn) {
    const Money lacking = due - table_.cash[payer];
    if (lacking > 0 && due > 0 && plan_.rules.loan > 0 && table_.has(payer, kCanBorrow))
      table_.borrow(payer, loans_to_cover(lacking, plan_.rules.loan));
    table_.add_cash(payer, -due);
  }
  if (payee != kBankPawn) table_.add_cash(payee, due);
}

void Machine::change(const Line& line, const Frame& frame, List list) {
  const Column a = frame.at(line.a);
  const Column b = frame.at(line.b);
  const Column c = frame.at(line.c);
  const auto each = [&](auto rule) {
    for (const unsigned pawn : list) rule(pawn);
  };
  const auto number = [&](unsigned pawn) { return table_.within(pawn, b[pawn], -kMaxScore, kMaxScore); };
  switch (line.code) {
    case Code::collect_from_bank: return each([&](unsigned pawn) { pay(kBankPawn, pawn, c[pawn]); });
    case Code::pay_bank: return each([&](unsigned pawn) { pay(pawn, kBankPawn, c[pawn]); });
    case Code::pay: return each([&](unsigned pawn) { pay(pawn_named(a, pawn), pawn_named(b, pawn), c[pawn]); });
    case Code::set_counter:
      return each(
          [&](unsigned pawn) { table_.counters[line.number * kPawnColumn + pawn_named(a, pawn)] = number(pawn); });
    case Code::set_shared:
      return each([&](unsigned pawn) { table_.shared[line.number * kGameColumn + game_of(pawn)] = number(pawn); });
    case Code::set_fact:
      return each([&, &fact = book_.settable[line.number]](unsigned pawn) {
        const auto value = static_cast<std::int64_t>(table_.within(pawn, b[pawn], 0, static_cast<double>(fact.most)));
        const unsigned whose = pawn_named(a, pawn);
        fact.reading == blank::kReadLoans ? table_.set_loans(whose, value) : table_.set(whose, kCanBorrow, value != 0);
      });
    case Code::act_as:
      for (PawnId& pawn : list) pawn = static_cast<PawnId>(pawn_named(b, pawn));
      return;
    case Code::do_kind: return;  // a pay day, which pays nothing by itself in the blank game
    default: return each([&](unsigned pawn) { change_course(line, pawn, b[pawn]); });
  }
}

void Machine::change_course(const Line& line, unsigned pawn, double amount) {
  Traveller& traveller = table_.travellers[pawn];
  const unsigned game = game_of(pawn);
  switch (line.code) {
    case Code::take_branch:
      traveller.branch_number = static_cast<int>(table_.within(pawn, amount, 1, kMaxBranches));
      return;
    case Code::go_by_space: traveller.branch_space = static_cast<int>(amount); return;
    case Code::miss_turn: ++traveller.turns_to_miss; return table_.set(pawn, kMissesTurn, true);
    case Code::do_deed:
      if (line.number == blank::kTakeLoan) return table_.has(pawn, kCanBorrow) ? table_.borrow(pawn, 1) : void();
      if (table_.loans[pawn] == 0 || table_.cash[pawn] < plan_.rules.loan_repayment) return;
      --table_.loans[pawn];
      return table_.add_cash(pawn, -plan_.rules.loan_repayment);
    case Code::end_turn:
      interrupt(pawn);
      table_.drop_tasks(pawn, Task::begin_turn, Task::walk);
      table_.set(pawn, kHasEndedTurn, pawn == table_.turn_of[game]);
      return table_.set(pawn, kSpinsAgain, false);
    case Code::go_bankrupt:
      interrupt(pawn);
      table_.bankrupts[game] |= 1U << seat_of(pawn);
      table_.marks[pawn] = (table_.marks[pawn] | kIsBankrupt) & ~kHasYetToStart;
      table_.spaces[pawn] = static_cast<std::int16_t>(book_.course.end());
      return table_.retire(pawn);
    case Code::spin_again: table_.marks[pawn] |= kSpinsAgain; [[fallthrough]];
    default:
      if (table_.tasks[game].queued.full() || !table_.has_time(pawn)) return table_.spoil(pawn);
      interrupt(pawn);
      table_.tasks[game].queued.push({static_cast<Task::Kind>(line.number), static_cast<std::uint8_t>(seat_of(pawn)),
                                      static_cast<int>(table_.within(pawn, amount, -kMaxSpaces, kMaxSpaces))});
  }
}

void Machine::interrupt(unsigned pawn) {
  const unsigned game = game_of(pawn);
  if ((table_.status[game] & kInterrupted) != 0) return;
  table_.status[game] |= kInterrupted | kHasTasks;
  has_interrupted_ = true;
  if (then_)
    table_.add_task(performers_[game], table_.steps[game] < 0 && then_ == Task::step_off ? Task::move : *then_,
                    table_.steps[game]);
}

// Gives the games that go on.
List Machine::end_games(const Line& line, List list) {
  return keep_if(list, [&](unsigned pawn) {
    const unsigned game = game_of(pawn);
    if (line.code == Code::win) {
      std::int8_t& winner = table_.outcomes[game]->winner;
      if (winner != kNobody || table_.has(pawn, kIsBankrupt)) return true;
      winner = static_cast<std::int8_t>(seat_of(pawn));
    }
    if (is_ending_) return true;
    GameCards(table_, game).put_back_cards_in_use();
    interrupt(pawn);
    table_.status[game] |= kHalted;
    ++halts_;
    return false;
  });
}

}  // namespace lifesim::own::listed
