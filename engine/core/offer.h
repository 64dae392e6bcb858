// Offers from the decks whose cards are held. Such a deck needs no state: it is every card that nobody holds.
#pragma once

#include <algorithm>
#include <array>

#include "engine/core/luck.h"

namespace lifesim {

struct Offer {
  int size = 0;
  std::array<int, kMaxOffer> cards{};
};

// The first `eligible` cards of a deck, less those struck out.
class FreeCards {
 public:
  explicit FreeCards(int eligible) : eligible_(eligible), free_(eligible) {}

  int size() const { return free_; }

  void strike(int card) {
    free_ -= card < eligible_;
    for (int place = 0; place < struck_; ++place) {
      const int lower = std::min(card, sorted_[place]);
      card = std::max(card, sorted_[place]);
      sorted_[place] = lower;
    }
    sorted_[struck_++] = card;
  }

  int nth(int index) const {
    for (int place = 0; place < struck_; ++place) index += sorted_[place] <= index;
    return index;
  }

 private:
  int eligible_;
  int free_;
  int struck_ = 0;
  std::array<int, kMaxPlayers + 1 + kMaxOffer> sorted_;  // held, dealt and offered cards
};

template <class Luck>
void draw_offer(Offer& offer, FreeCards& free, int wanted, Luck& luck, int first_word) {
  offer.size = std::min(wanted, free.size());
  for (int drawn = 0; drawn < offer.size; ++drawn) {
    if (drawn > 0) free.strike(offer.cards[drawn - 1]);
    offer.cards[drawn] = free.nth(luck.pick(first_word + drawn * kOfferWordStride, free.size()));
  }
}

}  // namespace lifesim
