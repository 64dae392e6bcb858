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
  explicit Philox(GameId first) : first_game_low_(word(first.game)), game_high_(word(first.game >> 32)) {
    for (std::uint32_t round = 0; round < kPhiloxRounds; ++round) {
      keys_[round][0] = word(first.seed + std::uint64_t{round} * PHILOX_W32_0);
      keys_[round][1] = word((first.seed >> 32) + std::uint64_t{round} * PHILOX_W32_1);
    }
  }

  struct Asked {
    Ints game_in_batch, move, stream;
  };

  HWY_INLINE Blocks operator()(Ints game_in_batch, Ints move, Ints stream) const {
    return (*this)(std::array{Asked{game_in_batch, move, stream}}).front();
  }

  // Each round waits for the last, so two vectors at once take less than twice as long as one.
  template <std::size_t kVectors>
  HWY_INLINE std::array<Blocks, kVectors> operator()(const std::array<Asked, kVectors>& asked) const {
    std::array<Blocks, kVectors> blocks;
    HWY_UNROLL(2)
    for (std::size_t at = 0; at < kVectors; ++at)
      blocks[at] = {{first_game_low_ + asked[at].game_in_batch, game_high_, asked[at].move, asked[at].stream}};
    HWY_UNROLL(8)
    for (const auto& key : keys_) {
      HWY_UNROLL(2)
      for (Blocks& block : blocks) {
        const auto& [a, b, c, d] = block.words;
        block = {{multiply_high(c, word(PHILOX_M4x32_1)) ^ (b ^ key[0]), c * word(PHILOX_M4x32_1),
                  multiply_high(a, word(PHILOX_M4x32_0)) ^ (d ^ key[1]), a * word(PHILOX_M4x32_0)}};
      }
    }
    return blocks;
  }

 private:
  static HWY_INLINE Ints word(std::uint64_t bits) { return static_cast<std::int32_t>(bits); }

  Ints first_game_low_;
  Ints game_high_;
  Ints keys_[kPhiloxRounds][2];
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
