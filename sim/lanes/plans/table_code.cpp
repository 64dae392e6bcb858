#include "sim/lanes/plans/table_code.h"

#include <bit>

#include "sim/ledger/ledger_layout.h"

namespace lifesim::lanes {
namespace {

Column column_of_counter(int slot) { return {Area::own, slot * kWordsOfCounter}; }

}  // namespace

Player TableCode::at_place(int place) {
  const Value seat = bits(load({Area::batch, field::seat.of(place).column * kColumnLength, field::seat.column}, game()),
                          field::seat.shift, field::seat.bits);
  return {game() * PlayerEntry::of(1, 0, 0) + seat * PlayerEntry::of(0, 1, 0) + PlayerEntry::of(0, 0, place), place};
}

Player TableCode::after(const Player& player, Value places) {
  if (player.place && places.is_constant())
    return at_place((*player.place + static_cast<int>(places.range.low)) % plan.players);
  if (places.is(0)) return player;
  const auto round = static_cast<std::int32_t>(std::int64_t{PlayerEntry::of(0, 1, 1)} * plan.players);
  return {add({Do::wrap_halves}, {player.entry + places * PlayerEntry::of(0, 1, 1), round}, {}, {0, INT32_MAX})};
}

Value TableCode::half_of(const Player& player, Input half) {
  if (runs_for_players_ && !is_along_rows() && player.entry.is_same(entries())) return input(half, {0, UINT16_MAX});
  return bits(player.entry, half == kLowHalf ? 0 : PlayerEntry::kWordShift, PlayerEntry::kWordShift);
}

Value TableCode::seat(const Player& player) {
  const Value seat = player.place ? get(player, field::seat) : bits(player.entry, kLaneNumberBits, field::seat.bits);
  return seat.within({0, plan.players - 1.0});
}

std::pair<Column, Value> TableCode::word_of(const Player& player, Field field) {
  return {{Area::batch, field.of(player.place.value_or(0)).column * kColumnLength, field.column},
          player.place ? game() : half_of(player, kHighHalf)};
}

Value TableCode::get(Field field, Range range) {
  return bits(load({Area::batch, field.column * kColumnLength}, game()), field.shift, field.bits).within(range);
}

Value TableCode::get(const Player& player, Field field, Range range) {
  const auto [column, index] = word_of(player, field);
  return bits(load(column, index), field.shift, field.bits).within(range);
}

void TableCode::set_bits(Column column, Value index, Field field, Value value) {
  field.is_whole() ? store(column, index, value) : void(change_bits(column, index, field, Op::constant, value));
}

Value TableCode::add_to(const Player& player, Field field, Value more) {
  const auto [column, index] = word_of(player, field);
  return more.is(0) ? get(player, field) : change_bits(column, index, field, Op::add, more);
}

void TableCode::set(Field field, Value value) {
  set_bits({Area::batch, field.column * kColumnLength}, game(), field, value);
}

void TableCode::set(const Player& player, Field field, Value value) {
  const auto [column, index] = word_of(player, field);
  set_bits(column, index, field, value);
}

Value TableCode::counter(const Player& player, int slot) {
  if (slot == own::kNumberCounter) return get(player, field::number) - kNumberBias;
  plan.own.is_counter_read[slot] = true;
  if (is_along_rows())
    return load_by_seat(column_of_counter(slot), plan.players, seat(player), plan.own.counter_ranges[slot]);
  return load(column_of_counter(slot), half_of(player, kLowHalf), plan.own.counter_ranges[slot]);
}

void TableCode::set_counter(const Player& player, int slot, Value value) {
  store(column_of_counter(slot), half_of(player, kLowHalf), checked(value, kAmounts));
}

Value TableCode::changing(Value index) {
  const int first = index.is_constant() ? static_cast<int>(index.range.low) : 0;
  return load({Area::own, plan.own.first_changing + first, plan.own.first_changing},
              get(field::record) * static_cast<int>(book->changing_at_start.size()) + (index - first),
              {-kMaxAmount, kMaxAmount});
}

Value TableCode::of_cards(std::int64_t byte, int bytes, Value words_on) {
  static_assert(std::endian::native == std::endian::little);
  const Value word = load({Area::cards, static_cast<int>(byte / 4), 0},
                          get(field::record) * static_cast<int>(plan.own.cards.words) + words_on);
  return bits(word, static_cast<int>(byte % 4 * 8), bytes * 8);
}

Value TableCode::place_of(int card) { return of_cards(LaneCards::kPlaces + card, 1); }

// Whole rows of games would take too long to reach their cards, so they read a copy.
Value TableCode::cards_left(int deck) {
  if (is_along_rows()) {
    plan.own.counted_decks.insert(deck);
    return shared(static_cast<int>(book->shared_names.size()) + deck).within({0, kMaxDeck});
  }
  const auto first = static_cast<std::int64_t>(offsetof(own::CardCounts, decks) + deck * sizeof(own::CardCounts::Deck));
  return (of_cards(first, 2) + of_cards(first + 2, 2)).within({0, kMaxDeck});
}

Value TableCode::next_link(Value link) {
  return of_cards(plan.own.cards.links + offsetof(own::Link, next), 2, link * int{sizeof(own::Link) / 4});
}

Value TableCode::luck(Do what, const Player& player, Value detail) {
  return add({what}, {get(field::game), detail, get(player, {field::spins.column})}, {});
}

Value TableCode::next_draw(const Player& player, Value is_used) {
  const Value draws = get(player, field::draws);
  set(player, field::draws, draws + is_used);
  return luck(Do::draw, player, draws);
}

Value TableCode::next_tag(const Player& player, Value is_used) {
  return plan.own.counts_questions ? add_to(player, field::questions, is_used) + fork_tag(kMaxSpaces) : 0;
}

void TableCode::note(Help what, const Player& player, Value item, Value amount) {
  if (!plan.recorded || amount.is(0)) return;
  help(what, 0, {get(field::game), item * plan.players + get(player, field::player), amount}, {}, Touches::nothing);
}

void TableCode::count(Help what, Value item, Value truth) {
  if (plan.recorded) help(what, 0, {get(field::game), item}, {}, Touches::nothing, truth);
}

void TableCode::pay(Help how, int sign, std::initializer_list<Value> operands, Value truth) {
  const Shortfall& shortfall = plan.own.shortfall;
  for (const Field read : {field::cash, shortfall.loans, shortfall.cannot_borrow.value_or(field::cash)})
    forget({Area::batch, 0, read.column});
  help(how, sign, operands, {}, Touches::nothing, truth);
}

void TableCode::receive(const Player& player, Value amount, Value source) {
  if (amount.is(0)) return;
  const auto most = static_cast<double>(plan.most_holdings);
  set(player, field::cash, checked(cash(player) + amount, {-most, most}));
  note(kNoteMoney, player, source, amount);
}

// Where it is no more than a sum, it is done in vectors.
void TableCode::pay_bank(const Player& player, int sign, Value amount, Value source, Value truth) {
  if (truth.is(1)) {
    const Value after = sign > 0 ? cash(player) - amount : cash(player) + amount;
    const Value kept = add({Do::clamp}, {after}, {.pair = {0, static_cast<std::int32_t>(plan.most_holdings)}});
    truth = (after != kept) | is_bankrupt(player);
    set(player, field::cash, when(truth, cash(player), after));
    note(kNoteMoney, player, source, when(truth, 0, amount * -sign));
  }
  pay(kPayBank, sign, {player.entry, amount, source}, truth);
}

Value TableCode::loans_owed(const Player& player) {
  return plan.own.shortfall.loan == 0 ? 0 : get(player, plan.own.shortfall.loans, {0, INT32_MAX});
}

void TableCode::set_loans(const Player& player, Value owed) {
  set(player, plan.own.shortfall.loans, checked(owed, {0, static_cast<double>(plan.most_loans())}));
}

void TableCode::take_loan(const Player& player, Value may_borrow) {
  set_loans(player, loans_owed(player) + may_borrow);
  note(kNoteCount, player, +kLoansTaken, may_borrow);
  receive(player, may_borrow * plan.own.shortfall.loan, plan.own.shortfall.source_of_loans);
}

void TableCode::repay_loan(const Player& player) {
  const Shortfall& loans = plan.own.shortfall;
  const Value repays = (loans_owed(player) > 0) & (cash(player) >= loans.repayment);
  set(player, loans.loans, loans_owed(player) - repays);
  receive(player, repays * -loans.repayment, loans.source_of_repayments);
}

}  // namespace lifesim::lanes
