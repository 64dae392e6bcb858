// Offers from the decks whose cards are held. Such a deck needs no state: it is every card that nobody holds.
#pragma once

#include <algorithm>
#include <array>

#include "engine/core/bits.h"
#include "engine/core/luck.h"

namespace lifesim {

struct Offer {
  int size = 0;
  std::array<int, kMaxOffer> cards{};
};

// The first `eligible` cards of a deck, without those struck out.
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

  int take(int index) {
    for (int place = 0; place < struck_; ++place) index += sorted_[place] <= index;
    strike(index);
    return index;
  }

 private:
  int eligible_;
  int free_;
  int struck_ = 0;
  std::array<int, kMaxPlayers + 1 + kMaxOffer> sorted_;  // held, dealt and offered cards
};

// The same for a deck of ordinary size, without a branch.
class FewFreeCards {
 public:
  static constexpr int kMost = 16;

  explicit FewFreeCards(int eligible) : free_((1U << eligible) - 1) {}

  int size() const { return count_bits(free_); }

  void strike(int card) { free_ &= ~(1U << std::min(card, +kMost)); }

  int take(int index) {
    const int card = nth_bit(free_, index);
    free_ ^= 1U << card;
    return card;
  }

 private:
  unsigned free_;
};

template <class Cards, class Luck>
void draw_offer(Offer& offer, Cards& free, int wanted, Luck& luck, int first_word) {
  const int cards = free.size();
  offer.size = std::min(wanted, cards);
  for (int drawn = 0; drawn < offer.size; ++drawn) {
    offer.cards[drawn] = free.take(luck.pick(first_word + drawn * kOfferWordStride, cards - drawn));
  }
}

}  // namespace lifesim
