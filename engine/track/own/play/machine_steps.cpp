// What the machine's steps do to money, counters and cards.
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <utility>

#include "engine/track/own/cards.h"
#include "engine/track/own/holdings.h"
#include "engine/track/own/play/machine.h"

namespace lifesim::own {

void Machine::fail(std::string_view problem) const {
  const Rulebook& book = stage_.book;
  if (stage_.own.frames.empty()) throw LimitError(fmt::format("the edition's own rules: {}", problem));
  const Frame& frame = stage_.own.frames.top();
  const bool on_board = frame.setting.space != book.course.nowhere();
  throw LimitError(fmt::format("{}{}: {}", book.routines[frame.routine].name,
                               on_board ? fmt::format(", on space '{}'", book.space_ids[frame.setting.space]) : "",
                               problem));
}

void Machine::fail_on(double value, double least, double most, std::string_view what) const {
  fail(fmt::format("{} of {:.15g} is past the limits of {:.15g} to {:.15g}", what, value, least, most));
}

double Machine::within(double value, double least, double most, std::string_view what) const {
  if (!(value > least - 0.5 && value < most + 0.5)) fail_on(value, least, most, what);
  const auto whole_part = static_cast<double>(static_cast<std::int64_t>(value));
  if (whole_part == value) [[likely]]
    return whole_part;
  return rounded(value);
}

void Machine::check_limits(int seat) const {
  within(static_cast<double>(stage_.pawns[seat]->cash), -kMaxScore, kMaxScore, "cash");
  within(static_cast<double>(stage_.pawns[seat]->score), -kMaxScore, kMaxScore, "a score");
  within(stage_.host.debt(seat), 0, kMaxScore, "a debt");
}

int Machine::source(const Instruction& payment) const {
  if (payment.number != 0) return payment.number;
  const Frame& frame = stage_.own.frames.top();
  const bool by_card = frame.setting.card != stage_.book.no_card();
  return by_card ? stage_.book.cards[frame.setting.card].source : stage_.book.routines[frame.routine].source;
}

void Machine::pay(int payer, int payee, const Instruction& step) {
  auto due = static_cast<Money>(within(at(step.c), -kMaxAmount, kMaxAmount, "an amount"));
  if (due < 0) {
    std::swap(payer, payee);
    due = -due;
  }
  const auto is_out = [&](int seat) { return seat != kBank && stage_.table.is_bankrupt(seat); };
  if (due == 0 || payer == payee || is_out(payer) || is_out(payee)) return;
  if (payer != kBank) {
    Money& cash = stage_.pawns[payer]->cash;
    if (cash >= due && !stage_.listening) {
      cash -= due;
    } else {
      due = stage_.host.pay(payer, due, stage_.listening ? source(step) : 0);
      check_limits(payer);
    }
  }
  if (payee == kBank) return;
  Money& cash = stage_.pawns[payee]->cash;
  cash += due;
  if (cash > static_cast<Money>(kMaxScore)) check_limits(payee);
  if (stage_.listening)
    stage_.host.tell({.kind = EventKind::money, .seat = payee, .amount = due, .item = source(step)});
}

void Machine::set_counter(double& counter, int seat, const std::string& name, double value) {
  const double before = std::exchange(counter, within(value, -kMaxScore, kMaxScore, name));
  if (stage_.listening && counter != before && !name.empty()) {
    stage_.host.tell(
        {.kind = EventKind::set, .seat = seat, .amount = static_cast<std::int64_t>(counter), .what = name});
  }
}

void Machine::set_column(const Instruction& step) {
  const Rulebook& book = stage_.book;
  State& own = stage_.own;
  const Area area{step.counter};
  const int row = whole(step.a);
  const auto value = static_cast<std::int32_t>(within(at(step.b), -kMaxAmount, kMaxAmount, book.columns[step.number]));
  const double before = book.cell(own.changing.data(), area, row, step.number);
  change_cell(book, own.changing.data(), own.cards, area, row, step.number, value, adding_to(own));
  if (!stage_.listening || book.cell(own.changing.data(), area, row, step.number) == before) return;
  const bool is_owner = step.number == kOwnerColumn;
  const std::string what = is_owner
                               ? std::string(value == 0 ? kGivesUp : kNowOwns)
                               : fmt::format("sets {} = {} on", book.columns[step.number],
                                             book.holds_words[step.number] ? book.words[value] : std::to_string(value));
  stage_.tell({.kind = EventKind::change,
               .seat = is_owner ? (value == 0 ? static_cast<int>(before) : value) - 1 : stage_.table.mover,
               .item = area == Area::card ? book.cards[row].row : row,
               .deck = area == Area::card ? book.game_decks + book.cards[row].deck : -1,
               .what = what});
}

void Machine::say(const Instruction& step) const {
  std::string text = "says:";
  for (const double* value = &at(step.a); const Said& part : stage_.book.sayings[step.number]) {
    text += " " + (!part.text.empty() ? part.text
                   : part.is_word     ? stage_.book.words[static_cast<std::size_t>(*value++)]
                                      : fmt::format("{:.13g}", *value++));
  }
  stage_.note(text);
}

void Machine::set_fact(int seat, const Settable& fact, double value) {
  const auto wanted = static_cast<std::int64_t>(within(value, 0, static_cast<double>(fact.most), fact.name));
  if (wanted == stage_.sight.read(seat, fact.reading, 0)) return;
  stage_.host.set(seat, fact.reading, wanted);
  stage_.tell({.kind = EventKind::set, .seat = seat, .amount = wanted, .what = fact.name});
  check_limits(seat);
}

int Machine::roll(const Instruction& step) {
  const auto sides = static_cast<int>(within(at(step.b), 1, kMaxAmount, "a die's number of sides"));
  const int mover = stage_.table.mover;
  if (step.number == kFirstOfMove) return stage_.host.spin_to_move(mover, stage_.table.spins[mover], sides);
  const int number = stage_.dice.roll(stage_.next_draw(), sides);
  if (step.number == kMoreOfMove) return number;
  stage_.tell({.kind = EventKind::spin,
               .seat = mover,
               .amount = number,
               .what = step.number == kSpinForEffect ? "for the effect" : "on a die"});
  return number;
}

// `seats` has a bit for each who will do.
inline bool Machine::next_player_among(unsigned seats, const Instruction& step) {
  const CommonTrackState& table = stage_.table;
  const unsigned everyone = (1U << table.players) - 1;
  seats &= everyone & ~stage_.table.bankrupts;
  const int first = whole(step.b);
  const unsigned to_come = ((seats | seats << table.players) >> table.mover & everyone) >> first;
  if (to_come == 0) return false;
  const int place = first + std::countr_zero(to_come);
  at(step.a) = table.seat_after(table.mover, place);
  at(step.b) = place + 1;
  return true;
}

bool Machine::next_player(const Instruction& step) { return next_player_among(~0U, step); }

bool Machine::next_player_with(const Instruction& step) {
  unsigned seats = 0;
#pragma GCC unroll 6
  for (int seat = 0; seat < kMaxPlayers; ++seat)
    seats |= unsigned{stage_.own.counters[seat][step.counter] == at(step.c)} << seat;
  return next_player_among(seats, step);
}

void Machine::begin_walk(Slot walk, int deck, int place) {
  double* variables = &at(walk);
  variables[kWalkHead] = variables[kWalkCard] = stage_.book.head_of(stage_.book.decks[deck], place);
  variables[kWalkAfter] = 0;
  variables[kWalkUntil] = stage_.own.cards.counts.clock;
}

bool Machine::next_card(const Instruction& step) {
  double* walk = &at(step.b);
  const Cards& cards = stage_.own.cards;
  const auto head = static_cast<int>(walk[kWalkHead]);
  const int card =
      own::next_card(cards, head, static_cast<int>(walk[kWalkCard]), static_cast<std::uint32_t>(walk[kWalkAfter]),
                     static_cast<std::uint32_t>(walk[kWalkUntil]));
  if (card == head) return false;
  at(step.a) = walk[kWalkCard] = card;
  walk[kWalkAfter] = cards.links[card].arrival;
  return true;
}

int Machine::copies_held(const Instruction& step) const {
  const Rulebook& book = stage_.book;
  const int seat = whole(step.b);
  const int row = whole(step.c);
  if (step.number < book.game_decks) return stage_.sight.held_row(seat, step.number) == row;
  return own::copies_held(book, stage_.own.cards, seat, step.number - book.game_decks, row);
}

void Machine::move_card(int card, int place) { stage_.dealer().move(card, place); }

bool Machine::offer(const Instruction& step) {
  auto dealer = stage_.dealer();
  if (step.code != Code::draw_from_offer && stage_.own.cards.counts.offers == kMaxOffers) return false;
  const auto wanted = static_cast<int>(within(at(step.b), -kMaxAmount, kMaxAmount, "a number of cards"));
  if (step.code == Code::draw_from_offer) {
    dealer.draw_from_offer(stage_.book.decks[step.number], wanted, step.counter != 0);
  } else {
    dealer.offer(step.code, stage_.book.decks[step.number], wanted, step.counter != 0);
  }
  begin_walk(step.a, step.number, dealer.latest_offer());
  return true;
}

bool Machine::change(const Instruction& step) {
  const Rulebook& book = stage_.book;
  State& own = stage_.own;
  const int mover = stage_.table.mover;
  switch (step.code) {
    case Code::set_shared:
      set_counter(own.shared[step.number], mover, book.shared_names[step.number], at(step.b));
      break;
    case Code::set_fact: set_fact(whole(step.a), book.settable[step.number], at(step.b)); break;
    case Code::set_column: set_column(step); break;
    case Code::say:
      if (stage_.listening) say(step);
      break;
    case Code::offer:
    case Code::offer_all:
    case Code::offer_for_sifting:
    case Code::draw_from_offer: return offer(step);
    case Code::walk_hand: begin_walk(step.a, step.number, whole(step.b)); break;
    case Code::withdraw: stage_.dealer().end_offer(); break;
    case Code::withdraw_others: stage_.dealer().withdraw(whole(step.a)); break;
    case Code::move_card:
      move_card(whole(step.a), step.number != 0 ? home_of(own.cards, whole(step.a)) : whole(step.b));
      break;
    case Code::take_branch:
      stage_.traveller().branch_number = static_cast<int>(within(at(step.b), 1, kMaxBranches, "a branch"));
      break;
    case Code::go_by_space: stage_.traveller().branch_space = whole(step.b); break;
    case Code::miss_turn:
      ++stage_.traveller().turns_to_miss;
      stage_.note("will miss a turn");
      break;
    case Code::spin_again: stage_.traveller().spins_again = true; [[fallthrough]];
    default:
      if (own.queued.full() || !stage_.has_time()) return false;
      own.queued.push({static_cast<Task::Kind>(step.number), static_cast<std::uint8_t>(mover),
                       static_cast<int>(within(at(step.b), -kMaxSpaces, kMaxSpaces, "a move"))});
  }
  return true;
}

}  // namespace lifesim::own
