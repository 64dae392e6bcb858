// A number that the machine will have for each game, and the arithmetic that adds lines for new ones. Ranges give the
// types: what is whole and fits stays in 32 bits, where a vector holds twice as many.
#pragma once

#include <cmath>
#include <functional>
#include <utility>

#include "engine/language/program.h"
#include "sim/lanes/machine/code.h"

namespace lifesim::lanes {

class Builder;

// Not finite if the number may be NaN.
struct Range {
  bool is_inside(Range other) const { return low >= other.low && high <= other.high; }

  double low = INT32_MIN;
  double high = INT32_MAX;
};

struct Value {
  Value(double number = 0)
      : range{number, number},
        is_integral(number == std::floor(number)),
        is_real(!is_integral || number < INT32_MIN || number > INT32_MAX) {}
  Value(int number) : Value(static_cast<double>(number)) {}

  bool is_constant() const { return builder == nullptr; }
  bool is(double number) const { return is_constant() && range.low == number; }
  bool is_same(const Value& other) const { return is_constant() ? other.is(range.low) : node == other.node; }
  // For what the caller knows and the arithmetic cannot.
  Value within(Range known) const;

  Builder* builder = nullptr;
  int node = -1;
  Range range;
  bool is_integral;
  bool is_real;
};

// Just what IEEE doubles give. No operator tells zero from minus zero, so that difference is let go.
Value exactly(Op op, Value a, Value b = 0, Value c = 0);
Value in_decimal(Op op, Value a, Value b);
// `take` gives the program's readings, and `lucky` is what its `random` stands for.
Value value_of(Builder& builder, const Program& program, const std::function<Value(int reading)>& take, Value lucky);

// The rest is for whole numbers, and wraps.
Value wrapping(Op op, Value a, Value b = 0, Value c = 0);
inline Value operator+(Value a, Value b) { return wrapping(Op::add, a, b); }
inline Value operator-(Value a, Value b) { return wrapping(Op::subtract, a, b); }
inline Value operator*(Value a, Value b) { return wrapping(Op::multiply, a, b); }
inline Value operator-(Value a) { return wrapping(Op::negate, a); }
inline Value operator!(Value a) { return wrapping(Op::logical_not, a); }
inline Value operator&(Value a, Value b) { return wrapping(Op::logical_and, a, b); }
inline Value operator|(Value a, Value b) { return wrapping(Op::logical_or, a, b); }
inline Value operator==(Value a, Value b) { return wrapping(Op::equal, a, b); }
inline Value operator!=(Value a, Value b) { return wrapping(Op::not_equal, a, b); }
inline Value operator<(Value a, Value b) { return wrapping(Op::less, a, b); }
inline Value operator>(Value a, Value b) { return wrapping(Op::greater, a, b); }
inline Value operator<=(Value a, Value b) { return wrapping(Op::less_equal, a, b); }
inline Value operator>=(Value a, Value b) { return wrapping(Op::greater_equal, a, b); }
inline Value min(Value a, Value b) { return wrapping(Op::min, a, b); }
inline Value max(Value a, Value b) { return wrapping(Op::max, a, b); }
inline Value when(Value truth, Value yes, Value no) { return wrapping(Op::select, truth, yes, no); }

Value bits(Value word, int shift, int count);
Value count_bits(Value word);
Value below(Value word, Value count);
Value divide(Value numerator, std::int32_t divisor);  // rounded down; neither may be negative

}  // namespace lifesim::lanes
