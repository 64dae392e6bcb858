// The games of a batch that wait for one rule.
#pragma once

#include <array>
#include <bit>
#include <utility>

#include "engine/core/bits.h"
#include "sim/games/lane_games.h"
#include "sim/lanes/vector/look_up.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

class Queue {
 public:
  HWY_INLINE int size() const { return size_; }
  HWY_INLINE void clear() { size_ = 0; }
  // A whole vector may be loaded from any of them.
  HWY_INLINE std::span<const std::int32_t> games() const { return {games_.data(), size_}; }

#if HWY_TARGET == HWY_AVX2
  HWY_INLINE void push(Ints games, Mask chosen) {
    const unsigned bits = bits_of(chosen);
    append(permute(games, lanes_in(bits)), bits);
  }

  HWY_INLINE void push_neighbours(int first, Mask chosen) {
    const unsigned bits = bits_of(chosen);
    append(lanes_in(bits) + first, bits);
  }
#else
  HWY_INLINE void push(Ints games, Mask chosen) {
    size_ += hn::CompressStore(games.raw, chosen.raw, IntTag(), &games_[size_]);
  }

  HWY_INLINE void push_neighbours(int first, Mask chosen) { push(lane_numbers() + first, chosen); }
#endif

 private:
#if HWY_TARGET == HWY_AVX2
  static HWY_INLINE unsigned bits_of(Mask chosen) { return _mm256_movemask_ps(_mm256_castsi256_ps(chosen.raw.raw)); }

  // Highway 1.0.3's CompressStore copies a table like this one to the stack on every call.
  static HWY_INLINE Ints lanes_in(unsigned bits) {
    return hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), kByteBits.nth[bits].data()));
  }

  HWY_INLINE void append(Ints games, unsigned bits) {
    const std::size_t size = size_;
    store(games, &games_[size]);
    size_ = size + std::popcount(bits);
  }
#endif

  std::size_t size_ = 0;
  std::array<std::int32_t, kGamesPerBatch + kLanes> games_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
