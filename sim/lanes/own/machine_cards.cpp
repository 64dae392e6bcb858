// The steps that draw, offer, move and go through cards.
#include "sim/lanes/own/cards.h"
#include "sim/lanes/own/machine.h"

namespace lifesim::own::listed {
namespace {

// A walk over cards: its deck, and the range of whereabouts that it has yet to go through.
struct CardWalk {
  double* variables;

  double& deck(unsigned game) const { return variables[game]; }
  double& from(unsigned game) const { return variables[kGameColumn + game]; }
  double& until(unsigned game) const { return variables[2 * kGameColumn + game]; }

  void begin(Table& table, unsigned game, int of_deck, int place) const {
    deck(game) = of_deck;
    from(game) = GameCards::earliest_at(place);
    until(game) = GameCards(table, game).still_to_come_at(place);
  }
};

}  // namespace

void Machine::handle_cards(const Line& line, const Frame& frame, List list) const {
  const Column a = frame.at(line.a);
  const Column b = frame.at(line.b);
  const int latest_offer = frame.first_offer + line.offers - 1;
  const auto each = [&](auto rule) {
    for (const unsigned pawn : list) rule(pawn, GameCards(table_, game_of(pawn)));
  };
  switch (line.code) {
    case Code::draw: return draw(line.number, list, [=](unsigned pawn) { return b.whole(pawn); }, a);
    case Code::walk_hand:
      for (const unsigned pawn : list) CardWalk{a.values}.begin(table_, game_of(pawn), line.number, b.whole(pawn));
      return;
    case Code::withdraw: return each([&](unsigned, GameCards cards) { cards.withdraw(line.deck, latest_offer); });
    case Code::withdraw_others:
      return each([&](unsigned pawn, GameCards cards) { cards.withdraw(line.deck, latest_offer, a.whole(pawn)); });
    case Code::move_card:
      return each([&](unsigned pawn, GameCards cards) {
        cards.move(a.whole(pawn), line.number != 0 ? cards.home_of(a.whole(pawn)) : b.whole(pawn));
      });
    case Code::draw_from_offer:
      for (const unsigned pawn : list) {
        draw_from_offer(line, pawn, latest_offer, table_.within(pawn, b[pawn], -kMaxAmount, kMaxAmount));
        CardWalk{a.values}.begin(table_, game_of(pawn), line.number, latest_offer);
      }
      return;
    default: return offer(line, frame, list);
  }
}

void Machine::next_card(const Line& line, const Frame& frame, List list, int block) const {
  constexpr std::uint32_t kCardBits = (1U << GameCards::kTimeShift) - 1;
  double* const found = frame.at(line.a).values;
  const CardWalk walk{frame.at(line.b).values};
  split(list, frame.blocks[block + 1], frame.blocks[line.number], [&](unsigned pawn) {
    const unsigned game = game_of(pawn);
    const auto from = static_cast<std::uint32_t>(walk.from(game));
    const std::uint32_t further = GameCards(table_, game).next_from(static_cast<int>(walk.deck(game)), from);
    found[game] = further & kCardBits;
    walk.from(game) = from + (further | kCardBits) + 1;
    return further < static_cast<std::uint32_t>(walk.until(game)) - from;
  });
}

template <class PlaceOf>
void Machine::draw(int deck, List list, PlaceOf place_of, Column drawn) const {
  Arena::Room room(table_.arena);
  Queue from_pile = room.queue(list.size());
  for (const unsigned pawn : list) {
    const unsigned game = game_of(pawn);
    if (table_.dealt_seats[game] != kNobody || table_.in_pile[deck][game] == 0) [[unlikely]] {
      GameCards cards(table_, game);
      const int dealt = cards.dealt_card(seat_of(pawn), deck);
      if (dealt >= 0) {
        table_.dealt_seats[game] = kNobody;
        cards.move(dealt, place_of(pawn));
      } else if (cards.in_pile(deck) == 0) {
        cards.shuffle_discards_in(deck);
      }
      drawn[pawn] = dealt >= 0 ? dealt : no_card_;
      if (dealt >= 0 || cards.in_pile(deck) == 0) continue;
    }
    from_pile.push(pawn);
  }
  const List drawing = from_pile.take();
  const std::uint32_t* word = luck.of_effect(drawing);
  for (const unsigned pawn : drawing) {
    GameCards cards(table_, game_of(pawn));
    drawn[pawn] = cards.draw(deck, below(*word++, cards.in_pile(deck)), place_of(pawn));
  }
}

// A card that was held back for the player is the first to be drawn, and the only one to choose from.
void Machine::offer(const Line& line, const Frame& frame, List list) const {
  const int deck = line.number;
  const int place = frame.first_offer + line.offers;
  const Column counts = frame.at(line.b);
  ByGame<std::int32_t>& wanted = table_.answers;
  Arena::Room room(table_.arena);
  Queue short_of_cards = room.queue(list.size());
  for (const unsigned pawn : list) {
    GameCards cards(table_, game_of(pawn));
    const int dealt = cards.dealt_card(seat_of(pawn), deck);
    const bool stands_alone = dealt >= 0 && line.counter != 0;
    if (line.code == Code::offer_for_sifting || (line.code == Code::offer_all && !stands_alone)) {
      if (dealt >= 0 && line.code == Code::offer_for_sifting) cards.move(dealt, place);
      cards.turn_up_all(deck, place);
      continue;
    }
    const auto count = static_cast<int>(table_.within(pawn, counts[pawn], -kMaxAmount, kMaxAmount));
    wanted[game_of(pawn)] = stands_alone ? 1 : count;
    if (count > 0) short_of_cards.push(pawn);
  }
  const Column drawn = frame.at({kInScratch});
  for (List drawing = short_of_cards.take(); !drawing.empty();) {
    draw(deck, drawing, [=](unsigned) { return place; }, drawn);
    drawing = keep_if(drawing, [&](unsigned pawn) { return (--wanted[game_of(pawn)] > 0) & (drawn[pawn] < no_card_); });
  }
  for (const unsigned pawn : list) CardWalk{frame.at(line.a).values}.begin(table_, game_of(pawn), deck, place);
}

// A card held back for the player waits for their next draw if it was sifted out.
void Machine::draw_from_offer(const Line& line, unsigned pawn, int place, double wanted) const {
  GameCards cards(table_, game_of(pawn));
  const OwnDeck& deck = book_.decks[line.number];
  std::array<std::uint16_t, kMaxDeck> sifted;
  const int dealt = cards.dealt_card(seat_of(pawn), line.number);
  int left = 0;
  int discards = 0;  // at the back
  for (int card = deck.first_card; card < deck.first_card + deck.cards; ++card) {
    if (cards.place_of(card) != place || card == dealt) continue;
    sifted[cards.was_discarded(card) != 0 ? kMaxDeck - ++discards : left++] = static_cast<std::uint16_t>(card);
  }
  const bool offers_dealt = dealt >= 0 && cards.place_of(dealt) == place && wanted > 0;
  cards.withdraw(line.number, place);
  if (dealt >= 0) cards.move(dealt, offers_dealt ? place : kHeldBack);
  if (offers_dealt) {
    table_.dealt_seats[game_of(pawn)] = kNobody;
    wanted = line.counter != 0 ? 0 : wanted - 1;
  }
  for (; wanted > 0 && left + discards > 0; --wanted) {
    if (left == 0) {
      cards.shuffle_discards_in(line.number);
      for (; discards > 0; --discards) sifted[left++] = sifted[kMaxDeck - discards];
    }
    std::uint16_t& card = sifted[below(luck.of_effect(pawn), left)];
    cards.move(std::exchange(card, sifted[--left]), place);
  }
}

}  // namespace lifesim::own::listed
