// The face-down deck of engine/core/deck.h, held as the planes of a DeckPlan with the top card in bit 0.
#pragma once

#include "sim/lanes/vector/batch.h"
#include "sim/lanes/vector/philox.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

class LaneDeck {
 public:
  HWY_INLINE LaneDeck(const DeckPlan& plan, int deck) : plan_(plan), first_column_(deck_column(deck)) {}

  HWY_INLINE Field size() const { return {first_column_}; }

  void set_out(const Row& games) const {
    games.set(size(), plan_.size);
    games.set(unseen(), plan_.size);
    for (int word = 0; word < plan_.planes * plan_.words; ++word) games.set(bits(word), plan_.bits[word]);
  }

  // Gives the value of the card turned up, which goes to the bottom. Lanes that are not `drawing` get some card's.
  template <class Access>
  HWY_INLINE Ints draw(const Games<Access>& games, Mask drawing, Ints luck) const {
    const Ints drawn = one_if(drawing);
    const Ints place = below(luck, games.get(unseen()));
    const Ints bottom = max(games.get(size()) - 1, 0);
    games.set(unseen(), max(games.get(unseen()) - drawn, 0));
    Ints code = 0;
    if (plan_.words > 1) [[unlikely]] {
      code = turn_up_from_long_deck(games, drawn, place, bottom);
    } else {
      for (int plane = plan_.planes - 1; plane >= 0; --plane)
        code = code + code + turn_up(games, bits(plane), drawn, place, bottom);
    }
    return look_up(plan_.values, code);
  }

  // Its bits stay behind, and `turn_up` writes over them.
  template <class Access>
  HWY_INLINE void remove_last_drawn(const Games<Access>& games) const {
    games.add(size(), -1);
  }

 private:
  HWY_INLINE Field unseen() const { return {first_column_ + 1}; }
  HWY_INLINE Field bits(int word) const { return {first_column_ + 2 + word}; }

  // `word` with its bit at `place` made equal to `bit`, in the lanes where `changing` is 1.
  static HWY_INLINE Ints with_bit(Ints word, Ints place, Ints bit, Ints changing) {
    return word ^ ((word >> place ^ bit) & changing) << place;
  }

  // The top card takes the place of the one drawn, and the rest move up.
  template <class Access>
  static HWY_INLINE Ints turn_up(const Games<Access>& games, Field plane, Ints drawn, Ints place, Ints bottom) {
    const Ints cards = games.get(plane);
    const Ints card = cards >> place & drawn;
    games.set(plane, with_bit(with_bit(cards, place, cards, drawn) >> drawn, bottom, card, drawn));
    return card;
  }

  template <class Access>
  HWY_INLINE Ints turn_up_from_long_deck(const Games<Access>& games, Ints drawn, Ints place, Ints bottom) const {
    constexpr int kWordShift = 5;
    constexpr int kLastBit = kLaneBits - 1;
    Ints code = 0;
    for (int plane = plan_.planes - 1; plane >= 0; --plane) {
      const int first = plane * plan_.words;
      const Ints top = games.get(bits(first));
      Ints card = 0;
      for (int word = 0; word < plan_.words; ++word) {
        const Ints here = only(place >> kWordShift == word, drawn);
        const Ints cards = games.get(bits(first + word));
        card = card | (cards >> (place & kLastBit) & here);
        games.set(bits(first + word), with_bit(cards, place & kLastBit, top, here));
      }
      Ints carried = 0;
      for (int word = plan_.words - 1; word >= 0; --word) {
        const Ints here = only(bottom >> kWordShift == word, drawn);
        const Ints cards = games.get(bits(first + word));
        games.set(bits(first + word), with_bit(cards >> drawn | carried, bottom & kLastBit, card, here));
        carried = (cards & drawn) << kLastBit;
      }
      code = code + code + card;
    }
    return code;
  }

  const DeckPlan& plan_;
  int first_column_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
