#include "engine/track/own/cards.h"

#include "engine/track/own/holdings.h"

namespace lifesim::own {

void stack_decks(const Rulebook& book, State& own) {
  for (int card = 0; card < book.no_card(); ++card) {
    own.cards.piles[card] = static_cast<std::uint16_t>(card);
    own.cards.places[card] = kInPile;
    ++own.cards.counts.decks[book.cards[card].deck].in_pile;
  }
  for (int head = book.no_card() + 1; head < book.first_head_of_offers; ++head) begin_list(own.cards, head);
}

void count_in_totals(const Rulebook& book, State& own, int card, int from, int to) {
  count_row(book, own.changing.data(), Area::card, card, from, -1, adding_to(own));
  count_row(book, own.changing.data(), Area::card, card, to, 1, adding_to(own));
}

void move_card(const Rulebook& book, State& own, int card, int place) {
  const int from = own.cards.places[card];
  count_in_totals(book, own, card, from, place);
  lift_card(own.cards, card, book.deck_of(card), from);
  lay_card(book, own.cards, card, book.deck_of(card), from, place);
}

int free_copy(const Rulebook& book, const State& own, int deck, int row) {
  for (const int card : pile_of(own.cards, book.decks[deck])) {
    if (book.cards[card].row == row) return card;
  }
  return -1;
}

std::string_view broken_card_invariant(const Rulebook& book, const Cards& cards, bool in_effect,
                                       const std::function<double(int, const OwnDeck&)>& held) {
  for (int index = 0; index < std::ssize(book.decks); ++index) {
    const OwnDeck& deck = book.decks[index];
    const auto places = std::span(cards.places).subspan(deck.first_card, deck.cards);
    const auto pile = pile_of(cards, deck);
    for (int card = deck.first_card; card < deck.first_card + deck.cards; ++card) {
      if (std::ranges::count(pile, card) != (cards.places[card] == kInPile)) return "a pile has lost or gained a card";
    }
    if (std::ranges::count(places, kInPile) != std::ssize(pile)) return "a pile holds another deck's card";
    if (std::ranges::count(places, kDiscarded) != cards.counts.decks[index].discarded)
      return "discards are not conserved";
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      if (static_cast<double>(std::ranges::count(places, seat)) != held(seat, deck))
        return "held cards are not conserved";
    }
    if (!in_effect && std::ranges::any_of(places, is_in_use)) return "a card outlasts its effect";
  }
  return "";
}

}  // namespace lifesim::own
