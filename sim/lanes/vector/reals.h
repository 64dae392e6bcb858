// A double for each lane, and the operators of engine/language/operators.h on them.
#pragma once

#include "engine/language/operators.h"
#include "sim/lanes/vector/simd.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

using RealTag = hn::Repartition<double, IntTag>;
using HalfTag = hn::Half<IntTag>;
using HalfReals = hn::Vec<RealTag>;

struct Reals {
  Reals() = default;
  HWY_INLINE Reals(HalfReals first, HalfReals second) : low(first), high(second) {}
  // By itself g++ copies in 16-byte pieces, and loading a whole vector from those stalls.
  HWY_INLINE Reals(const Reals& other) : low(other.low), high(other.high) {}
  HWY_INLINE Reals& operator=(const Reals& other) {
    low = other.low;
    high = other.high;
    return *this;
  }

  HalfReals low;
  HalfReals high;
};

HWY_INLINE Reals reals(double everywhere) { return {hn::Set(RealTag(), everywhere), hn::Set(RealTag(), everywhere)}; }

HWY_INLINE Reals reals(Ints whole) {
  return {hn::PromoteTo(RealTag(), hn::LowerHalf(HalfTag(), whole.raw)),
          hn::PromoteTo(RealTag(), hn::UpperHalf(HalfTag(), whole.raw))};
}

HWY_INLINE Ints whole(Ints a) { return a; }
HWY_INLINE Ints whole(const Reals& a) {
  return hn::Combine(IntTag(), hn::DemoteTo(HalfTag(), a.high), hn::DemoteTo(HalfTag(), a.low));
}

HWY_INLINE void store(const Reals& values, double* to) {
  hn::StoreU(values.low, RealTag(), to);
  hn::StoreU(values.high, RealTag(), to + kLanes / 2);
}

// As the machine's registers keep them.
HWY_INLINE Reals load_reals(const std::int32_t* from) {
  return {hn::BitCast(RealTag(), load(from).raw), hn::BitCast(RealTag(), load(from + kLanes).raw)};
}

HWY_INLINE void store_reals(const Reals& values, std::int32_t* to) {
  store(as_ints(values.low), to);
  store(as_ints(values.high), to + kLanes);
}

HWY_INLINE Reals gather_listed(std::span<const double> table, const std::int32_t* indices) {
  check_indices(indices, table.size());
  return {load_each<kLanes / 2>(RealTag(), table.data(), indices),
          load_each<kLanes / 2>(RealTag(), table.data(), indices + kLanes / 2)};
}

// Highway's Round takes halves to even, and the language takes them away from zero.
HWY_INLINE HalfReals rounded_half(HalfReals a) {
  const HalfReals size = hn::Abs(a);
  const HalfReals whole = hn::Floor(size);
  const auto rounds_up = hn::Ge(hn::Sub(size, whole), hn::Set(RealTag(), 0.5));
  return hn::CopySign(hn::IfThenElse(rounds_up, hn::Add(whole, hn::Set(RealTag(), 1.0)), whole), a);
}

// Highway's Ne, Min and Max treat NaN unlike C++, so these use only Eq and the ordered comparisons.
HWY_INLINE HalfReals apply(Op op, HalfReals a, HalfReals b, HalfReals c) {
  const HalfReals zero = hn::Zero(RealTag());
  const HalfReals one = hn::Set(RealTag(), 1.0);
  switch (op) {
    case Op::negate: return hn::Neg(a);
    case Op::logical_not: return hn::IfThenElseZero(hn::Eq(a, zero), one);
    case Op::abs: return hn::Abs(a);
    case Op::floor: return hn::Floor(a);
    case Op::round: return rounded_half(a);
    case Op::remainder: return hn::IfThenZeroElse(hn::Eq(b, zero), hn::Sub(a, hn::Mul(b, hn::Floor(hn::Div(a, b)))));
    case Op::add: return hn::Add(a, b);
    case Op::subtract: return hn::Sub(a, b);
    case Op::multiply: return hn::Mul(a, b);
    case Op::divide: return hn::IfThenZeroElse(hn::Eq(b, zero), hn::Div(a, b));
    case Op::less: return hn::IfThenElseZero(hn::Lt(a, b), one);
    case Op::less_equal: return hn::IfThenElseZero(hn::Le(a, b), one);
    case Op::greater: return hn::IfThenElseZero(hn::Gt(a, b), one);
    case Op::greater_equal: return hn::IfThenElseZero(hn::Ge(a, b), one);
    case Op::equal: return hn::IfThenElseZero(hn::Eq(a, b), one);
    case Op::not_equal: return hn::IfThenZeroElse(hn::Eq(a, b), one);
    case Op::logical_and: return hn::IfThenZeroElse(hn::Or(hn::Eq(a, zero), hn::Eq(b, zero)), one);
    case Op::logical_or: return hn::IfThenZeroElse(hn::And(hn::Eq(a, zero), hn::Eq(b, zero)), one);
    case Op::min: return hn::IfThenElse(hn::Lt(b, a), b, a);
    case Op::max: return hn::IfThenElse(hn::Gt(b, a), b, a);
    default: return hn::IfThenElse(hn::Eq(a, zero), c, b);
  }
}

HWY_INLINE Reals apply(Op op, const Reals& a, const Reals& b, const Reals& c) {
  return {apply(op, a.low, b.low, c.low), apply(op, a.high, b.high, c.high)};
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
