#include "sim/lanes/plans/table_code.h"

#include "engine/core/luck.h"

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

Value TableCode::seat(const Player& player) {
  const Value seat = player.place ? get(player, field::seat) : bits(player.entry, kLaneNumberBits, field::seat.bits);
  return seat.within({0, plan.players - 1.0});
}

std::pair<Column, Value> TableCode::word_of(const Player& player, Field field) {
  return {{Area::batch, field.of(player.place.value_or(0)).column * kColumnLength, field.column},
          player.place ? game() : bits(player.entry, PlayerEntry::kWordShift, PlayerEntry::kWordShift)};
}

Value TableCode::get(Field field, Range range) {
  return bits(load({Area::batch, field.column * kColumnLength}, game()), field.shift, field.bits).within(range);
}

Value TableCode::get(const Player& player, Field field, Range range) {
  const auto [column, index] = word_of(player, field);
  return bits(load(column, index), field.shift, field.bits).within(range);
}

void TableCode::set_bits(Column column, Value index, Field field, Value value) {
  if (field.is_whole()) return store(column, index, value);
  const Value word = load(column, index);
  const Value old = bits(word, field.shift, field.bits);
  if (!old.is_same(value)) store(column, index, word + (checked(value, {0, 1.0 * field.ones()}) - old) * (1 << field.shift));
}

void TableCode::set(Field field, Value value) { set_bits({Area::batch, field.column * kColumnLength}, game(), field, value); }

void TableCode::set(const Player& player, Field field, Value value) {
  const auto [column, index] = word_of(player, field);
  set_bits(column, index, field, value);
}

Value TableCode::counter(const Player& player, int slot) {
  if (slot == own::kNumberCounter) return get(player, field::number) - kNumberBias;
  return load(column_of_counter(slot), bits(player.entry, 0, PlayerEntry::kWordShift), plan.own.counter_ranges[slot]);
}

void TableCode::set_counter(const Player& player, int slot, Value value) {
  store(column_of_counter(slot), bits(player.entry, 0, PlayerEntry::kWordShift), checked(value, kAmounts));
}

Value TableCode::luck_word(const Player& player, Value purpose, Value word) {
  return luck(get(field::game), get(player, field::spins), seat(player) + purpose * (1 << kPurposeShift), word);
}

Value TableCode::next_draw(const Player& player, Value is_used) {
  static_assert(Purpose::table == Purpose{});
  const Value draws = get(player, field::draws, {1.0 * book->first_draw, kMostInOwnRules});
  set(player, field::draws, draws + is_used);
  return luck_word(player, (draws >= 0) * static_cast<int>(Purpose::effect), draws + (draws < 0) * kWordsPerBlock);
}

Value TableCode::next_tag(const Player& player, Value is_used) {
  if (!plan.own.counts_questions) return 0;
  const Value questions = get(player, field::questions);
  set(player, field::questions, questions + is_used);
  return questions + fork_tag(kMaxSpaces);
}

void TableCode::note(Help what, const Player& player, Value item, Value amount) {
  if (plan.recorded && !amount.is(0)) help(what, 0, {player.entry, item, amount}, {}, Touches::nothing);
}

void TableCode::receive(const Player& player, Value amount, Value source) {
  if (amount.is(0)) return;
  const auto most = static_cast<double>(plan.most_holdings);
  set(player, field::cash, checked(cash(player) + amount, {-most, most}));
  note(kNoteMoney, player, source, amount);
}

Value TableCode::loans_owed(const Player& player, const Loans& loans) {
  const double most = book != nullptr ? kMostInOwnRules : INT32_MAX;
  return get(player, loans.owed, {0, std::floor(most / static_cast<double>(std::max<Money>(loans.repayment, 1)))});
}

void TableCode::set_loans(const Player& player, const Loans& loans, Value owed) {
  const Money most = plan.most_holdings / std::max<Money>(loans.repayment, 1);
  set(player, loans.owed, checked(owed, {0, static_cast<double>(most)}));
}

void TableCode::take_loan(const Player& player, const Loans& loans, Value may_borrow) {
  set_loans(player, loans, loans_owed(player, loans) + may_borrow);
  note(kNoteLoans, player, 0, may_borrow);
  receive(player, may_borrow * static_cast<double>(loans.size), loans.source);
}

Value TableCode::pay_with_loans(const Player& player, const Loans& loans, Value may_borrow, Value amount, Value source) {
  if (amount.is(0)) return 0;
  const Value lacking = when(may_borrow & (amount > 0), max(amount - cash(player), 0), 0);
  const Value taken = lacking.is(0) ? 0 : divide(max(lacking - 1, 0), static_cast<std::int32_t>(loans.size)) + (lacking > 0);
  const auto most = static_cast<double>(plan.most_holdings);
  if (!taken.is(0)) set_loans(player, loans, loans_owed(player, loans) + taken);
  note(kNoteLoans, player, 0, taken);
  note(kNoteMoney, player, loans.source, taken * static_cast<double>(loans.size));
  set(player, field::cash, checked(cash(player) - amount + taken * static_cast<double>(loans.size), {-most, most}));
  note(kNoteMoney, player, source, -amount);
  return amount;
}

void TableCode::repay_loan(const Player& player, const Loans& loans) {
  const auto repayment = static_cast<double>(loans.repayment);
  const Value repays = (loans_owed(player, loans) > 0) & (cash(player) >= repayment);
  set(player, loans.owed, loans_owed(player, loans) - repays);
  receive(player, repays * -repayment, loans.source_of_repayment);
}

}  // namespace lifesim::lanes
