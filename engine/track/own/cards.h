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
// Empty when every card is in exactly one place. `held` gives a seat's count of a deck.
std::string_view broken_card_invariant(const Rulebook& book, const Cards& cards, bool in_effect,
                                       const std::function<double(int seat, const OwnDeck&)>& held);

inline bool is_left(int place) { return place == kInPile || place == kDiscarded; }
inline bool is_in_use(int place) { return place == kInPlay || place >= kFirstOffer; }

// A walk goes through the cards that were in a list when it began, and still are. `last` is the one that it gave last,
// or the head, and `after` was its arrival. Gives the head when there are no more.
int next_card(const auto& cards, int head, int last, std::uint32_t after, std::uint32_t until) {
  int card = cards.links[last].next;
  if (cards.links[last].arrival != after) [[unlikely]] {
    for (card = cards.links[head].next; card != head && cards.links[card].arrival <= after;)
      card = cards.links[card].next;
  }
  return cards.links[card].arrival <= until ? card : head;
}

void begin_list(auto& cards, int head) {
  cards.links[head] = {0, static_cast<std::uint16_t>(head), static_cast<std::uint16_t>(head)};
}

inline bool is_listed(const DeckShape& deck, int place) {
  return place < kMaxPlayers ? deck.lists_hands : place >= kFirstOffer;
}

// A card changes its place in these two steps, which leave the holders' totals to the caller.
void lift_card(auto& cards, int card, const DeckShape& deck, int from) {
  if (from == kInPile) {
    std::uint16_t* const pile = &cards.piles[deck.first_card];
    const int last = --cards.counts.decks[deck.index].in_pile;
    *std::find(pile, pile + last, card) = pile[last];
  } else if (from == kDiscarded) {
    --cards.counts.decks[deck.index].discarded;
  } else if (is_listed(deck, from)) {
    Link& link = cards.links[card];
    cards.links[link.previous].next = link.next;
    cards.links[link.next].previous = link.previous;
    link.arrival = cards.counts.clock += 2;
  }
}

void lay_card(const Rulebook& book, auto& cards, int card, const DeckShape& deck, int from, int place) {
  cards.places[card] = static_cast<CardPlace>(place);
  if (place == kInPile) {
    cards.piles[deck.first_card + cards.counts.decks[deck.index].in_pile++] = static_cast<std::uint16_t>(card);
  } else if (place == kDiscarded) {
    ++cards.counts.decks[deck.index].discarded;
  } else if (is_listed(deck, place)) {
    const auto head = static_cast<std::uint16_t>(book.head_of(deck, place));
    const std::uint16_t last = std::exchange(cards.links[head].previous, card);
    cards.links[card] = {(cards.counts.clock += 2) - (from != kDiscarded), head, last};
    cards.links[last].next = static_cast<std::uint16_t>(card);
  }
}

// Keeps a card of a pile out of it, until the seat first draws from that deck.
void hold_back(const Rulebook& book, auto& cards, int seat, int card) {
  lift_card(cards, card, book.deck_of(card), kInPile);
  cards.places[card] = kHeldBack;
  cards.counts.dealt_card = card;
  cards.counts.dealt_seat = seat;
}

bool was_discarded(const auto& cards, int card_on_offer) { return cards.links[card_on_offer].arrival % 2 != 0; }

// Only as much as the edition uses between turns.
void copy_cards(const Rulebook& book, const auto& from, auto&& to) {
  to.counts = from.counts;
  std::copy_n(&from.places[0], book.cards.size(), &to.places[0]);
  std::copy_n(&from.piles[0], book.no_card(), &to.piles[0]);
  for (const OwnDeck& deck : book.decks) {
    if (!deck.lists_hands) continue;
    std::copy_n(&from.links[deck.first_card], deck.cards, &to.links[deck.first_card]);
    std::copy_n(&from.links[deck.first_head], kMaxPlayers, &to.links[deck.first_head]);
  }
}

// Where a card in use goes back to.
int home_of(const auto& cards, int card) {
  if (card == cards.counts.dealt_card && cards.counts.dealt_seat != kNobody) return kSetAside;
  return cards.places[card] >= kFirstOffer && was_discarded(cards, card) ? kDiscarded : kInPile;
}

std::span<const std::uint16_t> pile_of(const auto& cards, const DeckShape& deck) {
  return {&cards.piles[0] + deck.first_card, static_cast<std::size_t>(cards.counts.decks[deck.index].in_pile)};
}

int copies_held(const Rulebook& book, const auto& cards, int seat, int deck, int row) {
  const int* const first = &book.decks[deck].first_copies[row];
  return static_cast<int>(std::count(&cards.places[first[0]], &cards.places[first[1]], seat));
}

}  // namespace lifesim::own
