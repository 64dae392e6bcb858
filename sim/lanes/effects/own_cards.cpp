// The errands that deal cards, and change them and spaces.
#include "engine/track/own/holdings.h"
#include "sim/lanes/effects/own_table.h"

namespace lifesim::lanes {

// For the Dealer. The machine has drawn the first words of luck, in vectors. Totals and the ledger are brought up to
// date afterwards, since a processor overlaps the games of two short loops far better than those of one long one.
struct OwnTable::CardTable {
  const OwnTable& table;
  PlayerEntry who;
  CardNews*& news;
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
    if (from < kMaxPlayers) add_news(from, card, -1);
    if (to < kMaxPlayers) add_news(to, card, 1);
  }

  void tell(EventKind kind, int seat, int card) const {
    if (kind == EventKind::draw && table.ledger_ != nullptr) add_news(seat, card, 0);
  }

  void add_news(int seat, int card, std::int16_t held) const {
    *news++ = {static_cast<std::uint16_t>(PlayerEntry::of(who.lane(), seat, 0)), static_cast<std::uint16_t>(card),
               held};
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

inline void OwnTable::note_card(CardNews news) const {
  const PlayerEntry holder{news.holder};
  const own::OwnCard& card = book_->cards[news.card];
  const int deck = book_->game_decks + card.deck;
  const int game = batch_.further(holder.lane()).get(field::game);
  if (news.held > 0)
    ledger_->hold(game, deck, card.row, [&] { return actor(holder.lane(), holder.seat()).pawn.get(field::player); });
  if (news.held == 0 && ledger_->layout().follows_play()) ledger_->count(ledger_->layout().drawn(deck, card.row), game);
}

[[gnu::noinline]] void OwnTable::take_in(std::span<const CardNews> all) const {
  const OwnRules& own = plan_.own;
  for (const auto [holder, card, held] : all) {
    if (own.cards_change) {
      const Actor who = actor(PlayerEntry{holder}.lane(), PlayerEntry{holder}.seat());
      count_row(*book_, changing(who), own::Area::card, card, who.seat, held, adding_to(who));
      continue;
    }
    for (std::size_t share = own.first_shares[card]; share < own.first_shares[card + 1]; ++share)
      words_[holder + own.shares[share].word] += held * own.shares[share].amount;
  }
  if (ledger_ != nullptr) std::ranges::for_each(all, [this](CardNews news) { note_card(news); });
}

[[gnu::noinline]] void OwnTable::count_left(std::span<const std::int32_t> players) const {
  for (const int deck : plan_.own.counted_decks) {
    for (const std::int32_t player : players)
      shared(book_->shared_names.size() + deck, lane_of(player)) = actor({player}).cards.counts.decks[deck].left();
  }
}

// No card in use is in a hand, so there is no news.
void OwnTable::put_back_cards(const Actor& who) {
  CardNews* none = nullptr;
  own::Dealer(*book_, who.cards, CardTable{*this, who.entry, none}).put_back_cards_in_use();
  count_left({&who.lane, 1});
}

// The rule takes a dealer, the actor and the second operand. The last two are words of luck.
template <class Rule>
[[gnu::noinline, gnu::flatten]] void OwnTable::each_dealer(Errand errand, Rule rule) {
  constexpr std::size_t kGames = 64;
  constexpr std::size_t kMostNewsOfAGame = kMaxDeck + 2;
  std::array<CardNews, kGames * kMostNewsOfAGame> news;
  const std::span<const std::int32_t> places = errand.places;
  for (auto left = places; !left.empty(); left = left.subspan(errand.places.size())) {
    errand.places = left.first(std::min(kGames, left.size()));
    CardNews* end = news.data();
    each_place(errand, [=, this, &end](const Actor& who, int b, int c, int d) {
      return rule(own::Dealer(*book_, who.cards, CardTable{*this, who.entry, end, {c, d}}), who, b, c);
    });
    take_in({news.data(), end});
  }
  // Games that were passed over take no harm from it.
  count_left({errand.operands.front(), static_cast<std::size_t>(places.back()) + 1});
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
        return dealer.draw(deck, std::min(who.seat, kMaxPlayers - 1));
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
