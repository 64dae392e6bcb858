// The mover's luck, as Luck and Whim in engine/core/luck.h give it.
#pragma once

#include "sim/lanes/track_plan.h"
#include "sim/lanes/vector/batch.h"
#include "sim/lanes/vector/philox.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

template <class Access>
HWY_INLINE Blocks movers_block(const Philox& philox, const Games<Access>& games, Purpose purpose, Ints part) {
  return philox(games.get(field::game_low), games.get(field::game_high), games.get(field::spins),
                stream_of(purpose, games.get(field::seat), part));
}

template <class Access>
HWY_INLINE void begin_luck(const Philox& philox, const Games<Access>& games) {
  const Blocks block = movers_block(philox, games, Purpose::table, 0);
  HWY_UNROLL(4)
  for (int word = 0; word < kWordsPerBlock; ++word) games.set(field::luck(word), block.words[word]);
}

HWY_INLINE Ints whim_word(const Philox& philox, const Picked& games, Ints tag) {
  static_assert(kWordsPerBlock == 4);
  const Blocks block = movers_block(philox, games, Purpose::choice, tag >> 2);
  const Mask even = (tag & 1) == 0;
  return when((tag & 2) == 0, when(even, block.words[0], block.words[1]), when(even, block.words[2], block.words[3]));
}

// The words of a move, those past its first block included.
class MoveLuck {
 public:
  HWY_INLINE MoveLuck(const Philox& philox, const Picked& games) : philox_(philox), games_(games) {}

  HWY_INLINE Ints word(int index) {
    if (index < kWordsPerBlock) return games_.get(field::luck(index));
    if (far_part_ != index / kWordsPerBlock) {
      far_part_ = index / kWordsPerBlock;
      far_block_ = movers_block(philox_, games_, Purpose::table, far_part_);
    }
    return far_block_.words[index % kWordsPerBlock];
  }

 private:
  const Philox& philox_;
  Picked games_;
  int far_part_ = 0;
  Blocks far_block_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
