// The luck of a watched game, in which the listener may name the coming spins and cards.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/core/errors.h"
#include "engine/core/luck.h"
#include "engine/track/own/rulebook.h"
#include "sim/games/edition.h"
#include "sim/games/listener.h"

namespace lifesim {

class ToldLuck : public Luck {
 public:
  // `book` is null without own rules.
  ToldLuck(GameId id, Listener& listener, const Situation& situation, const Edition& edition, const own::Rulebook* book)
      : Luck(id), listener_(listener), situation_(situation), edition_(edition), book_(book) {}

  int spin(int word, int sides) { return told(sides, Luck::spin(word, sides)); }
  int spin_for_effect(EffectDraw draw, int sides) { return told(sides, Luck::spin_for_effect(draw, sides)); }

  int pick_card(EffectDraw draw, std::span<const std::uint16_t> pile) {
    std::vector<DealtCard>& cards = listener_.told.cards;
    const auto named = std::ranges::find_if(cards, [&](const DealtCard& card) {
      return card.deck >= book_->game_decks && pile.front() >= first_copies(card).front() &&
             pile.front() < first_copies(card).back();
    });
    if (named == cards.end()) return pick_for_effect(draw, static_cast<int>(pile.size()));
    const std::vector<int>& firsts = first_copies(*named);
    const auto found = std::ranges::find_if(
        pile, [&](int card) { return card >= firsts[named->row] && card < firsts[named->row + 1]; });
    if (found == pile.end()) {
      const std::string& deck = edition_.spec->decks[named->deck].name;
      throw InputError(
          fmt::format("{}: {}={} cannot come up at its draw, since no copy of it is in the pile then. Name another.",
                      listener_.told.cards_option, deck, edition_.data.deck(deck)[named->row].id()));
    }
    cards.erase(named);
    return static_cast<int>(found - pile.begin());
  }

 private:
  const std::vector<int>& first_copies(const DealtCard& card) const {
    return book_->decks[card.deck - book_->game_decks].first_copies;
  }

  int told(int sides, int otherwise) {
    listener_.before_spin(situation_);
    std::vector<int>& spins = listener_.told.spins;
    if (spins.empty()) return otherwise;
    const int number = spins.front();
    spins.erase(spins.begin());
    if (number <= sides) return number;
    throw InputError(
        fmt::format("{}: {} cannot come up where the game needs a number from 1 to {}. Give one for each spin and "
                    "each die, in order.",
                    listener_.told.spins_option, number, sides));
  }

  Listener& listener_;
  const Situation& situation_;
  const Edition& edition_;
  const own::Rulebook* book_;
};

}  // namespace lifesim
