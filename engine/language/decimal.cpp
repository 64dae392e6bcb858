#include "engine/language/decimal.h"

#include <algorithm>
#include <cmath>

namespace lifesim {
namespace {

// The error of `result` is in proportion to `size`. A third is near no short decimal, so it keeps all its digits.
double without_error(double result, double size) {
  constexpr double kRelativeError = 0x1p-50;
  constexpr double kTooLargeForCents = 0x1p46;
  if (!(size < kTooLargeForCents)) return result;
  double unit = 1e12;
  for (double bound = 10; bound <= size && unit > 100; bound *= 10) unit /= 10;
  const double decimal = rounded(result * unit) / unit;
  return std::abs(decimal - result) <= size * kRelativeError ? decimal : result;
}

}  // namespace

bool are_exact(std::span<const double> numbers) {
  return std::ranges::all_of(numbers, [](double number) { return number * 1024 == std::floor(number * 1024); });
}

bool stays_exact(Op op, double divisor) {
  int exponent = 0;
  return op != Op::divide || std::frexp(std::abs(divisor), &exponent) == 0.5;
}

double apply_in_decimal(Op op, double a, double b, double c) {
  if (op == Op::remainder && b != 0) {
    const double times = rounded_down(apply_in_decimal(Op::divide, a, b));
    return apply_in_decimal(Op::subtract, a, apply_in_decimal(Op::multiply, b, times));
  }
  const double result = apply(op, a, b, c);
  if (!is_arithmetic(op)) return result;
  return without_error(result, op <= Op::subtract ? std::max(std::abs(a), std::abs(b)) : std::abs(result));
}

}  // namespace lifesim
