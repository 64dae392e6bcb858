// The cards of own decks, as they pass between piles, offers and hands.
#pragma once

#include "engine/track/own/rulebook.h"

namespace lifesim::own {

void stack_decks(const Rulebook& book, State& own);
// Keeps the piles and each holder's totals in step.
void move_card(const Rulebook& book, State& own, int card, int place);
void shuffle_discards_in(const Rulebook& book, State& own, int deck);
// For when the game ends inside an effect.
void put_back_cards_in_use(const Rulebook& book, State& own);
// The first copy of a row that nobody holds, or -1.
int free_copy(const Rulebook& book, const State& own, int deck, int row);
// Keeps a copy of the row out of its pile, until the seat first draws from that deck.
void hold_back(const Rulebook& book, State& own, int seat, int deck, int row);
// The card at `place` that came first after the time `after`, and no later than `until`, or -1.
int next_card(const Rulebook& book, const Cards& cards, int deck, int place, double after, double until);
// Empty when every card is in exactly one place.
std::string_view broken_card_invariant(const Rulebook& book, const State& own);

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
