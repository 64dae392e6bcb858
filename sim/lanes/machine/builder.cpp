#include "sim/lanes/machine/builder.h"

#include <bit>
#include <limits>
#include <utility>

namespace lifesim::lanes {
namespace {

constexpr std::size_t kLongestSurveyedTable = 512;  // looking through a longer one would slow the making of a match

bool takes_constant(Do what) {
  return what <= Do::add_product || (what >= Do::below && what <= Do::draw) || what == Do::change_bits;
}

Range range_of_table(const auto& table) {
  const auto [low, high] = std::ranges::minmax(table);
  return {static_cast<double>(low), static_cast<double>(high)};
}

}  // namespace

std::size_t Builder::bucket_of(const Node& node) {
  constexpr std::uint64_t kOddMultiplier = 0x9E37'79B9'7F4A'7C15;
  std::uint64_t hash =
      std::bit_cast<std::uint64_t>(node.immediate.number) + std::bit_cast<std::uintptr_t>(node.immediate.table);
  for (const int part : {node.form.number(), node.operands[0], node.operands[1], node.operands[2],
                         node.immediate.pair[0] + node.immediate.shift})
    hash = std::rotl((hash + part) * kOddMultiplier, kLaneBits);
  return hash % kBuckets;
}

int Builder::add_routine() {
  code_.routines.emplace_back();
  return static_cast<int>(code_.routines.size()) - 1;
}

int Builder::add_label() {
  block_of_label_.push_back(-1);
  return static_cast<int>(block_of_label_.size()) - 1;
}

Value Builder::append(const Node& node, Range range, bool gives_real) {
  Value value;
  value.builder = this;
  value.node = static_cast<int>(entries_.size());
  value.range = range;
  value.is_real = gives_real;
  value.is_integral = !gives_real;
  const bool varies = std::ranges::any_of(node.operands, [&](int from) { return from >= 0 && entries_[from].varies; });
  entries_.push_back({node, value, false, varies});
  return value;
}

Value Builder::add_once(const Node& node, Range range, bool gives_real) {
  int& newest = newest_in_bucket_[bucket_of(node)];
  for (int known = newest; known >= 0; known = entries_[known].next_in_bucket) {
    if (entries_[known].node != node) continue;
    Value value = entries_[known].value;
    value.range = range;
    return value;
  }
  const Value value = append(node, range, gives_real);
  entries_.back().next_in_bucket = std::exchange(newest, value.node);
  return value;
}

Value Builder::in_register(const Value& value) {
  if (!value.is_constant()) return value;
  return add_once({.form = {Do::constant, {}, value.is_real}, .immediate = {value.range.low}}, value.range,
                  value.is_real);
}

Value Builder::add(Form form, std::initializer_list<Value> operands, const Immediate& immediate, Range range,
                   bool gives_real) {
  Node node{.form = form, .immediate = immediate};
  for (std::size_t place = 0; const Value& operand : operands) {
    if (place == 1 && operand.is_constant() && takes_constant(form.what)) {
      node.form.b = Type::constant;
      node.immediate.number = operand.range.low;
    } else {
      node.operands[place] = in_register(operand).node;
      if (place < 2 && form.what <= Do::add_product)
        (place == 0 ? node.form.a : node.form.b) = operand.is_real ? Type::real : Type::whole;
    }
    ++place;
  }
  const bool is_pure = form.what <= Do::look_up || form.what == Do::input;
  return is_pure ? add_once(node, range, gives_real) : append(node, range, gives_real);
}

Value Builder::act(Form form, std::initializer_list<Value> operands, const Immediate& immediate, Range range) {
  const Value done = add(form, operands, immediate, range);
  entries_[done.node].is_needed = true;
  return done;
}

std::optional<std::pair<Value, Value>> Builder::parts_of(const Value& value, Op op) const {
  if (value.is_constant()) return std::nullopt;
  const Node& node = entries_[value.node].node;
  if (node.form.what != Do::apply || node.form.op != op) return std::nullopt;
  return std::pair(entries_[node.operands[0]].value,
                   node.form.b == Type::constant ? node.immediate.number : entries_[node.operands[1]].value);
}

// The two ways of a test share a line.
void Builder::send(int label, Value entries, Value truth) {
  if (truth.is(0)) return;
  if (truth.is_constant()) return void(act({Do::send}, {entries}, {.pair = {label, -1}}));
  const auto negated = parts_of(truth, Op::logical_not);
  const Value test = negated ? negated->first : truth;
  const auto is_other_way = [&](const Entry& entry) {
    return entry.node.form.what == Do::split && entry.node.operands[0] == entries.node &&
           entry.node.operands[1] == test.node && entry.node.immediate.pair[negated ? 1 : 0] < 0;
  };
  const auto other = std::ranges::find_if(entries_, is_other_way);
  const int line =
      other != entries_.end() ? other->value.node : act({Do::split}, {entries, test}, {.pair = {-1, -1}}).node;
  entries_[line].node.immediate.pair[negated ? 1 : 0] = label;
}

void Builder::call(Value routine, Value entries) {
  memory_.clear();
  if (!routine.is_constant()) return void(act({Do::call}, {entries, routine}, {}));
  act({Do::call, {}, false, {}, Type::constant}, {entries}, {routine.range.low});
}

void Builder::give(Value result) {
  act({Do::result}, {result}, {});
  routine_.result_is_real = result.is_real;
}

Value Builder::help(int errand, int number, std::initializer_list<Value> operands, Range range, Touches touches,
                    Value truth) {
  if (touches == Touches::only_reads) return add({Do::help}, operands, {.pair = {errand, number}}, range);
  if (touches != Touches::nothing) memory_.clear();
  if (truth.is(1)) return act({Do::help}, operands, {.pair = {errand, number}}, range);
  if (truth.is(0)) return 0;
  const Value line = act({Do::help, {}, false, {}, Type::constant}, operands, {.pair = {errand, number}});
  entries_[line.node].node.operands.back() = truth.node;
  return line;
}

bool Builder::is_in_row(const Value& index) const {
  const Node* const node = is_along_rows_ && !index.is_constant() ? &entries_[index.node].node : nullptr;
  return node != nullptr && node->form.what == Do::input && node->immediate.pair[0] == kLane;
}

Builder::Known* Builder::known(Column column, const Value& index) {
  const auto found = std::ranges::find_if(memory_, [&](const Known& word) {
    return word.column.area == column.area && word.column.offset == column.offset && word.index.is_same(index);
  });
  return found == memory_.end() ? nullptr : &*found;
}

Value Builder::load(Column column, Value index, Range range, bool is_real) {
  if (const Known* word = known(column, index)) return is_real ? word->value : word->value.within(range);
  for (Known& other : memory_) {
    if (other.column.area == column.area && other.column.family == column.family) other.unread_store = -1;
  }
  const Immediate where{.pair = {column.offset}, .area = column.area};
  memory_.push_back({column, index,
                     is_in_row(index) && !is_real ? load_listed(column, 0, range)
                                                  : add({Do::load, {}, is_real}, {index}, where, range, is_real)});
  return is_real ? memory_.back().value : memory_.back().value.within(range);
}

void Builder::store(Column column, Value index, Value value, bool is_real) {
  if (const Known* word = known(column, index)) {
    if (word->value.is_same(value)) return;
    if (word->unread_store >= 0) entries_[word->unread_store].is_needed = false;
  }
  std::erase_if(memory_, [&](const Known& other) {
    const bool is_apart = other.index.is_same(index) && other.column.offset != column.offset;
    return other.column.area == column.area && other.column.family == column.family && !is_apart;
  });
  const Value stored =
      is_real && !value.is_real ? add({Do::apply, Op::add, true}, {value, 0}, {}, value.range, true) : value;
  const Immediate where{.pair = {column.offset}, .area = column.area};
  const Value line = is_in_row(index) && !is_real ? act({Do::store_listed}, {stored}, where)
                                                  : act({Do::store, {}, is_real}, {index, stored}, where);
  memory_.push_back({column, index, value, line.node});
}

void Builder::forget(Area area) {
  std::erase_if(memory_, [&](const Known& word) { return word.column.area == area; });
}

void Builder::forget(Column column) {
  std::erase_if(memory_, [&](const Known& word) {
    return word.column.area == column.area && word.column.family == column.family;
  });
}

Value Builder::change_bits(Column column, Value index, Field field, Op op, Value value) {
  forget(column);
  const Immediate where{.pair = {column.offset},
                        .area = column.area,
                        .shift = static_cast<std::uint8_t>(field.shift),
                        .bits = static_cast<std::uint8_t>(field.bits),
                        .op = op};
  return act({Do::change_bits}, {index, value}, where, {0, 1.0 * field.ones()});
}

Value Builder::load_listed(Column row, int row_words, Range range) {
  const Value word = add({Do::load_listed}, {}, {.pair = {row.offset, row_words}, .area = row.area}, range);
  entries_[word.node].varies = row_words != 0;
  return word;
}

Value Builder::load_by_seat(Column first_row, int seats, Value seat, Range range) {
  if (known(first_row, seat) == nullptr) {
    const Immediate where{.pair = {first_row.offset, seats}, .area = first_row.area};
    memory_.push_back({first_row, seat, add({Do::load_by_seat}, {seat}, where, range)});
  }
  return known(first_row, seat)->value.within(range);
}

void Builder::store_listed(Column row, Value value) {
  act({Do::store_listed}, {value}, {.pair = {row.offset}, .area = row.area});
}

Value Builder::load_uniform(Column word, Range range) {
  return add({Do::load_uniform}, {}, {.pair = {word.offset}, .area = word.area}, range);
}

Value Builder::look_up(std::span<const double> table, Value index) {
  if (index.is_constant()) return table[static_cast<std::size_t>(index.range.low)];
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const bool is_short = table.size() <= kLongestSurveyedTable;
  if (is_short && std::ranges::none_of(table, [](double entry) { return Value(entry).is_real; }))
    return look_up(std::vector<std::int32_t>(table.begin(), table.end()), index);
  const bool has_range = is_short && std::ranges::all_of(table, [](double entry) { return std::isfinite(entry); });
  return add({Do::look_up, {}, true}, {index}, {.pair = {static_cast<int>(table.size())}, .table = table.data()},
             has_range ? range_of_table(table) : Range{-kInfinity, kInfinity}, true);
}

Value Builder::look_up(const std::vector<std::int32_t>& table, Value index) {
  if (index.is_constant()) return table[static_cast<std::size_t>(index.range.low)];
  const Range range = range_of_table(table);
  if (range.low == range.high) return range.low;
  const auto same = std::ranges::find_if(code_.tables, [&](const LookUp& kept) {
    return kept.size == std::ssize(table) && std::equal(table.begin(), table.end(), kept.values.begin());
  });
  return add({Do::look_up}, {index}, {.table = same != code_.tables.end() ? &*same : &code_.tables.emplace_back(table)},
             range);
}

Value Builder::checked(Value whole, Range allowed) {
  if (whole.range.is_inside(allowed) && !whole.is_real) return whole;
  const Immediate ends{.pair = {static_cast<std::int32_t>(allowed.low), static_cast<std::int32_t>(allowed.high)}};
  const Range left{std::fmax(whole.range.low, allowed.low), std::fmin(whole.range.high, allowed.high)};
  return add({Do::checked, {}, whole.is_real}, {whole}, ends, left.low < left.high ? left : allowed);
}

Value Builder::begin_options(Value options) {
  act({Do::first_option}, {options}, {});
  const Value option = add({Do::option}, {}, {}, {0, std::max(options.range.high - 1, 1.0)});
  entries_[option.node].varies = true;
  return option;
}

// The two registers last from one option to the next.
Value Builder::best(Value score, Value option) {
  const Value top = add({Do::workspace}, {}, {});
  const Value chosen =
      add({Do::workspace}, {}, {}, {option.range.low < 0 ? -1.0 : 0.0, std::max(option.range.high, 1.0)});
  entries_[act({Do::best, {}, score.is_real}, {score, option, top, chosen}, {}).node].varies = true;
  return chosen;
}

void Builder::end_options() { act({Do::next_option}, {}, {}); }

}  // namespace lifesim::lanes
