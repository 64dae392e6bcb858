// What each operator of the strategy language means. Arithmetic is IEEE, in the order written and never fused.
#pragma once

#include <cmath>
#include <cstdint>

namespace lifesim {

enum class Op : std::uint8_t {
  constant,
  name,     // only before compiling
  reading,  // only after
  table,    // only after
  random,   // 1 for one option picked evenly, 0 for the rest
  negate,
  logical_not,
  abs,
  add,
  subtract,
  multiply,
  divide,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  logical_and,
  logical_or,
  min,
  max,
  select,
};

constexpr int operands_of(Op op) {
  if (op <= Op::random) return 0;
  if (op <= Op::abs) return 1;
  return op == Op::select ? 3 : 2;
}

inline double apply(Op op, double a, double b = 0, double c = 0) {
  switch (op) {
    case Op::negate: return -a;
    case Op::logical_not: return a == 0;
    case Op::abs: return std::fabs(a);
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return b == 0 ? 0 : a / b;
    case Op::less: return a < b;
    case Op::less_equal: return a <= b;
    case Op::greater: return a > b;
    case Op::greater_equal: return a >= b;
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::logical_and: return (a != 0) & (b != 0);
    case Op::logical_or: return (a != 0) | (b != 0);
    case Op::min: return b < a ? b : a;
    case Op::max: return b > a ? b : a;
    default: return a != 0 ? b : c;
  }
}

}  // namespace lifesim
