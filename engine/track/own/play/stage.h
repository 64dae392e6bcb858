// One game in play, as the machine and the flow of turns both see it.
#pragma once

#include "engine/track/own/dealer.h"

namespace lifesim::own {

struct Stage {
  const Rulebook& book;
  CommonTrackState& table;
  State& own;
  Host& host;
  Dice& dice;
  const Sight& sight;
  BySeat<Pawn*> pawns{};
  bool listening = false;

  // The mover is whoever acts now, which `as` and queued moves change for a while.
  Pawn& pawn() const { return *pawns[table.mover]; }
  Traveller& traveller() const { return own.travellers[table.mover]; }

  [[gnu::always_inline]] void tell(const Event& event) const {
    if (listening) [[unlikely]]
      host.tell(event);
  }
  void note(std::string_view what, std::int64_t amount = 0) const {
    tell({.kind = EventKind::note, .seat = table.mover, .amount = amount, .what = what});
  }

  EffectDraw next_draw() const { return {table.mover, table.spins[table.mover], traveller().draws++}; }
  int next_tag() const { return fork_tag(kMaxSpaces) + traveller().questions++; }

  // The answer, or kUnanswered when the game must stop for it.
  int ask(State::Asker asker, int decision, int options, int tag) const {
    own.asker = asker;
    table.question = {decision, table.mover, options, tag};
    const int option = host.decide();
    if (option == kUnanswered) table.phase = TrackPhase::decide;
    return option;
  }

  struct CardTable {
    const Stage& stage;

    int actor() const { return stage.table.mover; }
    int pick(std::span<const std::uint16_t> pile) const { return stage.dice.pick_card(stage.next_draw(), pile); }
    void moved(int card, int from, int to) const {
      if (std::min(from, to) < kMaxPlayers) count_in_totals(stage.book, stage.own, card, from, to);
    }
    void tell(EventKind kind, int seat, int card) const {
      const OwnCard& told = stage.book.cards[card];
      const int place = stage.own.cards.places[card];
      const bool is_shown = kind == EventKind::release && stage.book.decks[told.deck].is_secret &&
                            (place == kDiscarded || place == kInPlay);
      stage.tell({.kind = kind,
                  .seat = seat,
                  .item = told.row,
                  .deck = stage.book.game_decks + told.deck,
                  .what = is_shown ? kFaceUp : ""});
    }
  };
  Dealer<Cards&, CardTable> dealer() const { return {book, own.cards, {*this}}; }

  // Whether the turn may go on after one more piece of work.
  bool has_time() const { return ++own.work_in_turn <= kMaxWorkInTurn; }
};

}  // namespace lifesim::own
