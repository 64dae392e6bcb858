#include "sim/lanes/own/cards.h"

namespace lifesim::own::listed {

void GameCards::set_out(const Cards& cards) {
  const bool fits = cards.clock + 2 < Table::kMostArrivals;
  if (!fits) table_.spoil(game_);
  const unsigned count = book_.no_card();
  for (unsigned card = 0; card < count; ++card) {
    const std::uint32_t arrival = cards.arrivals[card] % Table::kMostArrivals;
    whereabouts_[card] = unsigned{cards.places[card]} << kPlaceShift | arrival << kTimeShift | card;
  }
  std::copy_n(cards.piles.begin(), count, piles_);
  if (count > 0) std::fill_n(&was_discarded(0), count, 0);
  for (int deck = 0; deck < std::ssize(book_.decks); ++deck) {
    in_pile(deck) = cards.in_pile[deck];
    discarded(deck) = cards.discarded[deck];
  }
  table_.clocks[game_] = fits ? cards.clock : 0;
  table_.dealt_seats[game_] = static_cast<std::int16_t>(cards.dealt_seat);
  table_.dealt_cards[game_] = static_cast<std::int16_t>(cards.dealt_card);
}

void GameCards::move(int card, int place) {
  if (card == book_.no_card()) return;
  const int from = place_of(card);
  if (from == place) return;
  const int deck = book_.cards[card].deck;
  if (from == kInPile) {
    std::uint16_t* const pile = &piles_[book_.decks[deck].first_card];
    const int last = --in_pile(deck);
    *std::find(pile, pile + last, card) = pile[last];
  } else if (from < kMaxPlayers) {
    count_in_totals(card, deck, from, -1);
  } else if (from == kDiscarded) {
    --discarded(deck);
  }
  was_discarded(card) = place >= kFirstOffer && from == kDiscarded;
  put(card, deck, place);
}

void GameCards::shuffle_discards_in(int deck) {
  for (int card = book_.decks[deck].first_card; discarded(deck) > 0; ++card) {
    if (place_of(card) == kDiscarded) move(card, kInPile);
  }
}

void GameCards::turn_up_all(int deck, int place) {
  for (int card = book_.decks[deck].first_card; in_pile(deck) + discarded(deck) > 0; ++card) {
    if (place_of(card) == kInPile || place_of(card) == kDiscarded) move(card, place);
  }
}

// Where the cards lie in the deck is too random to branch on, so they are marked first, a word's worth at a time.
void GameCards::withdraw(int deck, int place, int kept_card) {
  const std::span<const std::uint32_t> words = of_deck(deck);
  std::array<std::uint64_t, kMaxCards / 8 + 1> marks;
  marks[words.size() / 8] = 0;
  auto* const is_offered = reinterpret_cast<std::uint8_t*>(marks.data());
  for (std::size_t index = 0; index < words.size(); ++index)
    is_offered[index] = static_cast<int>(words[index] >> kPlaceShift) == place;
  for (std::size_t first = 0; first < words.size(); first += 8) {
    for (std::uint64_t eight = marks[first / 8]; eight != 0; eight &= eight - 1) {
      const int card = card_in(words[first + std::countr_zero(eight) / 8]);
      if (card == kept_card) continue;
      put(card, deck, std::exchange(was_discarded(card), 0) != 0 ? kDiscarded : kInPile);
    }
  }
}

void GameCards::put_back_cards_in_use() {
  for (int card = 0; card < book_.no_card(); ++card) {
    if (place_of(card) == kInPlay || place_of(card) >= kFirstOffer) move(card, home_of(card));
  }
}

int GameCards::copies_held(unsigned seat, int deck, int row) const {
  int copies = 0;
  for (const std::uint32_t word : of_deck(deck))
    copies += (word >> kPlaceShift == seat) & (book_.cards[card_in(word)].row == row);
  return copies;
}

}  // namespace lifesim::own::listed
