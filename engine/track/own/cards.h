// The cards of own decks, as they pass between piles, offers and hands.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/track/own/rulebook.h"

namespace lifesim::own {

void stack_decks(const Rulebook& book, State& own);
// Keeps the piles and each holder's totals in step.
void move_card(const Rulebook& book, State& own, int card, int place);
void count_in_totals(const Rulebook& book, State& own, int card, int from, int to);
// The first copy of a row that nobody holds, or -1.
int free_copy(const Rulebook& book, const State& own, int deck, int row);
// Only as much as the edition uses between turns.
void copy_cards(const Rulebook& book, const Cards& from, Cards& to);
// Empty when every card is in exactly one place. `held` gives a seat's count of a deck.
std::string_view broken_card_invariant(const Rulebook& book, const Cards& cards, bool in_effect,
                                       const std::function<double(int seat, const OwnDeck&)>& held);

inline bool is_in_use(int place) { return place == kInPlay || place >= kFirstOffer; }

// A walk goes through the cards that were in a list when it began, and still are. `last` is the one that it gave last,
// or the head, and `after` was its arrival. Gives the head when there are no more.
inline int next_card(const Cards& cards, int head, int last, std::uint32_t after, std::uint32_t until) {
  int card = cards.links[last].next;
  if (cards.links[last].arrival != after) [[unlikely]] {
    for (card = cards.links[head].next; card != head && cards.links[card].arrival <= after;)
      card = cards.links[card].next;
  }
  return cards.links[card].arrival <= until ? card : head;
}

inline void begin_list(Cards& cards, int head) {
  cards.links[head] = {0, static_cast<std::uint16_t>(head), static_cast<std::uint16_t>(head)};
}

inline bool is_listed(const OwnDeck& deck, int place) {
  return place < kMaxPlayers ? deck.lists_hands : place >= kFirstOffer;
}

// A card changes its place in these two steps, which leave the holders' totals to the caller.
inline void lift_card(const Rulebook& book, Cards& cards, int card, int deck, int from) {
  if (from == kInPile) {
    std::uint16_t* const pile = &cards.piles[book.decks[deck].first_card];
    const int last = --cards.in_pile[deck];
    *std::find(pile, pile + last, card) = pile[last];
  } else if (from == kDiscarded) {
    --cards.discarded[deck];
  } else if (is_listed(book.decks[deck], from)) {
    Link& link = cards.links[card];
    cards.links[link.previous].next = link.next;
    cards.links[link.next].previous = link.previous;
    link.arrival = ++cards.clock;
  }
}

inline void lay_card(const Rulebook& book, Cards& cards, int card, int deck, int from, int place) {
  cards.places[card] = static_cast<CardPlace>(place);
  if (place == kInPile) {
    cards.piles[book.decks[deck].first_card + cards.in_pile[deck]++] = static_cast<std::uint16_t>(card);
  } else if (place == kDiscarded) {
    ++cards.discarded[deck];
  } else if (is_listed(book.decks[deck], place)) {
    const auto head = static_cast<std::uint16_t>(head_of(deck, place));
    const std::uint16_t last = std::exchange(cards.links[head].previous, card);
    cards.links[card] = {++cards.clock, head, last};
    cards.links[last].next = static_cast<std::uint16_t>(card);
    if (place >= kFirstOffer) cards.was_discarded[card] = from == kDiscarded;
  }
}

// Keeps a card of a pile out of it, until the seat first draws from that deck.
inline void hold_back(const Rulebook& book, Cards& cards, int seat, int card) {
  lift_card(book, cards, card, book.cards[card].deck, kInPile);
  cards.places[card] = kHeldBack;
  cards.dealt_card = card;
  cards.dealt_seat = seat;
}

// Where a card in use goes back to.
inline int home_of(const Cards& cards, int card) {
  if (card == cards.dealt_card && cards.dealt_seat != kNobody) return kSetAside;
  return cards.places[card] >= kFirstOffer && cards.was_discarded[card] ? kDiscarded : kInPile;
}

inline std::span<const std::uint16_t> pile_of(const Rulebook& book, const Cards& cards, int deck) {
  return {cards.piles.data() + book.decks[deck].first_card, static_cast<std::size_t>(cards.in_pile[deck])};
}

inline int copies_held(const Rulebook& book, const Cards& cards, int seat, int deck, int row) {
  const int* const first = &book.decks[deck].first_copies[row];
  return static_cast<int>(std::count(&cards.places[first[0]], &cards.places[first[1]], seat));
}

}  // namespace lifesim::own
