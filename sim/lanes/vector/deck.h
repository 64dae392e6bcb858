// The face-down deck of engine/core/deck.h, held as the planes of a DeckPlan with the top card in bit 0.
#pragma once

#include "sim/lanes/vector/clerk.h"
#include "sim/lanes/vector/philox.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// `kDeck` is its place among the game's decks.
template <int kDeck>
class LaneDeck {
 public:
  // `index` is its place among the edition's decks.
  LaneDeck(const DeckPlan& plan, const Clerk& clerk, int index) : plan_(plan), clerk_(clerk), index_(index) {}

  void set_out(const Row& games) const {
    games.set(kCounts, plan_.size << kSize.shift | plan_.size);
    for (int word = 0; word < plan_.planes * plan_.words; ++word) games.set(bits(word), plan_.bits[word]);
  }

  template <class Access>
  HWY_INLINE Mask has_cards(const Games<Access>& games) const {
    return games.get(kSize) > 0;
  }

  // Gives the value of the card turned up, which goes to the bottom. Lanes that are not `drawing` get some card's.
  template <class Access>
  HWY_INLINE Ints draw(const Games<Access>& games, Mask drawing, Ints luck) const {
    return draw_at(games, drawing, below(luck, unseen(games)));
  }

  template <class Access>
  HWY_INLINE static Ints unseen(const Games<Access>& games) {
    return games.get(kUnseen);
  }

  // The same, for the card at a `place` below the number unseen.
  template <class Access>
  HWY_INLINE Ints draw_at(const Games<Access>& games, Mask drawing, Ints place) const {
    const Ints counts = games.get(kCounts);
    const Ints unseen = extract(counts, kUnseen.shift, kUnseen.bits);
    const Ints drawn = one_if(drawing);
    place = only(drawing, place);
    const Ints bottom = only(drawing, extract(counts, kSize.shift, kSize.bits) - 1);
    games.set(kCounts, counts - min(drawn, unseen));
    const Ints code =
        plan_.words == 1 ? turn_up(games, drawn, place, bottom) : turn_up_from_long_deck(games, drawn, place, bottom);
    if (clerk_.follows_play()) clerk_.draw(games.where(drawing), index_, look_up(plan_.rows, code));
    return look_up(plan_.values, code);
  }

  // Its bits stay behind, to be written over.
  template <class Access>
  HWY_INLINE void remove_last_drawn(const Games<Access>& games) const {
    games.add(kSize, -1);
  }

 private:
  static constexpr Field kCounts = DeckFields{kDeck}.counts();
  static constexpr Field kUnseen = DeckFields{kDeck}.unseen();
  static constexpr Field kSize = DeckFields{kDeck}.size();
  static constexpr Field bits(int word) { return DeckFields{kDeck}.bits(word); }

  // The top card takes the place of the one drawn, and the rest move up. `drawn` is 1 or 0.
  template <class Access>
  HWY_INLINE Ints turn_up(const Games<Access>& games, Ints drawn, Ints place, Ints bottom) const {
    const Ints at_bottom = drawn << bottom;
    Ints code = 0;
    const int planes = plan_.planes;
    HWY_UNROLL(8)
    for (int plane = 0; plane < DeckPlan::kMostPlanes; ++plane) {
      if (plane >= planes) break;
      const Ints cards = games.get(bits(plane));
      const Ints card = cards >> place & drawn;
      const Ints swapped = cards ^ ((cards & drawn) ^ card) << place;
      games.set(bits(plane), (swapped >> drawn & ~at_bottom) | card << bottom);
      code = code | card << plane;
    }
    return code;
  }

  // `word` with its bit at `place` made equal to `bit`, in the lanes where `changing` is 1.
  static HWY_INLINE Ints with_bit(Ints word, Ints place, Ints bit, Ints changing) {
    return word ^ ((word >> place ^ bit) & changing) << place;
  }

  template <class Access>
  HWY_INLINE Ints turn_up_from_long_deck(const Games<Access>& games, Ints drawn, Ints place, Ints bottom) const {
    constexpr int kWordShift = 5;
    Ints code = 0;
    for (int plane = plan_.planes - 1; plane >= 0; --plane) {
      const int first = plane * plan_.words;
      const Ints top = games.get(bits(first));
      Ints card = 0;
      for (int word = 0; word < plan_.words; ++word) {
        const Ints here = only((place >> kWordShift) == word, drawn);
        const Ints cards = games.get(bits(first + word));
        card = card | (cards >> (place & kLastBit) & here);
        games.set(bits(first + word), with_bit(cards, place & kLastBit, top, here));
      }
      Ints carried = 0;
      for (int word = plan_.words - 1; word >= 0; --word) {
        const Ints here = only((bottom >> kWordShift) == word, drawn);
        const Ints cards = games.get(bits(first + word));
        games.set(bits(first + word), with_bit(cards >> drawn | carried, bottom & kLastBit, card, here));
        carried = (cards & drawn) << kLastBit;
      }
      code = code + code + card;
    }
    return code;
  }

  static constexpr int kLastBit = kLaneBits - 1;

  const DeckPlan& plan_;
  const Clerk& clerk_;
  int index_;
};

struct TwoCards {
  Ints first, second;
};

// No game draws from both decks. A card that is not drawn has the value 0.
template <class First, class Second>
HWY_INLINE TwoCards draw_from_either(const Row& games, const First& first, Mask from_first, const Second& second,
                                     Mask from_second, Ints luck) {
  const Ints place = below(luck, when(from_first, First::unseen(games), Second::unseen(games)));
  return {only(from_first, first.draw_at(games, from_first, place)),
          only(from_second, second.draw_at(games, from_second, place))};
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
