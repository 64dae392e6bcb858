// The games of a batch that wait for one rule.
#pragma once

#include <array>
#include <bit>

#include "sim/games/lane_games.h"
#include "sim/lanes/vector/look_up.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// Stores the chosen lanes side by side, followed by junk, and counts them.
HWY_INLINE int store_chosen(Ints values, Mask chosen, std::int32_t* to) {
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0.3 copies its table to the stack on every call.
  static constexpr auto kChosenLanes = []() constexpr {
    std::array<std::array<std::uint8_t, kLanes>, 1 << kLanes> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (unsigned rest = bits, place = 0; rest != 0; rest &= rest - 1) table[bits][place++] = std::countr_zero(rest);
    }
    return table;
  }();
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(IntTag(), chosen.raw, bits.data());
  const auto lanes = hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), kChosenLanes[bits[0]].data());
  store(permute(values, hn::PromoteTo(IntTag(), lanes)), to);
  return std::popcount(bits[0]);
#else
  return static_cast<int>(hn::CompressStore(values.raw, chosen.raw, IntTag(), to));
#endif
}

struct Queue {
  int size = 0;
  std::array<std::int32_t, kGamesPerBatch + kLanes> games;

  HWY_INLINE void push(Ints numbers, Mask chosen) { size += store_chosen(numbers, chosen, &games[size]); }
  HWY_INLINE void push(int game) { games[size++] = game; }
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
