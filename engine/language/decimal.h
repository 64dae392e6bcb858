// A double holds 0.5 exactly, but only comes near 1.15. This is what keeps 50 * 1.15 from falling short of 57.5.
#pragma once

#include <span>

#include "engine/language/operators.h"

namespace lifesim {

// Whether these are whole numbers, halves, quarters and so on, whose sums and products have no rounding error.
bool are_exact(std::span<const double> numbers);
// Whether an operator's result is so too, if its operands are. `divisor` is 0 when it is not known beforehand.
bool stays_exact(Op op, double divisor);

constexpr bool is_arithmetic(Op op) { return op >= Op::add && op <= Op::remainder; }

// As `apply`, but a result that lies within rounding error of a decimal of up to 13 digits becomes that decimal.
double apply_in_decimal(Op op, double a, double b, double c = 0);

}  // namespace lifesim
