// The luck of a watched game, in which the user may name the coming spins and cards.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/errors.h"
#include "engine/core/luck.h"

namespace lifesim {

class ToldLuck : public Luck {
 public:
  // Cards of own decks are named by their indices, from `first` up to `end`.
  struct Run {
    int first = 0;
    int end = 0;

    bool has(int card) const { return card >= first && card < end; }
  };
  struct Card {
    Run deck;
    Run copies;
    std::string name;
  };

  ToldLuck(GameId id, std::span<const int> spins, std::vector<Card> cards)
      : Luck(id), spins_(spins), cards_(std::move(cards)) {}

  int spin(int word, int sides) { return told(sides, Luck::spin(word, sides)); }
  int spin_for_effect(EffectDraw draw, int sides) { return told(sides, Luck::spin_for_effect(draw, sides)); }

  int pick_card(EffectDraw draw, std::span<const std::uint16_t> pile) {
    const auto named = std::ranges::find_if(cards_, [&](const Card& card) { return card.deck.has(pile.front()); });
    if (named == cards_.end()) return pick_for_effect(draw, static_cast<int>(pile.size()));
    const auto found = std::ranges::find_if(pile, [&](int card) { return named->copies.has(card); });
    if (found == pile.end()) {
      throw InputError(
          fmt::format("--cards: {} cannot come up at its draw, since no copy of it is in the pile then. Name another.",
                      named->name));
    }
    cards_.erase(named);
    return static_cast<int>(found - pile.begin());
  }

 private:
  int told(int sides, int otherwise) {
    if (spins_.empty()) return otherwise;
    const int number = std::exchange(spins_, spins_.subspan(1)).front();
    if (number <= sides) return number;
    throw InputError(
        fmt::format("--spins: {} cannot come up where the game needs a number from 1 to {}. Give one for each spin and "
                    "each die, in order.",
                    number, sides));
  }

  std::span<const int> spins_;
  std::vector<Card> cards_;
};

}  // namespace lifesim
