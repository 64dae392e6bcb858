// Reading the tables of sim/lanes/tables.h.
#pragma once

#include "sim/lanes/tables.h"
#include "sim/lanes/vector/simd.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

static_assert(kLanes <= kWidestVector);

HWY_INLINE Ints permute(Ints values, Ints index) {
  return hn::TableLookupLanes(values.raw, hn::IndicesFromVec(IntTag(), index.raw));
}

// Every lane's index must be in the table.
HWY_INLINE Ints look_up(const LookUp& table, Ints index) {
  const std::int32_t* values = table.values.data();
  if (kChecked) check_indices(Spilled(index).values, table.size);
  if (table.size <= kLanes) return permute(load(values), index);
  if (table.size > 2 * kLanes) return gather(table.values, index);
  const Ints lane = HWY_TARGET == HWY_AVX2 ? index : index & (kLanes - 1);  // AVX2 ignores the higher bits itself
  return when(index < kLanes, permute(load(values), lane), permute(load(values + kLanes), lane));
}

HWY_INLINE Ints look_up_listed(const LookUp& table, const std::int32_t* indices) {
  if (table.size <= 2 * kLanes) return look_up(table, load(indices));
  if (kLanes < 8 || table.unit == 0 || table.size > 16 * kLanes) return gather_listed(table.values, indices);
  check_indices(indices, table.size);
  const Ints index = load(indices);
  const auto among = [&](int vector) {
    return permute(load(&table.bytes[vector * kLanes]), index >> 2 & (kLanes - 1));
  };
  const Ints four = when(index < 8 * kLanes, when(index < 4 * kLanes, among(0), among(1)),
                         when(index < 12 * kLanes, among(2), among(3)));
  return (four >> ((index & 3) << 3) & UINT8_MAX) * table.unit + table.least;
}

// The half of `pair` that the lowest bit of `index` names.
HWY_INLINE Ints half_of(Ints pair, Ints index) { return pair >> (index << 31 >> 27) & 0xFFFF; }

HWY_INLINE Ints look_up(const ShortLookUp& table, Ints index) {
  return half_of(look_up(table.pairs, index >> 1), index);
}

HWY_INLINE Ints divide(Ints numerator, const Divisor& divisor) {
  return multiply_high(numerator + numerator, divisor.multiplier) >> Ints(divisor.shift);
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
