// What effects do with the cards of own decks. Both engines deal one game at a time, with this.
#pragma once

#include <utility>

#include "engine/track/own/cards.h"

namespace lifesim::own {

// `Table` is the rest of the game. It supplies:
//   actor()                  the seat that draws
//   pick(pile)               the index of the card that luck turns up
//   moved(card, from, to)    for a card that changes its place
//   tell(kind, seat, card)   for those that players see
template <class AnyCards, class Table>
class Dealer {
 public:
  Dealer(const Rulebook& book, AnyCards cards, Table table) : book_(book), cards_(cards), table_(table) {}

  void move(int card, int place) {
    if (card == book_.no_card()) return;
    const int from = cards_.places[card];
    if (from == place) return;
    put(card, book_.deck_of(card), from, place);
    if (from < kMaxPlayers) table_.tell(EventKind::release, from, card);
    if (place < kMaxPlayers) table_.tell(EventKind::hold, place, card);
  }

  // The blank card when there is none.
  int draw(const DeckShape& deck, int place) {
    if (is_dealt(deck)) [[unlikely]] {
      cards_.counts.dealt_seat = kNobody;
      table_.tell(EventKind::draw, table_.actor(), cards_.counts.dealt_card);
      move(cards_.counts.dealt_card, place);
      return cards_.counts.dealt_card;
    }
    if (cards_.counts.decks[deck.index].in_pile == 0) [[unlikely]] {
      if (cards_.counts.decks[deck.index].discarded == 0) return book_.no_card();
      shuffle_discards_in(deck);
    }
    std::uint16_t* const pile = &cards_.piles[deck.first_card];
    const int index = table_.pick(pile_of(cards_, deck));
    const int card = pile[index];
    table_.tell(EventKind::draw, table_.actor(), card);
    pile[index] = pile[--cards_.counts.decks[deck.index].in_pile];
    lay(card, deck, kInPile, place);
    if (place < kMaxPlayers) table_.tell(EventKind::hold, place, card);
    return card;
  }

  int latest_offer() const { return kFirstOffer + cards_.counts.offers - 1; }
  int head_of_offer() const { return book_.head_of({}, latest_offer()); }

  // A card that was held back for the player is the first to be drawn, and the only one to choose from.
  void offer(Code code, const DeckShape& deck, int wanted, bool is_choice) {
    const bool tries_dealt = code == Code::offer_for_sifting && wanted == 0;
    if (tries_dealt) end_setting_aside();
    ++cards_.counts.offers;
    begin_list(cards_, head_of_offer());
    const int place = latest_offer();
    const bool stands_alone = is_dealt(deck) && is_choice;
    if (code == Code::offer_for_sifting || (code == Code::offer_all && !stands_alone)) {
      if (is_dealt(deck) && code == Code::offer_for_sifting) move(cards_.counts.dealt_card, place);
      if (tries_dealt) return;
      return offer_all(deck);
    }
    if (stands_alone) wanted = std::min(wanted, 1);
    while (wanted > 0 && draw(deck, place) != book_.no_card()) --wanted;
  }

  // A card held back for the player waits for their next draw if it was sifted out.
  void draw_from_offer(const DeckShape& deck, int wanted, bool is_choice) {
    const int place = latest_offer();
    const int dealt = is_dealt(deck) ? cards_.counts.dealt_card : -1;
    // Those of the pile fill it from the front, and the discards from the back.
    std::array<std::uint16_t, kMaxDeck> sifted;
    std::size_t left = 0;
    std::size_t discards = 0;
    for (int card = cards_.links[head_of_offer()].next; card != head_of_offer(); card = cards_.links[card].next) {
      if (card != dealt) sifted[was_discarded(cards_, card) ? kMaxDeck - ++discards : left++] = card;
    }
    const bool offers_dealt = dealt >= 0 && cards_.places[dealt] == place && wanted > 0;
    withdraw(-1);
    if (dealt >= 0) move(dealt, kHeldBack);
    if (offers_dealt) {
      draw(deck, place);
      wanted = is_choice ? 0 : wanted - 1;
    }
    for (; wanted > 0 && left + discards > 0; --wanted) {
      if (left == 0) {
        shuffle_discards_in(deck);
        for (; discards > 0; --discards) sifted[left++] = sifted[kMaxDeck - discards];
      }
      std::uint16_t& card = sifted[table_.pick(std::span<const std::uint16_t>(sifted.data(), left))];
      table_.tell(EventKind::draw, table_.actor(), card);
      move(std::exchange(card, sifted[--left]), place);
    }
  }

  // Puts the cards of the latest offer back where they came from, in the deck's order. A call on std::sort would
  // slow the lanes' loop round this.
  void withdraw(int kept_card) {
    std::array<std::uint16_t, kMaxDeck> offered;
    std::size_t count = 0;
    const int head = head_of_offer();
    for (int card = cards_.links[head].next; card != head; card = cards_.links[card].next) {
      offered[count] = card;
      count += card != kept_card;
    }
    for (std::size_t sorted = 1; sorted < count; ++sorted) {
      for (std::size_t index = sorted; index > 0 && offered[index - 1] > offered[index]; --index)
        std::swap(offered[index - 1], offered[index]);
    }
    for (const int card : std::span(offered).first(count))
      put(card, book_.deck_of(card), kFirstOffer, home_of(cards_, card));
  }

  void end_offer() {
    end_setting_aside();
    withdraw(-1);
    --cards_.counts.offers;
  }

  void end_play(int card) {
    if (cards_.places[card] == kInPlay) put(card, book_.deck_of(card), kInPlay, kDiscarded);
  }

  // For when the game ends inside an effect.
  void put_back_cards_in_use() {
    for (int card = 0; card < book_.no_card(); ++card) {
      if (is_in_use(cards_.places[card])) put(card, book_.deck_of(card), cards_.places[card], home_of(cards_, card));
    }
    cards_.counts.offers = 0;
  }

 private:
  bool is_dealt(const DeckShape& deck) const {
    return cards_.counts.dealt_seat == table_.actor() && book_.cards[cards_.counts.dealt_card].deck == deck.index &&
           cards_.places[cards_.counts.dealt_card] != kSetAside;
  }

  void end_setting_aside() {
    if (cards_.counts.dealt_seat != kNobody && cards_.places[cards_.counts.dealt_card] == kSetAside)
      cards_.places[cards_.counts.dealt_card] = kHeldBack;
  }

  // They are picked out first, with no branch to mispredict.
  void offer_all(const DeckShape& deck) {
    std::uint16_t* const free = &cards_.piles[deck.first_card];
    const int count = std::exchange(cards_.counts.decks[deck.index], {}).left();
    for (int card = deck.first_card, found = 0; found < count; ++card) {
      free[found] = static_cast<std::uint16_t>(card);
      found += is_left(cards_.places[card]);
    }
    for (const int card : std::span(free, count))
      lay(card, deck, cards_.places[card] == kDiscarded ? kDiscarded : kInPile, latest_offer());
  }

  void lay(int card, const DeckShape& deck, int from, int place) {
    lay_card(book_, cards_, card, deck, from, place);
    table_.moved(card, from, place);
  }

  void put(int card, const DeckShape& deck, int from, int place) {
    lift_card(cards_, card, deck, from);
    lay(card, deck, from, place);
  }

  // With no branch to mispredict. No total changes, so the table need not know.
  void shuffle_discards_in(const DeckShape& deck) {
    CardCounts::Deck& counts = cards_.counts.decks[deck.index];
    int end = deck.first_card + counts.in_pile;
    counts.in_pile = static_cast<std::int16_t>(counts.in_pile + std::exchange(counts.discarded, 0));
    for (int card = deck.first_card; end < deck.first_card + counts.in_pile; ++card) {
      const bool is_discarded = cards_.places[card] == kDiscarded;
      cards_.piles[end] = static_cast<std::uint16_t>(card);
      cards_.places[card] = static_cast<CardPlace>(cards_.places[card] + is_discarded * (kInPile - kDiscarded));
      end += is_discarded;
    }
  }

  const Rulebook& book_;
  AnyCards cards_;
  Table table_;
};

}  // namespace lifesim::own
