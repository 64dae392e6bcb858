// The offers of engine/track/offer.h.
#pragma once

#include "sim/lanes/track/luck.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// Past a lane's `size`, its cards are the deck's first.
struct LaneOffer {
  Ints size;
  Ints cards[kMaxOffer];
};

inline constexpr int kBeyondAnyDeck = 2 * kMaxDeck;

// Adds a card to the first `count` of `sorted`.
HWY_INLINE void insert_sorted(Ints* sorted, int count, Ints card) {
  HWY_UNROLL(8)
  for (int place = 0; place < count; ++place) {
    const Ints lower = min(card, sorted[place]);
    card = max(card, sorted[place]);
    sorted[place] = lower;
  }
  sorted[count] = card;
}

// The card with `index` free cards before it. The cards struck are sorted, and distinct unless beyond any deck.
HWY_INLINE Ints nth_free(const Ints* struck, int count, Ints index) {
  Ints card = index;
  Ints reach = index;
  HWY_UNROLL(8)
  for (int place = 0; place < count; ++place) {
    reach = reach + 1;
    card = card + one_if(struck[place] < reach);
  }
  return card;
}

// A deck whose cards are held, and how many of them to draw.
struct Drawing {
  int deck = 0;
  Field held;
  int cards = 0;  // in the deck
  int wanted = 1;
  int first_word = kCardWord;
  bool has_deals = false;
};

HWY_INLINE void give_dealt_card(LaneOffer& offer, const Picked& games, Ints eligible) {
  const Ints held_back = games.get(field::card_held_back);
  const Mask dealt = (held_back > 0) & (games.get(field::player) == 0) & (held_back <= eligible);
  offer.size = when(dealt, 1, offer.size);
  offer.cards[0] = when(dealt, held_back - 1, offer.cards[0]);
  games.where(dealt).set(field::card_held_back, 0);
}

// Sorts the cards that are held, or held back, into `struck`. Gives how many of the first `eligible` are left.
template <int kSeats>
HWY_INLINE Ints strike_held_cards(Ints* struck, const TrackPlan& plan, const Picked& games, const Drawing& drawing,
                                  Ints eligible) {
  Ints free = eligible;
  HWY_UNROLL(8)
  for (int place = 0; place <= kSeats; ++place) {
    Ints card = kBeyondAnyDeck;
    if (place < kSeats && place < plan.players) card = games.get(drawing.held.of(place));
    if (place == kSeats && drawing.has_deals)
      card = when(games.get(field::card_held_back) > 0, games.get(field::card_held_back) - 1, card);
    free = free - one_if(card < eligible);
    insert_sorted(struck, place, when(card < eligible, card, kBeyondAnyDeck));
  }
  return free;
}

// Draws from the first `eligible` cards that nobody holds.
template <int kSeats>
HWY_NOINLINE HWY_FLATTEN void draw_offer(LaneOffer& offer, const TrackPlan& plan, const Philox& philox,
                                         const Picked& games, const Drawing& drawing, const Ints& eligible) {
  Ints words[kMaxOffer];
  offer_words(words, plan, philox, games, drawing.first_word, drawing.wanted);
  Ints struck[kSeats + 1];
  const Ints free = strike_held_cards<kSeats>(struck, plan, games, drawing, eligible);

  Ints taken[kMaxOffer];  // as counted along the free cards
  offer.size = min(drawing.wanted, free);
  HWY_UNROLL(1)
  for (int drawn = 0; drawn < drawing.wanted; ++drawn) {
    const Ints index = nth_free(taken, drawn, below(words[drawn], free - drawn));
    offer.cards[drawn] = only(drawn < free, nth_free(struck, kSeats + 1, index));
    insert_sorted(taken, drawn, index);
  }
  if (drawing.has_deals) give_dealt_card(offer, games, eligible);
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
