// The mover's luck, as Luck and Whim in engine/core/luck.h give it.
#pragma once

#include "sim/lanes/track_plan.h"
#include "sim/lanes/vector/batch.h"
#include "sim/lanes/vector/philox.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

template <class Access>
HWY_INLINE Blocks movers_block(const Philox& philox, const Games<Access>& games, Purpose purpose, Ints part) {
  return philox(games.get(field::game), games.get(field::spins), stream_of(purpose, games.get(field::seat), part));
}

template <class Access>
HWY_INLINE void begin_luck(const Philox& philox, const Games<Access>& games) {
  const Blocks block = movers_block(philox, games, Purpose::table, 0);
  HWY_UNROLL(4)
  for (int word = 0; word < kWordsPerBlock; ++word) games.set(field::luck(word), block.words[word]);
}

HWY_INLINE Ints whim_word(const Philox& philox, const Picked& games, Ints tag) {
  return movers_block(philox, games, Purpose::choice, tag >> 2).word(tag);
}

// The words from which an offer's cards are drawn. All but the first lie past the move's first block.
HWY_INLINE void offer_words(Ints* words, const Philox& philox, const Picked& games, int first_word, int cards) {
  static_assert(kCardWord == 2 && kSecondCardWord == 3 && kOfferWordStride == 2);
  const bool odd = first_word == kSecondCardWord;
  for (int card = 1; card < cards; card += 2) {
    const Blocks block = movers_block(philox, games, Purpose::table, (card + 1) / 2);
    words[card] = odd ? block.words[1] : block.words[0];
    if (card + 1 < cards) words[card + 1] = odd ? block.words[3] : block.words[2];
  }
  words[0] = games.get(field::luck(first_word));
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
