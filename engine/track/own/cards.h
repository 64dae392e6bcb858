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
// Keeps a copy of the row out of its pile, until the seat first draws from that deck.
void hold_back(const Rulebook& book, State& own, int seat, int deck, int row);
// Only as much as the edition uses.
void copy_cards(const Rulebook& book, const Cards& from, Cards& to);
// Empty when every card is in exactly one place. `held` gives a seat's count of a deck.
std::string_view broken_card_invariant(const Rulebook& book, const Cards& cards, bool in_effect,
                                       const std::function<double(int seat, const OwnDeck&)>& held);

inline bool is_in_use(int place) { return place == kInPlay || place >= kFirstOffer; }

inline int head_of(const Rulebook& book, int deck, int place) {
  const auto hands = static_cast<int>(book.decks.size()) * kMaxPlayers;
  return book.no_card() + (place < kMaxPlayers ? deck * kMaxPlayers + place : hands + place - kFirstOffer);
}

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
  const auto is_listed = [&](int at) {
    return at >= kFirstOffer || (at < kMaxPlayers && book.decks[deck].lists_hands);
  };
  Link& link = cards.links[card];
  if (is_listed(from)) {
    cards.links[link.previous].next = link.next;
    cards.links[link.next].previous = link.previous;
    link.arrival = ++cards.clock;
  }
  if (is_listed(place)) {
    link.next = static_cast<std::uint16_t>(head_of(book, deck, place));
    link.previous = std::exchange(cards.links[link.next].previous, card);
    cards.links[link.previous].next = static_cast<std::uint16_t>(card);
    link.arrival = ++cards.clock;
  }
  if (from >= kFirstOffer || place >= kFirstOffer)
    cards.was_discarded[card] = place >= kFirstOffer && from == kDiscarded;
  cards.discarded[deck] += (place == kDiscarded) - (from == kDiscarded);
  cards.places[card] = static_cast<std::uint8_t>(place);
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

inline int copies_held(const Rulebook& book, const Cards& cards, int seat, int deck, int row) {
  const int* const first = &book.decks[deck].first_copies[row];
  return static_cast<int>(std::count(&cards.places[first[0]], &cards.places[first[1]], seat));
}

}  // namespace lifesim::own
