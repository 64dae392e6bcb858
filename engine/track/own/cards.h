// The cards of own decks, as they pass between piles, offers and hands.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>

#include "engine/track/own/rulebook.h"

namespace lifesim::own {

void stack_decks(const Rulebook& book, State& own);
// Keeps the piles and each holder's totals in step.
void move_card(const Rulebook& book, State& own, int card, int place);
void count_in_totals(const Rulebook& book, State& own, int card, int from, int to);
// The first copy of a row that nobody holds, or -1.
int free_copy(const Rulebook& book, const State& own, int deck, int row);
// Keeps a copy of the row out of its pile, until the seat first draws from that deck.
void hold_back(const Rulebook& book, State& own, int seat, int deck, int row);
// Only as much as the edition uses.
void copy_cards(const Rulebook& book, const Cards& from, Cards& to);
// Empty when every card is in exactly one place. `held` gives a seat's count of a deck.
std::string_view broken_card_invariant(const Rulebook& book, const Cards& cards, bool in_effect,
                                       const std::function<double(int seat, const OwnDeck&)>& held);

inline bool is_in_use(int place) { return place == kInPlay || place >= kFirstOffer; }

// Goes through those of a run of cards that are at a place. It compares eight at once, as the bytes of a word.
template <class Visit>
void each_card_at(const Cards& cards, int first, int count, int place, Visit visit) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
  constexpr std::uint64_t kLowBits = 0x7F * kEachByte;
  constexpr std::uint64_t kJoinsTopBits = 0x0002'0408'1020'4081;
  for (; count > 0; first += 64, count -= 64) {
    std::uint64_t found = 0;
    for (int done = 0; done < std::min(count, 64); done += 8) {
      std::uint64_t differences = 0;
      std::memcpy(&differences, &cards.places[first + done], sizeof(differences));
      differences ^= place * kEachByte;
      found |= ~(((differences & kLowBits) + kLowBits) | differences | kLowBits) * kJoinsTopBits >> 56 << done;
    }
    for (found &= ~0ULL >> std::max(64 - count, 0); found != 0; found &= found - 1) visit(first + std::countr_zero(found));
  }
}

// The card at `place` that came first after the time `after`, and no later than `until`, or -1.
inline int next_card(const OwnDeck& deck, const Cards& cards, int place, std::uint32_t after, std::uint32_t until) {
  int found = -1;
  each_card_at(cards, deck.first_card, deck.cards, place, [&](int card) {
    const bool is_earlier = (cards.arrivals[card] > after) & (cards.arrivals[card] <= until);
    found = is_earlier ? card : found;
    until = is_earlier ? cards.arrivals[card] : until;
  });
  return found;
}

// Leaves the holders' totals to the caller.
inline void place_card(const Rulebook& book, Cards& cards, int card, int place) {
  const int deck = book.cards[card].deck;
  const int from = cards.places[card];
  std::uint16_t* pile = &cards.piles[book.decks[deck].first_card];
  if (from == kInPile) {
    const int last = --cards.in_pile[deck];
    if (pile[last] != card) *std::find(pile, pile + last, card) = pile[last];
  }
  if (place == kInPile) pile[cards.in_pile[deck]++] = static_cast<std::uint16_t>(card);
  cards.was_discarded[card] = place >= kFirstOffer && from == kDiscarded;
  cards.discarded[deck] += (place == kDiscarded) - (from == kDiscarded);
  cards.places[card] = static_cast<std::uint8_t>(place);
  cards.arrivals[card] = ++cards.clock;
}

// Where a card on offer goes back to.
inline int home_of(const Cards& cards, int card) { return cards.was_discarded[card] ? kDiscarded : kInPile; }

// Brings the card at that index of a pile to its end, from where it is quickest to move, and gives it.
inline int cut_to(const Rulebook& book, Cards& cards, int deck, int index) {
  std::uint16_t* pile = &cards.piles[book.decks[deck].first_card];
  std::swap(pile[index], pile[cards.in_pile[deck] - 1]);
  return pile[cards.in_pile[deck] - 1];
}

inline std::span<const std::uint16_t> pile_of(const Rulebook& book, const Cards& cards, int deck) {
  return {cards.piles.data() + book.decks[deck].first_card, static_cast<std::size_t>(cards.in_pile[deck])};
}

int copies_held(const Rulebook& book, const Cards& cards, int seat, int deck, int row);

}  // namespace lifesim::own
