// Four numbers side by side, for weighing four options at once.
#pragma once

#include <array>
#include <cstdint>

namespace lifesim {

inline constexpr int kFour = 4;

// These are the compiler's vector types: arithmetic works on each element, and a comparison gives -1 or 0 for each.
using FourInts = std::int32_t __attribute__((vector_size(16)));
using TwoReals = double __attribute__((vector_size(16)));

// In halves, because not every processor has a wider vector.
struct FourReals {
  TwoReals low;
  TwoReals high;

  FourReals() = default;
  FourReals(TwoReals first, TwoReals second) : low(first), high(second) {}
  FourReals(double everywhere) : low{everywhere, everywhere}, high(low) {}

  static FourReals of(FourInts ints) {
    using Wide = double __attribute__((vector_size(32)));
    const Wide reals = __builtin_convertvector(ints, Wide);
    return {__builtin_shufflevector(reals, reals, 0, 1), __builtin_shufflevector(reals, reals, 2, 3)};
  }
  template <class ValueAt>
  static FourReals each(ValueAt value_at) {
    const auto real = [&](int place) { return static_cast<double>(value_at(place)); };
    return {TwoReals{real(0), real(1)}, TwoReals{real(2), real(3)}};
  }

  double operator[](int place) const { return place < 2 ? low[place] : high[place - 2]; }
};

// A view that reads four options at once is told which readings are wanted, a bit for each.
using ReadingSet = std::uint32_t;
inline constexpr int kMostFourReadings = 32;
using FourReadings = std::array<FourReals, kMostFourReadings>;

template <class ValueAt>
FourInts four_ints(ValueAt value_at) {
  const auto at = [&](int place) { return static_cast<std::int32_t>(value_at(place)); };
  return FourInts{at(0), at(1), at(2), at(3)};
}

}  // namespace lifesim
