// Whole numbers and truths, one for each lane, with the operators of plain C++. The file that includes this names its
// Highway target first.
#pragma once

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

#include "sim/lanes/tables.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using IntTag = hn::ScalableTag<std::int32_t>;
using WordTag = hn::RebindToUnsigned<IntTag>;
using WideTag = hn::Repartition<std::uint64_t, IntTag>;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(IntTag()));

struct Mask {
  hn::Mask<IntTag> raw;

  Mask() = default;  // declared, so that g++ compiles it for the target, as Highway's own needs on NEON
  HWY_INLINE Mask(hn::Mask<IntTag> lanes) : raw(lanes) {}
};

// Arithmetic wraps, and `>>` shifts zeros in.
struct Ints {
  hn::Vec<IntTag> raw;

  Ints() = default;
  HWY_INLINE Ints(hn::Vec<IntTag> lanes) : raw(lanes) {}
  HWY_INLINE Ints(std::int32_t everywhere) : raw(hn::Set(IntTag(), everywhere)) {}
};

HWY_INLINE hn::Vec<WordTag> as_words(Ints a) { return hn::BitCast(WordTag(), a.raw); }
template <class Vector>
HWY_INLINE Ints as_ints(Vector bits) {
  return hn::BitCast(IntTag(), bits);
}

HWY_INLINE Ints operator+(Ints a, Ints b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Ints operator-(Ints a, Ints b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Ints operator-(Ints a) { return 0 - a; }
HWY_INLINE Ints operator*(Ints a, Ints b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Ints operator~(Ints a) { return hn::Not(a.raw); }
HWY_INLINE Ints operator&(Ints a, Ints b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Ints operator|(Ints a, Ints b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Ints operator^(Ints a, Ints b) { return hn::Xor(a.raw, b.raw); }
HWY_INLINE Ints operator<<(Ints a, int bits) { return as_ints(hn::ShiftLeftSame(as_words(a), bits)); }
HWY_INLINE Ints operator>>(Ints a, int bits) { return as_ints(hn::ShiftRightSame(as_words(a), bits)); }
HWY_INLINE Ints operator<<(Ints a, Ints bits) { return as_ints(hn::Shl(as_words(a), as_words(bits))); }
HWY_INLINE Ints operator>>(Ints a, Ints bits) { return as_ints(hn::Shr(as_words(a), as_words(bits))); }
HWY_INLINE Ints min(Ints a, Ints b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Ints max(Ints a, Ints b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Ints count_bits(Ints a) { return as_ints(hn::PopulationCount(as_words(a))); }
HWY_INLINE Ints wrap_halves(Ints a, Ints b) {
  const hn::Repartition<std::uint16_t, IntTag> halves;
  return as_ints(hn::Min(hn::BitCast(halves, a.raw), hn::Sub(hn::BitCast(halves, a.raw), hn::BitCast(halves, b.raw))));
}

HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator==(Ints a, Ints b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Mask operator!=(Ints a, Ints b) { return !(a == b); }
HWY_INLINE Mask operator>(Ints a, Ints b) { return {hn::Gt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<(Ints a, Ints b) { return b > a; }
HWY_INLINE Mask operator>=(Ints a, Ints b) { return !(b > a); }
HWY_INLINE Mask operator<=(Ints a, Ints b) { return !(a > b); }

HWY_INLINE Mask everywhere(bool truth = true) { return Ints(truth ? 1 : 0) == 1; }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(IntTag(), mask.raw); }
#if HWY_ARCH_WASM  // where Highway gathers a mask's bits one by one
HWY_INLINE std::size_t count_true(Mask mask) { return __builtin_popcount(wasm_i32x4_bitmask(mask.raw.raw)); }
#else
HWY_INLINE std::size_t count_true(Mask mask) { return hn::CountTrue(IntTag(), mask.raw); }
#endif
HWY_INLINE Ints when(Mask mask, Ints yes, Ints no) { return hn::IfThenElse(mask.raw, yes.raw, no.raw); }
HWY_INLINE Ints only(Mask mask, Ints yes) { return hn::IfThenElseZero(mask.raw, yes.raw); }
HWY_INLINE Ints one_if(Mask mask) {
#if HWY_TARGET == HWY_AVX3
  return only(mask, 1);
#else
  return -Ints(hn::VecFromMask(IntTag(), mask.raw));  // the mask is -1, so adding this compiles to one subtraction
#endif
}

template <class... Members>
constexpr std::uint64_t set_of(Members... member) {
  return ((std::uint64_t{1} << member) | ...);
}

// Whether bit number `member`, from 0 to 31, is in the set.
HWY_INLINE Mask is_in(Ints member, Ints set) { return (set >> member & 1) == 1; }

HWY_INLINE Ints lane_numbers() { return hn::Iota(IntTag(), 0); }
HWY_INLINE Ints load(const std::int32_t* from) { return hn::LoadU(IntTag(), from); }
HWY_INLINE void store(Ints values, std::int32_t* to) { hn::StoreU(values.raw, IntTag(), to); }

// The lanes in memory, where each costs one load. Left alone, compilers pick them out of the register more slowly.
struct Spilled {
  HWY_INLINE explicit Spilled(Ints lanes) {
    store(lanes, values);
    asm("" : "+m"(values));
  }

  std::int32_t values[kLanes];
};

// Two indices for one load, since loads are what a gather runs short of. Neither may be negative.
HWY_INLINE std::array<std::size_t, 2> pair_at(const std::int32_t* indices) {
  std::uint64_t both = 0;
  std::memcpy(&both, indices, sizeof(both));
  return {static_cast<std::uint32_t>(both), static_cast<std::uint32_t>(both >> 32)};
}

// `kCount` entries of a table, repeated along the vector. Plain loads beat the gather instruction, which is microcoded
// on AMD and on patched Intel cores.
template <int kCount, class Tag, class Value>
HWY_INLINE hn::Vec<Tag> load_each(Tag tag, const Value* table, const std::int32_t* indices) {
  if constexpr (kCount == 2) {
    const auto [even, odd] = pair_at(indices);
    return hn::OddEven(hn::Set(tag, table[odd]), hn::Set(tag, table[even]));
  } else if constexpr (kCount * sizeof(Value) == 64) {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_each<kCount / 2>(half, table, indices + kCount / 2),
                       load_each<kCount / 2>(half, table, indices));
  } else {
    const hn::Vec<Tag> first = load_each<kCount / 2>(tag, table, indices);
    const hn::Vec<Tag> second = load_each<kCount / 2>(tag, table, indices + kCount / 2);
#if HWY_MAX_BYTES >= 32
    if constexpr (kCount == 4 && sizeof(Value) == 4 && kLanes > 4)
      return {_mm256_blend_epi32(first.raw, second.raw, 0xCC)};
#endif
    return hn::ConcatUpperLower(tag, second, first);
  }
}

HWY_INLINE void check_indices(const std::int32_t* indices, std::size_t size) {
  if constexpr (kChecked) require_inside({indices, kLanes}, size);
}

HWY_INLINE Ints gather_listed(std::span<const std::int32_t> table, const std::int32_t* indices) {
  check_indices(indices, table.size());
  return load_each<kLanes>(IntTag(), table.data(), indices);
}

HWY_INLINE Ints gather(std::span<const std::int32_t> table, Ints index) {
  return gather_listed(table, Spilled(index).values);
}

// Where lanes share an index, they must share the value too.
template <class Value>
HWY_INLINE void scatter_listed(std::span<Value> table, const std::int32_t* indices, const std::int32_t* values) {
  check_indices(indices, table.size());
  constexpr std::size_t kWords = std::is_same_v<Value, double> ? 2 : 1;
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < kLanes; lane += 2) {
    const auto [even, odd] = pair_at(indices + lane);
    std::memcpy(&table[even], values + lane * kWords, sizeof(Value));
    std::memcpy(&table[odd], values + (lane + 1) * kWords, sizeof(Value));
  }
}

HWY_INLINE void scatter(std::span<std::int32_t> table, Ints index, Ints values) {
  scatter_listed(table, Spilled(index).values, Spilled(values).values);
}

// The top 32 bits of the unsigned product.
HWY_INLINE Ints multiply_high(Ints a, Ints b) {
#if HWY_ARCH_WASM
  // Highway multiplies in 64 bits, at three times the cost, and clang turns the intrinsics for these into the same.
  v128_t low;
  v128_t high;
  asm("local.get %1\nlocal.get %2\ni64x2.extmul_low_i32x4_u\nlocal.set %0"
      : "=r"(low)
      : "r"(a.raw.raw), "r"(b.raw.raw));
  asm("local.get %1\nlocal.get %2\ni64x2.extmul_high_i32x4_u\nlocal.set %0"
      : "=r"(high)
      : "r"(a.raw.raw), "r"(b.raw.raw));
  return hn::Vec<IntTag>{wasm_i32x4_shuffle(low, high, 1, 3, 5, 7)};
#else
  const auto high_halves = [](Ints pairs) { return as_ints(hn::ShiftRight<32>(hn::BitCast(WideTag(), pairs.raw))); };
  const Ints even = as_ints(hn::MulEven(as_words(a), as_words(b)));
  const Ints odd = as_ints(hn::MulEven(as_words(high_halves(a)), as_words(high_halves(b))));
#if HWY_TARGET == HWY_AVX3
  return hn::Vec<IntTag>{_mm512_mask_shuffle_epi32(odd.raw.raw, 0x5555, even.raw.raw, _MM_PERM_DDBB)};
#else
  return hn::OddEven(odd.raw, high_halves(even).raw);
#endif
#endif
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
