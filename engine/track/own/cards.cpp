#include "engine/track/own/cards.h"

#include <algorithm>

namespace lifesim::own {
namespace {

bool is_in_use(int place) { return place == kInPlay || place >= kFirstOffer; }

void count_in_totals(const Rulebook& book, State& own, int card, int seat, double sign) {
  const OwnDeck& deck = book.decks[book.cards[card].deck];
  own.counters[seat][deck.held_counter] += sign;
  for (const OwnDeck::Total& total : deck.totals)
    own.counters[seat][total.counter] += sign * book.card_cells(card)[total.column];
}

}  // namespace

void stack_decks(const Rulebook& book, State& own) {
  for (int card = 0; card < book.no_card(); ++card) {
    own.cards.piles[card] = static_cast<std::uint16_t>(card);
    own.cards.places[card] = kInPile;
    ++own.cards.in_pile[book.cards[card].deck];
  }
}

void move_card(const Rulebook& book, State& own, int card, int place) {
  Cards& cards = own.cards;
  const int deck = book.cards[card].deck;
  const int from = cards.places[card];
  std::uint16_t* pile = &cards.piles[book.decks[deck].first_card];
  if (from == kInPile) {
    const int last = --cards.in_pile[deck];
    if (pile[last] != card) *std::find(pile, pile + last, card) = pile[last];
  } else if (from < kMaxPlayers) {
    count_in_totals(book, own, card, from, -1);
  }
  if (place == kInPile) {
    pile[cards.in_pile[deck]++] = static_cast<std::uint16_t>(card);
  } else if (place < kMaxPlayers) {
    count_in_totals(book, own, card, place, 1);
  }
  cards.was_discarded[card] = place >= kFirstOffer && from == kDiscarded;
  cards.discarded[deck] += (place == kDiscarded) - (from == kDiscarded);
  cards.places[card] = static_cast<std::uint8_t>(place);
  cards.arrivals[card] = ++cards.clock;
}

void shuffle_discards_in(const Rulebook& book, State& own, int deck) {
  for (int card = book.decks[deck].first_card; own.cards.discarded[deck] > 0; ++card) {
    if (own.cards.places[card] == kDiscarded) move_card(book, own, card, kInPile);
  }
}

void put_back_cards_in_use(const Rulebook& book, State& own) {
  for (int card = 0; card < book.no_card(); ++card) {
    if (is_in_use(own.cards.places[card])) move_card(book, own, card, home_of(own.cards, card));
  }
  own.cards.offers = 0;
}

int free_copy(const Rulebook& book, const State& own, int deck, int row) {
  for (const int card : pile_of(book, own.cards, deck)) {
    if (book.cards[card].row == row) return card;
  }
  return -1;
}

int copies_held(const Rulebook& book, const Cards& cards, int seat, int deck, int row) {
  const OwnDeck& of = book.decks[deck];
  int copies = 0;
  for (int card = of.first_card; card < of.first_card + of.cards; ++card)
    copies += book.cards[card].row == row && cards.places[card] == seat;
  return copies;
}

void hold_back(const Rulebook& book, State& own, int seat, int deck, int row) {
  const int card = free_copy(book, own, deck, row);
  if (card < 0) return;
  move_card(book, own, card, kHeldBack);
  own.cards.dealt_card = card;
  own.cards.dealt_seat = seat;
}

int next_card(const Rulebook& book, const Cards& cards, int deck, int place, double after, double until) {
  const auto earliest = static_cast<std::uint32_t>(after);
  auto latest = static_cast<std::uint32_t>(until);
  int found = -1;
  const int first = book.decks[deck].first_card;
  for (int card = first; card < first + book.decks[deck].cards; ++card) {
    const bool is_earlier =
        (cards.places[card] == place) & (cards.arrivals[card] > earliest) & (cards.arrivals[card] <= latest);
    found = is_earlier ? card : found;
    latest = is_earlier ? cards.arrivals[card] : latest;
  }
  return found;
}

std::string_view broken_card_invariant(const Rulebook& book, const State& own) {
  for (int index = 0; index < std::ssize(book.decks); ++index) {
    const OwnDeck& deck = book.decks[index];
    const auto places = std::span(own.cards.places).subspan(deck.first_card, deck.cards);
    const auto pile = pile_of(book, own.cards, index);
    for (int card = deck.first_card; card < deck.first_card + deck.cards; ++card) {
      if (std::ranges::count(pile, card) != (own.cards.places[card] == kInPile))
        return "a pile has lost or gained a card";
    }
    if (std::ranges::count(places, kInPile) != std::ssize(pile)) return "a pile holds another deck's card";
    if (std::ranges::count(places, kDiscarded) != own.cards.discarded[index]) return "discards are not conserved";
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      const auto held = static_cast<double>(std::ranges::count(places, seat));
      if (held != own.counters[seat][deck.held_counter]) return "held cards are not conserved";
    }
    if (own.frames.empty() && std::ranges::any_of(places, is_in_use)) return "a card outlasts its effect";
  }
  return "";
}

}  // namespace lifesim::own
