#include "sim/lanes/machine/value.h"

#include <limits>
#include <map>
#include <optional>

#include "engine/language/decimal.h"
#include "sim/lanes/machine/builder.h"

namespace lifesim::lanes {
namespace {

constexpr Range kAnything{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};

bool is_finite(Range range) { return std::isfinite(range.low) && std::isfinite(range.high); }
bool fits_a_lane(Range range) { return range.low >= INT32_MIN && range.high <= INT32_MAX; }
bool is_logical(Op op) { return op == Op::logical_not || op == Op::logical_and || op == Op::logical_or; }
bool is_truth(const Value& a) { return !a.is_real && a.range.low >= 0 && a.range.high <= 1; }
bool is_never_zero(const Value& a) { return is_finite(a.range) && (a.range.low > 0 || a.range.high < 0); }
Value truth_of(const Value& a) { return is_truth(a) ? a : exactly(Op::not_equal, a, 0); }

// Rounding keeps order, so an operator that only rises or only falls has its extremes at the corners.
Range range_of(Op op, Range a, Range b, Range c) {
  if (op == Op::select)
    return is_finite(b) && is_finite(c) ? Range{std::min(b.low, c.low), std::max(b.high, c.high)} : kAnything;
  if (!is_finite(a) || !is_finite(b)) return is_comparison(op) ? Range{0, 1} : kAnything;
  if (is_logical(op)) return {0, 1};
  if (op == Op::equal || op == Op::not_equal) {
    const double apart = op == Op::not_equal;
    return a.high < b.low || b.high < a.low ? Range{apart, apart} : Range{0, 1};
  }
  if (op == Op::remainder) return b.low >= 1 && fits_a_lane(a) && fits_a_lane(b) ? Range{-1, b.high + 1} : kAnything;
  if (op == Op::divide && b.low <= 0 && b.high >= 0) return kAnything;
  const auto [low, high] = std::minmax(
      {apply(op, a.low, b.low), apply(op, a.low, b.high), apply(op, a.high, b.low), apply(op, a.high, b.high)});
  return {op == Op::abs ? 0 : low, high};
}

// The result, if it needs no line.
std::optional<Value> shortcut(Op op, const Value& a, const Value& b, const Value& c) {
  const bool has_order = is_finite(a.range) && is_finite(b.range);
  if (op == Op::select && (a.is_constant() || is_never_zero(a))) return a.is(0) ? c : b;
  if (op == Op::select && b.is_same(c)) return b;
  if ((op == Op::floor || op == Op::round) && a.is_integral) return a;
  if ((op == Op::add || op == Op::subtract || op == Op::logical_or) && b.is(0)) return a;
  if ((op == Op::multiply || op == Op::divide || op == Op::logical_and) && b.is(1)) return a;
  if ((op == Op::logical_and || op == Op::logical_or) && b.is_constant()) return b;
  if (op == Op::not_equal && b.is(0) && is_truth(a)) return a;
  if (op == Op::equal && b.is(1) && is_truth(a)) return a;
  if ((op == Op::min || op == Op::max) && has_order && a.range.high <= b.range.low) return op == Op::min ? a : b;
  if ((op == Op::min || op == Op::max) && has_order && b.range.high <= a.range.low) return op == Op::min ? b : a;
  return std::nullopt;
}

// Only the second operand can be a constant without a line of its own. Gives the operator that it then takes.
Op with_constant_second(Op op, Value& a, Value& b) {
  const bool commutes = op == Op::add || op == Op::multiply || op == Op::logical_and || op == Op::logical_or ||
                        ((op == Op::min || op == Op::max) && is_finite(a.range) && is_finite(b.range));
  if (!a.is_constant() || !(commutes || is_comparison(op))) return op;
  std::swap(a, b);
  if (op == Op::less || op == Op::greater) return op == Op::less ? Op::greater : Op::less;
  if (op == Op::less_equal || op == Op::greater_equal) return op == Op::less_equal ? Op::greater_equal : Op::less_equal;
  return op;
}

Value as_real(Builder& builder, const Value& a) {
  if (a.is_real && !a.is_constant()) return a;
  if (a.is_constant()) return builder.add({Do::constant, {}, true}, {}, {.number = a.range.low}, a.range, true);
  return builder.add({Do::apply, Op::add, true}, {a, 0}, {}, a.range, true);
}

// Most scores are sums of weighted readings, and a product that is added needs no line of its own.
Value add_line(Builder& builder, Op op, bool is_real, const std::array<Value, 3>& operands, Range range) {
  const auto& [a, b, c] = operands;
  const bool gives_real = is_real && !is_comparison(op);
  if (op == Op::select && !is_real && c.is(0) && is_truth(a)) return a * b;
  if (op == Op::select)
    return builder.add({Do::apply, op, is_real}, {a, b, is_real ? as_real(builder, c) : c}, {}, range, gives_real);
  if ((op == Op::add || op == Op::subtract) && !a.is_constant() && a.is_real == is_real) {
    if (const auto factors = builder.parts_of(b, Op::multiply); factors && b.is_real == is_real)
      return builder.add({Do::add_product, op, is_real}, {factors->first, factors->second, a}, {}, range, gives_real);
  }
  // So are the hinges of learned rules, such as max(cash - 5000, 0).
  const auto difference = builder.parts_of(a, Op::subtract);
  if ((op == Op::min || op == Op::max) && !is_real && b.is_constant() && difference &&
      difference->second.is_constant()) {
    const auto end = static_cast<std::int32_t>(b.range.low);
    return builder.add(
        {Do::clamp}, {difference->first},
        {-difference->second.range.low, {op == Op::max ? end : INT32_MIN, op == Op::min ? end : INT32_MAX}}, range);
  }
  return builder.add({Do::apply, op, is_real}, {a, b}, {}, range, gives_real);
}

std::optional<Value> without_negation(const Builder& builder, Op op, const Value& a, const Value& b, const Value& c) {
  if (const auto negated = builder.parts_of(a, Op::negate);
      negated && op == Op::multiply && b.is_constant() && b.is_real)
    return exactly(op, negated->first, -b.range.low);
  if (const auto denied = builder.parts_of(a, Op::logical_not)) {
    if (op == Op::logical_not) return denied->first.within({0, 1});
    if (op == Op::select) return exactly(op, denied->first, c, b);
    if (op == Op::logical_and) return exactly(Op::less, denied->first, b);
  }
  const auto denied = builder.parts_of(b, Op::logical_not);
  return denied && op == Op::logical_and ? std::optional(exactly(Op::greater, a, denied->first)) : std::nullopt;
}

Value combine(Op op, Value a, Value b, Value c, bool wraps) {
  Builder* const builder = !a.is_constant() ? a.builder : !b.is_constant() ? b.builder : c.builder;
  if (builder == nullptr) {
    const double folded = apply(op, a.range.low, b.range.low, c.range.low);
    return wraps && Value(folded).is_integral ? static_cast<std::int32_t>(static_cast<std::int64_t>(folded)) : folded;
  }
  if (is_logical(op)) a = truth_of(a), b = truth_of(b);
  if (op == Op::select && a.is_real) a = truth_of(a);
  if (is_logical(op) && a.is_constant() && b.is_constant()) return apply(op, a.range.low, b.range.low);
  op = with_constant_second(op, a, b);
  if (const std::optional<Value> known = shortcut(op, a, b, c)) return *known;
  if (const std::optional<Value> simpler = without_negation(*builder, op, a, b, c)) return *simpler;
  // A whole number is at most 7.5 just when it is at most 7.
  if (op >= Op::less && op <= Op::greater_equal && !a.is_real && b.is_constant())
    b = op == Op::less || op == Op::greater_equal ? std::ceil(b.range.low) : std::floor(b.range.low);

  const Range range = range_of(op, a.range, b.range, c.range);
  if (is_finite(range) && range.low == range.high) return range.low;
  const bool divides = op == Op::divide || op == Op::remainder;
  if (!a.is_real && !b.is_real && !c.is_real && !divides && (wraps || fits_a_lane(range)))
    return add_line(*builder, op, false, {a, b, c}, fits_a_lane(range) ? range : Range{});
  Value result = add_line(*builder, op, true, {a, b, c}, range);
  result.is_integral = is_comparison(op) || op == Op::floor || op == Op::round ||
                       (op != Op::divide && a.is_integral && b.is_integral && c.is_integral);
  return result.is_integral && fits_a_lane(range) ? builder->checked(result, range) : result;
}

}  // namespace

Value Value::within(Range known) const {
  if (is_constant()) return *this;
  Value narrower = *this;
  narrower.range = {std::max(range.low, known.low), std::min(range.high, known.high)};
  return narrower.range.low >= narrower.range.high ? Value(narrower.range.high) : narrower;
}

Value exactly(Op op, Value a, Value b, Value c) {
  return op == Op::power ? in_decimal(op, a, b) : combine(op, a, b, c, false);
}
Value wrapping(Op op, Value a, Value b, Value c) {
  return combine(op, a, b, c, !a.is_real && !b.is_real && !c.is_real);
}

Value in_decimal(Op op, Value a, Value b) {
  if (a.is_constant() && b.is_constant()) return apply_in_decimal(op, a.range.low, b.range.low);
  Builder& builder = a.is_constant() ? *b.builder : *a.builder;
  const Range near = range_of(op, a.range, b.range, {});
  const Range range = fits_a_lane(near) ? Range{near.low < 0 ? near.low - 1 : 0, near.high + 1} : kAnything;
  return builder.add({Do::in_decimal}, {as_real(builder, a), as_real(builder, b)}, {.pair = {static_cast<int>(op)}},
                     op >= Op::remainder ? kAnything : range, true);
}

Value value_of(Builder& builder, const Program& program, const std::function<Value(int reading)>& take, Value lucky) {
  std::map<int, Value> taken;  // a long rule names the same few facts again and again
  const auto read = [&](int reading) {
    return taken.contains(reading) ? taken[reading] : taken[reading] = take(reading);
  };
  std::vector<Value> stack;
  for (const Step& step : program.steps) {
    if (step.immediate) stack.emplace_back(step.number);
    if (step.op == Op::table) {
      const Value column = step.column_reading == kNoReading ? 0 : read(step.column_reading);
      const std::span<const double> table(&program.tables[step.table], step.size);
      stack.push_back(builder.look_up(table, read(step.reading) * step.columns + column));
    } else if (const int count = operands_of(step.op); count > 0) {
      std::array<Value, 3> operands;
      std::copy(stack.end() - count, stack.end(), operands.begin());
      stack.resize(stack.size() - count);
      stack.push_back(exactly(step.op, operands[0], operands[1], operands[2]));
    } else {
      stack.push_back(step.op == Op::reading ? read(step.reading) : step.op == Op::random ? lucky : step.number);
    }
  }
  return stack.back();
}

Value bits(Value word, int shift, int count) {
  const auto ones = static_cast<std::int32_t>(~0U >> (kLaneBits - count));
  if (word.is_constant())
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(static_cast<std::int32_t>(word.range.low)) >> shift) &
           ones;
  if (shift == 0 && (count == kLaneBits || (word.range.low >= 0 && word.range.high <= ones))) return word;
  return word.builder->add({Do::bits}, {word},
                           {.shift = static_cast<std::uint8_t>(shift), .bits = static_cast<std::uint8_t>(count)},
                           {0, 1.0 * ones});
}

Value count_bits(Value word) { return word.builder->add({Do::count_bits}, {word}, {}, {0, kLaneBits}); }

Value below(Value word, Value count) {
  if (count.range.low >= 0 && count.range.high <= 1) return 0;
  return word.builder->add({Do::below}, {word, count}, {},
                           count.range.low < 0 ? Range{} : Range{0, count.range.high - 1});
}

Value divide(Value numerator, std::int32_t divisor) {
  const Range range{0, std::floor(numerator.range.high / divisor)};
  if (numerator.is_constant() || range.high == 0) return range.high;
  const Divisor by(divisor);
  return bits(below(numerator + numerator, by.multiplier), by.shift, kLaneBits - by.shift).within(range);
}

}  // namespace lifesim::lanes
