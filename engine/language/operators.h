// What each operator of an expression means. Arithmetic is IEEE, in the order written and never fused.
#pragma once

#include <cstdint>
#include <type_traits>

namespace lifesim {

enum class Op : std::uint8_t {
  constant,
  name,     // only before compiling
  reading,  // only after
  table,    // only after
  spin,     // only in effects, like `holds` and `roll`
  holds,
  word,       // in quotes
  aggregate,  // over a group
  random,     // 1 for one option picked evenly, 0 for the rest
  roll,
  floor,
  round,
  negate,
  logical_not,
  abs,
  add,
  subtract,
  multiply,
  divide,
  remainder,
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
  power,
};

constexpr int operands_of(Op op) {
  if (op <= Op::random) return 0;
  if (op <= Op::abs) return 1;
  return op == Op::select ? 3 : 2;
}

constexpr bool is_comparison(Op op) { return op >= Op::less && op <= Op::not_equal; }

constexpr bool is_luck(Op op) { return op == Op::spin || op == Op::roll; }

// Whole exponents give the same on every machine, and 1.1 ^ 2 is 1.21. Defined in decimal.cpp.
double power(double base, double exponent);

// std::floor takes no vector. Adding 2^52 leaves a double no room for decimals, and so rounds it.
template <class Number>
Number rounded_down(Number a) {
  constexpr Number kNoDecimals = Number{} + 0x1p52;
  const Number shift = a < 0 ? -kNoDecimals : kNoDecimals;
  const Number nearest = (a + shift) - shift;
  return ((a < kNoDecimals) & (a > -kNoDecimals)) ? (nearest > a ? nearest - 1 : nearest) : a;
}

// To the nearest whole number, with halves away from zero.
template <class Number>
Number rounded(Number a) {
  const Number size = a < 0 ? -a : a;
  const Number whole = rounded_down(size);
  const Number nearest = size - whole >= 0.5 ? whole + 1 : whole;
  return a < 0 ? -nearest : nearest;
}

// Calls `use` with the operator's function, which suits single numbers and vectors of them alike.
template <class Number, class Use>
auto with_function_of(Op op, Use use) {
  using N = Number;
  constexpr N kNo{};
  constexpr N kYes = kNo + 1;
  switch (op) {
    case Op::negate: return use([](N a, N, N) { return -a; });
    case Op::logical_not: return use([=](N a, N, N) { return a == 0 ? kYes : kNo; });
    case Op::abs: return use([](N a, N, N) { return a > -a ? a : -a; });
    case Op::floor: return use([](N a, N, N) { return rounded_down(a); });
    case Op::round: return use([](N a, N, N) { return rounded(a); });
    case Op::remainder: return use([=](N a, N b, N) { return b == 0 ? kNo : a - b * rounded_down(a / b); });
    case Op::add: return use([](N a, N b, N) { return a + b; });
    case Op::subtract: return use([](N a, N b, N) { return a - b; });
    case Op::multiply: return use([](N a, N b, N) { return a * b; });
    case Op::divide: return use([=](N a, N b, N) { return b == 0 ? kNo : a / b; });
    case Op::less: return use([=](N a, N b, N) { return a < b ? kYes : kNo; });
    case Op::less_equal: return use([=](N a, N b, N) { return a <= b ? kYes : kNo; });
    case Op::greater: return use([=](N a, N b, N) { return a > b ? kYes : kNo; });
    case Op::greater_equal: return use([=](N a, N b, N) { return a >= b ? kYes : kNo; });
    case Op::equal: return use([=](N a, N b, N) { return a == b ? kYes : kNo; });
    case Op::not_equal: return use([=](N a, N b, N) { return a != b ? kYes : kNo; });
    case Op::logical_and: return use([=](N a, N b, N) { return ((a != 0) & (b != 0)) ? kYes : kNo; });
    case Op::logical_or: return use([=](N a, N b, N) { return ((a != 0) | (b != 0)) ? kYes : kNo; });
    case Op::min: return use([](N a, N b, N) { return b < a ? b : a; });
    case Op::max: return use([](N a, N b, N) { return b > a ? b : a; });
    case Op::power:
      return use([](N a, N b, N) {
        if constexpr (std::is_same_v<N, double>) {
          return power(a, b);
        } else {
          return N{power(a[0], b[0]), power(a[1], b[1])};
        }
      });
    default: return use([](N a, N b, N c) { return a != 0 ? b : c; });
  }
}

inline double apply(Op op, double a, double b = 0, double c = 0) {
  return with_function_of<double>(op, [=](auto function) { return function(a, b, c); });
}

}  // namespace lifesim
