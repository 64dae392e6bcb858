// The errands that deal cards, and change them and spaces.
#include "engine/track/own/holdings.h"
#include "sim/lanes/effects/own_table.h"

namespace lifesim::lanes {

// For the Dealer. The machine has drawn the first word of luck, in vectors. What few games need is kept out of line.
struct OwnTable::CardTable {
  const OwnTable& table;
  PlayerEntry who;
  std::uint32_t word;
  bool is_word_used = false;

  int actor() const { return who.seat(); }

  int pick(std::span<const std::uint16_t> pile) {
    const OneGame pawn = table.batch_.further(who.word());
    if (std::exchange(is_word_used, true)) word = table.next_word(who);
    pawn.set(field::draws, pawn.get(field::draws) + 1);
    return lifesim::below(word, static_cast<int>(pile.size()));
  }

  void moved(int card, int deck, int from, int to) const {
    const auto is_left = [](int place) { return place == own::kInPile || place == own::kDiscarded; };
    table.cards_left(deck, who.lane()) += is_left(to) - is_left(from);
    if (from < kMaxPlayers) count(card, from, -1);
    if (to < kMaxPlayers) count(card, to, 1);
  }

  void count(int card, int seat, int sign) const {
    if (table.plan_.own.cards_change) [[unlikely]]
      return table.count_changing(who, card, seat, sign);
    std::int32_t* const counters = &table.counter(0, who.lane(), seat);
    for (const auto& [word, amount] : table.plan_.own.totals_of_cards[card]) counters[word] += sign * amount;
  }

  void tell(EventKind kind, int seat, int card) const {
    if (table.ledger_ != nullptr && kind != EventKind::release) [[unlikely]]
      table.note_card(who, kind, seat, card);
  }
};

[[gnu::noinline]] std::uint32_t OwnTable::next_word(PlayerEntry entry) const {
  const Actor who = actor(entry);
  const int draw = who.pawn.get(field::draws);
  const unsigned index = draw < 0 ? draw + kWordsPerBlock : draw;
  return random_block({first_.seed, first_.game + who.game.get(field::game)},
                      draw < 0 ? Purpose::table : Purpose::effect, who.seat, who.pawn.get(field::spins),
                      static_cast<int>(index / kWordsPerBlock))[index % kWordsPerBlock];
}

[[gnu::noinline]] void OwnTable::count_changing(PlayerEntry entry, int card, int seat, int sign) const {
  const Actor who = actor(entry);
  count_row(*book_, changing(who), own::Area::card, card, seat, sign, adding_to(who));
}

[[gnu::noinline]] void OwnTable::note_card(PlayerEntry entry, EventKind kind, int seat, int card) const {
  const Actor who = actor(entry);
  const own::OwnCard& told = book_->cards[card];
  const int deck = book_->game_decks + told.deck;
  if (kind == EventKind::hold) ledger_->hold(who.game.get(field::game), who.record.order[seat], deck, told.row);
  if (kind == EventKind::draw && ledger_->layout().follows_play())
    ++ledger_->at(ledger_->layout().drawn(deck, told.row), who.game.get(field::game));
}

own::Dealer<OwnTable::CardTable> OwnTable::dealer(const Actor& who, std::int32_t word) {
  return {*book_, who.cards, {*this, who.entry, static_cast<std::uint32_t>(word)}};
}

void OwnTable::put_back_cards(const Actor& who) { dealer(who).put_back_cards_in_use(); }

void OwnTable::help_with_columns(const Errand& errand) {
  const auto step = std::bit_cast<StepErrand>(errand.number);
  const auto each = [&](auto rule) { each_actor(errand, rule); };
  switch (static_cast<own::Code>(errand.what)) {
    case own::Code::ahead:
      return each([&](const Actor& who, int nearness, int) {
        return book_->course.ahead(who.pawn.get(field::space), nearness);
      });
    case own::Code::owned:
      return each(
          [&](const Actor& who, int from, int owner) { return next_owned(*book_, changing(who), from, owner); });
    default:
      return each([&](const Actor& who, int row, int value) {
        change_cell(*book_, changing(who), who.cards, static_cast<own::Area>(step.counter), row, step.number, value,
                    adding_to(who));
      });
  }
}

void OwnTable::help_with_cards(const Errand& errand) {
  using enum own::Code;
  const auto step = std::bit_cast<StepErrand>(errand.number);
  const auto code = static_cast<own::Code>(errand.what);
  const auto walk = [first = errand.frame + step.walk * kColumnLength](const Actor& who,
                                                                       int variable) -> std::int32_t& {
    return first[variable * kColumnLength + who.lane];
  };
  const auto begin_walk = [=](const Actor& who, int place) {
    walk(who, own::kWalkHead) = walk(who, own::kWalkCard) = own::head_of(step.number, place);
    walk(who, own::kWalkAfter) = 0;
    walk(who, own::kWalkUntil) = static_cast<std::int32_t>(who.cards.clock);
  };
  const int blank = book_->no_card();
  const auto each = [&](auto rule) { each_actor(errand, rule); };
  if (errand.what == kEndPlay) return each([=, this](const Actor& who, int card, int) { dealer(who).end_play(card); });
  if (errand.what == kCountCopies)
    return each([=, this](const Actor& who, int row, int) {
      return copies_held(*book_, who.cards, who.seat, errand.number, row);
    });
  if (errand.what == kListCards) {
    return each([=, this](const Actor& who, int count, int) {
      const auto& links = who.cards.links;
      std::int32_t* const options = machine_->options() + who.lane;
      for (int head = walk(who, own::kWalkCard), card = links[head].next; card != head;
           card = links[card].next, ++count) {
        options[(kItemRows + count) * kColumnLength] = card;
        options[(kWrittenRows + count) * kColumnLength] = step.number;
      }
      return count;
    });
  }
  switch (code) {
    case draw:
      return each(
          [=, this](const Actor& who, int place, int word) { return dealer(who, word).draw(step.number, place); });
    case walk_hand: return each([=, this](const Actor& who, int seat, int) { begin_walk(who, seat); });
    case next_card:
      return each([=, this](const Actor& who, int, int) {
        const own::Cards& cards = who.cards;
        const int card = walk(who, own::kWalkCard) =
            own::next_card(cards, walk(who, own::kWalkHead), walk(who, own::kWalkCard), walk(who, own::kWalkAfter),
                           walk(who, own::kWalkUntil));
        walk(who, own::kWalkAfter) = static_cast<std::int32_t>(cards.links[card].arrival);
        return std::min(card, blank);
      });
    case withdraw:
      return each([=, this](const Actor& who, int, int) { who.cards.offers > 0 ? dealer(who).end_offer() : void(); });
    case withdraw_others:
      return each([&](const Actor& who, int kept, int) { who.cards.offers > 0 ? dealer(who).withdraw(kept) : void(); });
    case move_card:
      return each([=, this](const Actor& who, int card, int place) {
        dealer(who).move(card, step.number != 0 ? home_of(who.cards, card) : place);
      });
    case draw_from_offer:
      return each([=, this](const Actor& who, int wanted, int word) {
        dealer(who, word).draw_from_offer(step.number, wanted, step.counter != 0);
        begin_walk(who, dealer(who).latest_offer());
      });
    default:
      return each([=, this](const Actor& who, int wanted, int word) {
        who.cards.offers == own::kMaxOffers ? machine_->spoil(who.lane)
                                            : dealer(who, word).offer(code, step.number, wanted, step.counter != 0);
        begin_walk(who, dealer(who).latest_offer());
      });
  }
}

}  // namespace lifesim::lanes
