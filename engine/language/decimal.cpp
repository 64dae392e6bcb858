#include "engine/language/decimal.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace lifesim {
namespace {

// The error of `result` is in proportion to `size`. A third is near no short decimal, so it keeps all its digits.
double without_error(double result, double size) {
  constexpr double kRelativeError = 0x1p-50;
  constexpr double kTooLargeForCents = 0x1p46;
  if (!(size < kTooLargeForCents)) return result;
  // Thirteen digits, and at least cents. A power of ten has about 3.3 binary digits.
  static constexpr std::array kPowers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  const int exponent = std::max(static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52) - 1023, 0);
  const int digits = exponent * 3 / 10 + (size >= kPowers[exponent * 3 / 10 + 1]);
  const double unit = kPowers[std::max(12 - digits, 2)];
  const double decimal = rounded(result * unit) / unit;
  return std::abs(decimal - result) <= size * kRelativeError ? decimal : result;
}

double in_decimal(Op op, double a, double b) {
  const double result = apply(op, a, b);
  return without_error(result, op <= Op::subtract ? std::max(std::abs(a), std::abs(b)) : std::abs(result));
}

}  // namespace

// By repeated squaring. Like a division by 0, a power of 0 below the line gives 0.
double power(double base, double exponent) {
  constexpr double kMostSquared = 1 << 20;
  if (exponent != std::floor(exponent) || std::abs(exponent) > kMostSquared) {
    const double result = base == 0 ? 0 : std::pow(base, exponent);
    return without_error(result, std::abs(result));
  }
  double result = 1;
  for (auto left = static_cast<int>(std::abs(exponent)); left > 0; left /= 2) {
    if (left % 2 != 0) result = in_decimal(Op::multiply, result, base);
    base = in_decimal(Op::multiply, base, base);
  }
  return exponent < 0 ? in_decimal(Op::divide, 1, result) : result;
}

bool are_exact(std::span<const double> numbers) {
  return std::ranges::all_of(numbers, [](double number) { return number * 1024 == std::floor(number * 1024); });
}

bool stays_exact(Op op, double divisor) {
  int exponent = 0;
  if (op == Op::power) return false;
  return op != Op::divide || std::frexp(std::abs(divisor), &exponent) == 0.5;
}

[[gnu::flatten]] double apply_in_decimal(Op op, double a, double b, double c) {
  if (op == Op::remainder && b != 0) {
    return in_decimal(Op::subtract, a, in_decimal(Op::multiply, b, rounded_down(in_decimal(Op::divide, a, b))));
  }
  return is_arithmetic(op) ? in_decimal(op, a, b) : apply(op, a, b, c);
}

}  // namespace lifesim
