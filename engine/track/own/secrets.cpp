#include "engine/track/own/secrets.h"

#include <numeric>

#include "engine/track/own/cards.h"

namespace lifesim::own {
namespace {

// By index in Cards::links: the card that takes each one's place.
using Substitutes = std::array<std::uint16_t, std::tuple_size_v<decltype(Cards::links)>>;

// The places are listed in an order that the seat knows, and filled from a shuffle that begins in the deck's order.
void deal_deck(const Rulebook& book, const State& own, int deck, int seat, GameId id, Substitutes& substitutes) {
  std::array<std::uint16_t, kMaxDeck> unseen;
  std::size_t count = 0;
  const auto add = [&](int card) {
    const auto obeys_it = [&](const Frame& frame) { return frame.setting.card == card; };
    if (std::none_of(own.frames.items.begin(), own.frames.items.begin() + own.frames.size, obeys_it))
      unseen[count++] = static_cast<std::uint16_t>(card);
  };
  for (int rival = 0; rival < kMaxPlayers; ++rival) {
    const int head = book.head_of(book.decks[deck], rival);
    for (int card = own.cards.links[head].next; rival != seat && card != head; card = own.cards.links[card].next)
      add(card);
  }
  std::ranges::for_each(pile_of(own.cards, book.decks[deck]), add);
  std::array<std::uint16_t, kMaxDeck> shuffled = unseen;
  std::sort(shuffled.begin(), shuffled.begin() + count);
  for (int dealt = 0; dealt < static_cast<int>(count); ++dealt) {
    const Block words = random_block(id, Purpose::search, kBankSeat, deck, dealt / kWordsPerBlock);
    std::swap(shuffled[dealt], shuffled[dealt + below(words[dealt % kWordsPerBlock], static_cast<int>(count) - dealt)]);
    substitutes[unseen[dealt]] = shuffled[dealt];
  }
}

void substitute_cards(const Rulebook& book, const Substitutes& substitutes, State& own) {
  const Cards before = own.cards;
  for (int card = 0; card < book.no_card(); ++card) {
    own.cards.piles[card] = substitutes[before.piles[card]];
    own.cards.places[substitutes[card]] = before.places[card];
    count_in_totals(book, own, substitutes[card], before.places[substitutes[card]], before.places[card]);
  }
  for (int index = 0; index < book.first_head_of_offers + before.counts.offers; ++index) {
    const Link& link = before.links[index];
    own.cards.links[substitutes[index]] = {link.arrival, substitutes[link.next], substitutes[link.previous]};
  }
}

// An effect that waits goes on with the cards that now lie where its own did.
void substitute_in_effects(const Rulebook& book, const Substitutes& substitutes, bool is_choosing, State& own) {
  for (OpenOption& option : own.options) {
    if (is_choosing && book.choices[own.choice].offers_cards()) option.item = substitutes[option.item];
  }
  for (const Frame& frame : own.frames) {
    const int step = is_choosing && &frame == &own.frames.top() ? book.choices[own.choice].options[0].step : frame.step;
    for (const auto& [at, variable] : book.routines[frame.routine].cards_by_step) {
      double& card = own.variables[frame.variables + variable];
      if (at == step) card = substitutes[static_cast<std::size_t>(card)];
    }
  }
}

}  // namespace

void hide_from(const Rulebook& book, const CommonTrackState& table, int seat, GameId id, State& own) {
  for (int rival = 0; book.decided_counter >= 0 && rival < table.players; ++rival) {
    if (rival == seat || own.counters[rival][book.decided_counter] == 0) continue;
    own.counters[rival][book.decided_counter] = 0;
    own.travellers[rival].questions = 0;
  }
  if (!book.has_secrets) return;
  Substitutes substitutes;
  std::iota(substitutes.begin(), substitutes.end(), 0);
  for (int deck = 0; deck < std::ssize(book.decks); ++deck) {
    if (book.decks[deck].is_secret) deal_deck(book, own, deck, seat, id, substitutes);
  }
  substitute_cards(book, substitutes, own);
  substitute_in_effects(book, substitutes, table.phase == TrackPhase::decide && own.asker == State::Asker::effect, own);
}

}  // namespace lifesim::own
