// The random blocks of engine/core/luck.h, one for each lane.
#pragma once

#include <array>

#include "engine/core/luck.h"
#include "sim/lanes/vector/simd.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

struct Blocks {
  Ints words[kWordsPerBlock];

  // The word that the low two bits of `index` name.
  HWY_INLINE Ints word(Ints index) const {
    static_assert(kWordsPerBlock == 4);
    const Mask even = (index & 1) == 0;
    return when((index & 2) == 0, when(even, words[0], words[1]), when(even, words[2], words[3]));
  }
};

HWY_INLINE Ints below(Ints word, Ints count) { return multiply_high(word, count); }

HWY_INLINE Ints stream_of(Purpose purpose, Ints seat, Ints part) {
  return seat | static_cast<int>(purpose) << kPurposeShift | part << kPartShift;
}

// The low 32 bits of the game numbers must not wrap within the batch.
class Philox {
 public:
  explicit Philox(GameId first)
      : first_game_low_(static_cast<std::int32_t>(first.game)), game_high_(everywhere(first.game >> 32)) {
    for (std::uint32_t round = 0; round < kPhiloxRounds; ++round) {
      keys_[round][0] = everywhere(static_cast<std::uint32_t>(first.seed) + round * PHILOX_W32_0);
      keys_[round][1] = everywhere(static_cast<std::uint32_t>(first.seed >> 32) + round * PHILOX_W32_1);
    }
  }

  struct Asked {
    Ints game_in_batch, move, stream;
  };

  HWY_INLINE Blocks operator()(Ints game_in_batch, Ints move, Ints stream) const {
    return (*this)(std::array{Asked{game_in_batch, move, stream}}).front();
  }

  // The even and the odd lanes go through the rounds apart, which saves packing the products in each round. Each round
  // waits for the last, so two vectors at once take little longer than one.
  template <std::size_t kVectors>
  HWY_INLINE std::array<Blocks, kVectors> operator()(const std::array<Asked, kVectors>& asked) const {
    Counter even[kVectors];
    Counter odd[kVectors];
    HWY_UNROLL(2)
    for (std::size_t at = 0; at < kVectors; ++at) {
      const Ints game_low = first_game_low_ + asked[at].game_in_batch;
      even[at] = {even_lanes(game_low), game_high_, even_lanes(asked[at].move), even_lanes(asked[at].stream)};
      odd[at] = {odd_lanes(game_low), game_high_, odd_lanes(asked[at].move), odd_lanes(asked[at].stream)};
    }
    HWY_UNROLL(8)
    for (const auto& key : keys_) {
      HWY_UNROLL(2)
      for (std::size_t at = 0; at < kVectors; ++at) {
        even[at] = mix(even[at], key[0], key[1]);
        odd[at] = mix(odd[at], key[0], key[1]);
      }
    }
    std::array<Blocks, kVectors> blocks;
    HWY_UNROLL(2)
    for (std::size_t at = 0; at < kVectors; ++at) {
      blocks[at] = {{join_low_ends(even[at].a, odd[at].a), join_low_ends(even[at].b, odd[at].b),
                     join_low_ends(even[at].c, odd[at].c), join_low_ends(even[at].d, odd[at].d)}};
    }
    return blocks;
  }

 private:
  struct Counter {
    Wide a, b, c, d;
  };

  static HWY_INLINE Wide everywhere(std::uint32_t word) { return hn::Set(WideTag(), word); }

  static HWY_INLINE Counter mix(Counter counter, Wide first_key, Wide second_key) {
    const Wide first = multiply_low_ends(counter.a, everywhere(PHILOX_M4x32_0));
    const Wide second = multiply_low_ends(counter.c, everywhere(PHILOX_M4x32_1));
    return {hn::Xor3(high_ends(second), counter.b, first_key), second,
            hn::Xor3(high_ends(first), counter.d, second_key), first};
  }

  Ints first_game_low_;
  Wide game_high_;
  Wide keys_[kPhiloxRounds][2];
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
