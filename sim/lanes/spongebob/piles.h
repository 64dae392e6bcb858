// The face-down decks of engine/core/deck.h. Their counts move on in vectors. The cards are swapped one game at a time,
// since swapping two bytes beats anything done in vectors, and costs the same in a deck of any size.
#pragma once

#include <numeric>

#include "sim/lanes/plans/spongebob_plan.h"
#include "sim/lanes/vector/clerk.h"
#include "sim/lanes/vector/philox.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::spongebob::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

class Piles {
 public:
  Piles(const LanePlan& plan, Batch& batch, const Clerk& clerk) : plan_(plan), batch_(batch), clerk_(clerk) {}

  // For the open rows, which hold `games` new games.
  void set_out(int games) {
    batch_.each_row([&](const Row& row) {
      for (int pile = 0; pile < lanes::kPilesPerGame; ++pile)
        row.set(field::counts(pile),
                plan_.piles[pile].values.size * (1 << field::kSizeShift | 1 << field::kUnseenShift));
    });
    std::array<std::uint8_t, LanePlan::kPileChunk> cards;
    std::uint8_t* const piles = batch_.game(0).piles;
    const std::ptrdiff_t stride = plan_.pile_stride;
    for (int first = 0; first < stride; first += LanePlan::kPileChunk) {
      std::iota(cards.begin(), cards.end(), first);
      for (int pile = 0; pile < games * lanes::kPilesPerGame; ++pile)
        std::memcpy(piles + pile * stride + first, cards.data(), cards.size());
    }
  }

  // Gives where there is a card. Its value is in field::card after `turn_up`.
  HWY_INLINE Mask draw(const Row& games, Ints pile) {
    const Ints counts =
        when(pile == kLifePile, games.get(field::counts(kLifePile)),
             when(pile == kExpensePile, games.get(field::counts(kExpensePile)), games.get(field::counts(kRafflePile))));
    const Ints top = extract(counts, 0, kByte);
    const Ints unseen = extract(counts, field::kUnseenShift, kByte);
    const Ints size = counts >> field::kSizeShift;
    const Row drawing = games.where(size > 0);
    const Ints next = counts + 1 - only(top + 1 == size, size) - only(unseen > 0, 1 << field::kUnseenShift);
    HWY_UNROLL(4)
    for (int each = 0; each < lanes::kPilesPerGame; ++each) drawing.where(pile == each).set(field::counts(each), next);
    const Ints depth = below(games.get(field::luck(kCardWord)), unseen);
    const Ints place = games.get(field::first_pile) + pile * plan_.pile_stride + top;
    draws_.push(place | depth << kDepthShift | pile << (kDepthShift + kByte), drawing.chosen());
    drawing.send_to(drawers_);
    return drawing.chosen();
  }

  void turn_up() {
    clerk_.follows_play() ? swap_cards<true>() : swap_cards<false>();
    draws_.clear();
    drawers_.clear();
  }

  HWY_NOINLINE HWY_FLATTEN void remove_last_drawn(int pile, Queue& games) const {
    for (const int number : games.games()) {
      const lanes::OneGame game = batch_.game(number);
      const int counts = game.get(field::counts(pile)) - (1 << field::kSizeShift);
      const int size = counts >> field::kSizeShift;
      const int top = counts & UINT8_MAX;
      const int place = top == 0 ? size : top - 1;
      std::uint8_t* const order = plan_.order_of(pile, game);
      std::memmove(order + place, order + place + 1, size - place);
      game.set(field::counts(pile), counts - top + (place == size ? 0 : place));
    }
    games.clear();
  }

 private:
  static constexpr int kByte = 8;
  static constexpr int kDepthShift = 21;
  static_assert(lanes::kRoomOfPile == 1 << kByte &&
                lanes::kRoomOfPile * lanes::kPilesPerGame * kGamesPerBatch <= 1 << kDepthShift);

  template <bool kTellsClerk>
  HWY_NOINLINE HWY_FLATTEN void swap_cards() {
    const std::int32_t* const values = plan_.card_values.data();
    std::uint8_t* const piles = batch_.game(0).piles;
    std::int32_t* const turned_up = batch_.column(field::card);
    const std::int32_t* drawer = drawers_.games().data();
    for (const std::uint32_t draw : draws_.games()) {
      const std::ptrdiff_t game = *drawer++;
      std::uint8_t* const top = piles + draw % (1U << kDepthShift);
      const std::size_t depth = static_cast<std::uint8_t>(draw >> kDepthShift);
      const std::size_t card = top[depth];
      top[depth] = *top;
      *top = static_cast<std::uint8_t>(card);
      turned_up[game] = values[(draw >> kDepthShift) - depth + card];
      if constexpr (kTellsClerk) {
        const auto pile = static_cast<int>(draw >> (kDepthShift + kByte));
        clerk_.draw(batch_.column(field::game)[game], kLifeDeck + pile, plan_.piles[pile].rows.values[card]);
      }
    }
  }

  const LanePlan& plan_;
  Batch& batch_;
  const Clerk& clerk_;
  Queue draws_;  // the place of the top card, how far below it the one drawn lies, and the pile
  Queue drawers_;
};

}  // namespace lifesim::spongebob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
