#include "sim/lanes/detours/spongebob_columns.h"

namespace lifesim::spongebob {

// A lane knows only each card's value, so any card of that value stands for it.
Deck Columns::deck_in_lane(const lanes::DeckPlan& plan, lanes::DeckFields fields, lanes::OneGame game) {
  constexpr int kMostCards = lanes::DeckPlan::kMostCards;
  std::array<std::uint8_t, kMostCards> first_with_code;
  std::array<std::uint8_t, kMostCards> next_alike;
  first_with_code.fill(kMostCards);
  for (int card = plan.size - 1; card >= 0; --card)
    next_alike[card] = std::exchange(first_with_code[plan.codes[card]], card);

  const int size = game.get(fields.size());
  const int seen = size - game.get(fields.unseen());
  std::array<std::uint8_t, kMostCards> cards;  // the seen ones first
  for (int place = 0; place < size; ++place) {
    int code = 0;
    for (int plane = 0; plane < plan.planes; ++plane)
      code |= (game.get(fields.bits(plane * plan.words + place / lanes::kLaneBits)) >> place % lanes::kLaneBits & 1)
              << plane;
    std::uint8_t& card = first_with_code[code];
    cards[place + seen - (place + seen < size ? 0 : size)] = std::exchange(card, next_alike[card]);
  }

  Deck deck(plan.size);
  for (int code = 0; size < plan.size && code < kMostCards; ++code) {
    for (int gone = first_with_code[code]; gone != kMostCards; gone = next_alike[gone]) {
      deck.draw_known(gone);
      deck.remove_last_drawn();
    }
  }
  for (int place = 0; place < size; ++place) deck.draw_known(cards[place]);
  deck.reshuffle();
  for (int place = 0; place < seen; ++place) deck.draw_known(cards[place]);
  return deck;
}

}  // namespace lifesim::spongebob
