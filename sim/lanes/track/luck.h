// The mover's luck, as Luck and Whim in engine/core/luck.h give it.
#pragma once

#include "sim/lanes/plans/track_plan.h"
#include "sim/lanes/vector/batch.h"
#include "sim/lanes/vector/philox.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

template <class Access>
HWY_INLINE Philox::Asked movers_block(const TrackPlan& plan, const Games<Access>& games, Ints part) {
  Ints seat = games.get(field::seat);
  Ints move = games.get(field::spins);
  if (std::is_same_v<Access, Scattered> && plan.own.has_side_luck) {
    const Ints side_move = games.get(field::side_move);
    seat = seat + only(side_move > 0, side_seat(0));
    move = when(side_move > 0, side_move, move);
  }
  return {games.get(field::game), move, stream_of(Purpose::table, seat, part)};
}

template <int kWords = kWordsPerBlock, class... Access>
HWY_INLINE void begin_luck(const TrackPlan& plan, const Philox& philox, const Games<Access>&... games) {
  const auto blocks = philox(std::array{movers_block(plan, games, 0)...});
  HWY_UNROLL(4)
  for (int word = 0; word < kWords; ++word) {
    std::size_t at = 0;
    (games.set(field::luck(word), blocks[at++].words[word]), ...);
  }
}

// The tag of the question goes in, and its word comes out.
inline HWY_NOINLINE HWY_FLATTEN void whim_word(const Philox& philox, const Picked& games, Ints& word) {
  word = philox(games.get(field::game), games.get(field::spins),
                stream_of(Purpose::choice, games.get(field::seat), word >> 2))
             .word(word);
}

// The words from which an offer's cards are drawn. All but the first lie past the move's first block.
HWY_INLINE void offer_words(Ints* words, const TrackPlan& plan, const Philox& philox, const Picked& games,
                            int first_word, int cards) {
  static_assert(kCardWord == 2 && kSecondCardWord == 3 && kOfferWordStride == 2);
  const bool odd = first_word == kSecondCardWord;
  for (int card = 1; card < cards; card += 2) {
    const Blocks block = philox(std::array{movers_block(plan, games, (card + 1) / 2)}).front();
    words[card] = odd ? block.words[1] : block.words[0];
    if (card + 1 < cards) words[card + 1] = odd ? block.words[3] : block.words[2];
  }
  words[0] = games.get(field::luck(first_word));
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
