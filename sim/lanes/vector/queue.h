// The games of a batch that wait for one rule.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "engine/core/bits.h"
#include "sim/lanes/lane_games.h"
#include "sim/lanes/vector/look_up.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

#if HWY_MAX_BYTES > 32
// The chosen values first. Not CompressStore, whose instruction takes hundreds of cycles on Zen 4.
HWY_INLINE Ints compress(Ints values, Mask chosen) { return hn::Compress(values.raw, chosen.raw); }
HWY_INLINE Ints chosen_lanes(Mask chosen) { return compress(lane_numbers(), chosen); }
#else
// Highway 1.0.3's Compress copies a table like this one to the stack on every call.
HWY_INLINE Ints chosen_lanes(Mask chosen) {
  std::array<std::uint8_t, 8> bits{};
#if HWY_ARCH_WASM
  bits[0] = wasm_i32x4_bitmask(chosen.raw.raw);
#else
  hn::StoreMaskBits(IntTag(), chosen.raw, bits.data());
#endif
  return hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), kByteBits.nth[bits[0]].data()));
}
HWY_INLINE Ints compress(Ints values, Mask chosen) { return permute(values, chosen_lanes(chosen)); }
#endif

class Queue {
 public:
  HWY_INLINE int size() const { return size_; }
  HWY_INLINE void clear() { size_ = 0; }
  HWY_INLINE void pad(Ints filler) { store(filler, &games_[size_]); }
  // A whole vector may be loaded from any of them.
  HWY_INLINE std::span<const std::int32_t> games() const { return {games_.data(), size_}; }
  // Empties it. The games can be read until others are pushed over them.
  HWY_INLINE std::span<std::int32_t> take() { return {games_.data(), std::exchange(size_, 0)}; }

  HWY_INLINE void push(Ints games, Mask chosen) { append(compress(games, chosen), chosen); }
  HWY_INLINE void push_neighbours(int first, Mask chosen) { append(chosen_lanes(chosen) + first, chosen); }

 private:
  HWY_INLINE void append(Ints games, Mask chosen) {
    const std::size_t size = size_;
    store(games, &games_[size]);
    size_ = size + count_true(chosen);
  }

  std::size_t size_ = 0;
  std::array<std::int32_t, kGamesPerBatch + kLanes> games_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
