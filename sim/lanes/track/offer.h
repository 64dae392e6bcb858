// The offers of engine/core/offer.h.
#pragma once

#include "sim/lanes/track/luck.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// Past a lane's `size`, its cards are the deck's first.
struct LaneOffer {
  Ints size;
  Ints cards[kMaxOffer];
};

// The first `eligible` cards of a deck, less those struck out.
class LaneFreeCards {
 public:
  HWY_INLINE explicit LaneFreeCards(Ints eligible) : eligible_(eligible), free_(eligible) {}

  HWY_INLINE Ints size() const { return free_; }

  HWY_INLINE void strike(Ints card) {
    free_ = free_ - one_if(card < eligible_);
    for (int place = 0; place < struck_; ++place) {
      const Ints lower = min(card, sorted_[place]);
      card = max(card, sorted_[place]);
      sorted_[place] = lower;
    }
    sorted_[struck_++] = card;
  }

  HWY_INLINE Ints nth(Ints index) const {
    for (int place = 0; place < struck_; ++place) index = index + one_if(sorted_[place] <= index);
    return index;
  }

 private:
  Ints eligible_;
  Ints free_;
  int struck_ = 0;
  Ints sorted_[kMaxPlayers + 1 + kMaxOffer];
};

// A deck whose cards are held, and how many of them to draw.
struct Drawing {
  int deck = 0;
  Field held;
  int wanted = 1;
  int first_word = kCardWord;
};

HWY_INLINE void give_dealt_card(LaneOffer& offer, const TrackPlan& plan, const Picked& games, Ints eligible) {
  const Mask dealt = games.has(field::card_held_back) & (games.get(field::player) == 0) & (plan.deal.card < eligible);
  offer.size = when(dealt, 1, offer.size);
  offer.cards[0] = when(dealt, plan.deal.card, offer.cards[0]);
  games.where(dealt).set(field::card_held_back, 0);
}

// Draws from the first `eligible` cards that nobody holds.
inline HWY_NOINLINE HWY_FLATTEN void draw_cards(LaneOffer& offer, const TrackPlan& plan, const Philox& philox,
                                                Picked games, const Drawing& drawing, const Ints& eligible) {
  LaneFreeCards free(eligible);
  for (int place = 0; place < plan.players; ++place) free.strike(games.get(drawing.held.of(place)));
  const bool dealing = plan.deal.deck == drawing.deck;
  if (dealing) free.strike(when(games.has(field::card_held_back), plan.deal.card, kMaxDeck));

  MoveLuck luck(philox, games);
  offer.size = min(drawing.wanted, free.size());
  for (int drawn = 0; drawn < drawing.wanted; ++drawn) {
    if (drawn > 0) free.strike(offer.cards[drawn - 1]);
    const Ints index = below(luck.word(drawing.first_word + drawn * kOfferWordStride), free.size());
    offer.cards[drawn] = only(drawn < offer.size, free.nth(index));
  }
  if (dealing) give_dealt_card(offer, plan, games, eligible);
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
