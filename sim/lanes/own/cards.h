// The own cards of one game of a batch, which pass between places as in engine/track/own/cards.h.
#pragma once

#include "sim/lanes/own/table.h"

namespace lifesim::own::listed {

// A card's whereabouts are one word: its place, above the time when it came there, above its index. So the cards of a
// place are a range of words, in the order of their coming.
class GameCards {
 public:
  static constexpr unsigned kTimeShift = 9;
  static constexpr unsigned kPlaceShift = 24;
  static_assert(kMaxCards <= 1 << kTimeShift && Table::kMostArrivals << kTimeShift == 1 << kPlaceShift);

  GameCards(Table& table, unsigned game)
      : table_(table),
        book_(table.plan->book),
        game_(game),
        whereabouts_(&table.whereabouts[game * table.plan->first_space_row]),
        piles_(&table.piles[game * table.plan->first_space_row]) {}

  void set_out(const Cards& cards);

  int place_of(int card) const { return static_cast<int>(whereabouts_[card] >> kPlaceShift); }
  // Of a card on offer, which goes back where it came from.
  std::uint8_t& was_discarded(int card) const {
    return table_.was_discarded[game_ * table_.plan->first_space_row + card];
  }
  int home_of(int card) const { return was_discarded(card) != 0 ? kDiscarded : kInPile; }
  std::int16_t& in_pile(int deck) const { return table_.in_pile[deck][game_]; }
  std::int16_t& discarded(int deck) const { return table_.discarded[deck][game_]; }
  // The card that is held back for this seat's next draw from the deck, or -1.
  int dealt_card(unsigned seat, int deck) const {
    if (table_.dealt_seats[game_] != static_cast<int>(seat)) [[likely]]
      return -1;
    return book_.cards[table_.dealt_cards[game_]].deck == deck ? table_.dealt_cards[game_] : -1;
  }

  // The whereabouts that a card at this place has at least, and those that only a later one will reach.
  static std::uint32_t earliest_at(int place) { return place << kPlaceShift | 1U << kTimeShift; }
  std::uint32_t still_to_come_at(int place) const { return earliest_at(place) + (table_.clocks[game_] << kTimeShift); }
  // The least whereabouts in the deck from `earliest` on, less `earliest`.
  std::uint32_t next_from(int deck, std::uint32_t earliest) const {
    std::uint32_t least = UINT32_MAX;
    for (const std::uint32_t word : of_deck(deck)) least = std::min(least, word - earliest);
    return least;
  }

  [[gnu::always_inline]] int draw(int deck, int index, int place) {
    std::uint16_t* const pile = &piles_[book_.decks[deck].first_card];
    const int card = pile[index];
    pile[index] = pile[--in_pile(deck)];
    put(card, deck, place);
    return card;
  }
  void move(int card, int place);
  void shuffle_discards_in(int deck);
  void turn_up_all(int deck, int place);
  void withdraw(int deck, int place, int kept_card = -1);
  void put_back_cards_in_use();
  int copies_held(unsigned seat, int deck, int row) const;

 private:
  std::span<const std::uint32_t> of_deck(int deck) const {
    return {whereabouts_ + book_.decks[deck].first_card, static_cast<std::size_t>(book_.decks[deck].cards)};
  }
  static int card_in(std::uint32_t word) { return static_cast<int>(word % (1U << kTimeShift)); }

  [[gnu::always_inline]] void put(int card, int deck, int place) {
    if (place < kMaxPlayers) {
      count_in_totals(card, deck, place, 1);
    } else if (place == kInPile) {
      piles_[book_.decks[deck].first_card + in_pile(deck)++] = static_cast<std::uint16_t>(card);
    } else if (place == kDiscarded) {
      ++discarded(deck);
    }
    std::uint32_t& clock = table_.clocks[game_];
    if (clock + 2 < Table::kMostArrivals) [[likely]] {
      ++clock;
    } else {
      table_.spoil(game_);
    }
    whereabouts_[card] = place << kPlaceShift | clock << kTimeShift | card;
  }

  [[gnu::always_inline]] void count_in_totals(int card, int deck, int seat, double sign) {
    double* const counters = &table_.counters[pawn_at(seat, game_)];
    const OwnDeck& of = book_.decks[deck];
    counters[of.held_counter * kPawnColumn] += sign;
    for (const OwnDeck::Total& total : of.totals)
      counters[total.counter * kPawnColumn] += sign * table_.plan->cell(total.column, card);
  }

  Table& table_;
  const Rulebook& book_;
  unsigned game_;
  std::uint32_t* whereabouts_;
  std::uint16_t* piles_;
};

}  // namespace lifesim::own::listed
