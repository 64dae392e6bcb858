// The errands that deal cards, and change them and spaces.
#include "engine/track/own/holdings.h"
#include "sim/lanes/effects/own_table.h"

namespace lifesim::lanes {

// For the Dealer. The machine has drawn the first words of luck, in vectors. A plain table keeps no ledger and has no
// cards that change. Its loops then make no call, so they need not read the tables' addresses again for each game.
template <bool kPlain>
struct OwnTable::CardTable {
  const OwnTable& table;
  PlayerEntry who;
  std::array<std::int32_t, 2> words{};
  std::size_t words_used = 0;

  int actor() const { return who.seat(); }

  int pick(std::span<const std::uint16_t> pile) {
    const std::uint32_t word = words_used == 0 ? words[0] : words_used == 1 ? words[1] : table.next_word(who);
    ++words_used;
    ++table.batch_.further(who.word()).at(field::draws);
    return lifesim::below(word, static_cast<int>(pile.size()));
  }

  void moved(int card, int from, int to) const {
    if (from < kMaxPlayers) count(card, from, -1);
    if (to < kMaxPlayers) count(card, to, 1);
  }

  void count(int card, int seat, int sign) const {
    if (!kPlain && table.plan_.own.cards_change) return table.count_changing(who, card, seat, sign);
    std::int32_t* const counters = &table.counter(0, who.lane(), seat);
    const OwnRules::Share* share = table.first_shares_[card];
    const OwnRules::Share* const end = table.first_shares_[card + 1];
    do {
      counters[share->word] += sign * share->amount;
    } while (++share != end);
  }

  void tell(EventKind kind, int seat, int card) const {
    if (!kPlain && table.ledger_ != nullptr && kind != EventKind::release) table.note_card(who, kind, seat, card);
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

inline void OwnTable::note_card(PlayerEntry entry, EventKind kind, int seat, int card) const {
  const own::OwnCard& told = book_->cards[card];
  const int deck = book_->game_decks + told.deck;
  const int game = batch_.further(entry.lane()).get(field::game);
  if (kind == EventKind::hold)
    ledger_->hold(game, deck, told.row, [&] { return actor(entry.lane(), seat).pawn.get(field::player); });
  if (kind == EventKind::draw && ledger_->layout().follows_play())
    ledger_->count(ledger_->layout().drawn(deck, told.row), game);
}

void OwnTable::put_back_cards(const Actor& who) {
  own::Dealer(*book_, who.cards, CardTable<false>{*this, who.entry}).put_back_cards_in_use();
}

// The rule takes a dealer, the actor and the second operand. The last two are words of luck.
template <class Rule>
void OwnTable::each_dealer(const Errand& errand, Rule rule) {
  const auto deal = [&]<bool kPlain> {
    each_actor(errand, [=, this](const Actor& who, int b, int c, int d) {
      return rule(own::Dealer(*book_, who.cards, CardTable<kPlain>{*this, who.entry, {c, d}}), who, b, c);
    });
  };
  ledger_ == nullptr && !plan_.own.cards_change ? deal.template operator()<true>() : deal.template operator()<false>();
}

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

// These move no card.
void OwnTable::help_with_hands(const Errand& errand) {
  const auto step = std::bit_cast<StepErrand>(errand.number);
  const auto walk = [first = errand.frame + step.walk * kColumnLength](const Actor& who,
                                                                       int variable) -> std::int32_t& {
    return first[variable * kColumnLength + who.lane];
  };
  const int blank = book_->no_card();
  const auto each = [&](auto rule) { each_actor(errand, rule); };
  if (errand.what == kCountCopies)
    return each([=, this](const Actor& who, int row, int) {
      return own::copies_held(*book_, who.cards, who.seat, errand.number, row);
    });
  if (errand.what == static_cast<int>(own::Code::walk_hand)) {
    return each([=](const Actor& who, int head, int) {
      walk(who, own::kWalkHead) = walk(who, own::kWalkCard) = head;
      walk(who, own::kWalkAfter) = 0;
      walk(who, own::kWalkUntil) = static_cast<std::int32_t>(who.cards.counts.clock);
    });
  }
  each([=, this](const Actor& who, int, int) {
    const LaneCards& cards = who.cards;
    const int card = walk(who, own::kWalkCard) =
        own::next_card(cards, walk(who, own::kWalkHead), walk(who, own::kWalkCard), walk(who, own::kWalkAfter),
                       walk(who, own::kWalkUntil));
    walk(who, own::kWalkAfter) = static_cast<std::int32_t>(cards.links[card].arrival);
    return std::min(card, blank);
  });
}

void OwnTable::help_with_cards(const Errand& errand) {
  using enum own::Code;
  const auto step = std::bit_cast<StepErrand>(errand.number);
  const auto code = static_cast<own::Code>(errand.what);
  const own::DeckShape deck = book_->decks[code >= draw && code <= draw_from_offer ? step.number : 0];
  const auto deal = [&](auto rule) { each_dealer(errand, rule); };
  if (errand.what == kEndPlay) return deal([](auto dealer, const Actor&, int card, int) { dealer.end_play(card); });
  switch (code) {
    case draw:
      // With the place known, each has a shorter loop.
      if (step.counter != 0)
        return deal([=](auto dealer, const Actor&, int, int) { return dealer.draw(deck, own::kInPlay); });
      return deal([=](auto dealer, const Actor& who, int, int) {
        if (who.seat >= kMaxPlayers) __builtin_unreachable();
        return dealer.draw(deck, who.seat);
      });
    case withdraw:
      return deal(
          [](auto dealer, const Actor& who, int, int) { who.cards.counts.offers > 0 ? dealer.end_offer() : void(); });
    case withdraw_others:
      return deal([](auto dealer, const Actor& who, int kept, int) {
        who.cards.counts.offers > 0 ? dealer.withdraw(kept) : void();
      });
    case move_card:
      return deal([=](auto dealer, const Actor& who, int card, int place) {
        dealer.move(card, step.number != 0 ? own::home_of(who.cards, card) : place);
      });
    case draw_from_offer:
      return deal([=](auto dealer, const Actor&, int wanted, int) {
        dealer.draw_from_offer(deck, wanted, step.counter != 0);
        return dealer.head_of_offer();
      });
    default:
      return deal([=, this](auto dealer, const Actor& who, int wanted, int) {
        who.cards.counts.offers == plan_.own.most_offers ? machine_->spoil(who.lane)
                                                         : dealer.offer(code, deck, wanted, step.counter != 0);
        return dealer.head_of_offer();
      });
  }
}

}  // namespace lifesim::lanes
