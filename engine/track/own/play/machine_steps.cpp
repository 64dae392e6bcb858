// What the machine's steps do to money, counters and cards.
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "engine/track/own/cards.h"
#include "engine/track/own/play/machine.h"

namespace lifesim::own {

void Machine::fail(std::string_view problem) const {
  const Rulebook& book = stage_.book;
  if (stage_.own.frames.empty()) throw LimitError(fmt::format("the edition's own rules: {}", problem));
  const Frame& frame = stage_.own.frames.top();
  const bool on_board = frame.setting.space != book.course.nowhere();
  throw LimitError(fmt::format("{}{}: {}", book.routines[frame.routine].name,
                               on_board ? fmt::format(", on space '{}'", book.space_ids[frame.setting.space]) : "",
                               problem));
}

void Machine::fail_on(double value, double least, double most, std::string_view what) const {
  fail(fmt::format("{} of {:.15g} is past the limits of {:.15g} to {:.15g}", what, value, least, most));
}

double Machine::within(double value, double least, double most, std::string_view what) const {
  if (!(value > least - 0.5 && value < most + 0.5)) fail_on(value, least, most, what);
  const auto whole_part = static_cast<double>(static_cast<std::int64_t>(value));
  if (whole_part == value) [[likely]]
    return whole_part;
  return rounded(value);
}

void Machine::check_limits(int seat) const {
  within(static_cast<double>(stage_.pawns[seat]->cash), -kMaxScore, kMaxScore, "cash");
  within(static_cast<double>(stage_.pawns[seat]->score), -kMaxScore, kMaxScore, "a score");
  within(stage_.host.debt(seat), 0, kMaxScore, "a debt");
}

int Machine::source() const {
  const Frame& frame = stage_.own.frames.top();
  const bool by_card = frame.setting.card != stage_.book.no_card();
  return by_card ? stage_.book.cards[frame.setting.card].source : stage_.book.routines[frame.routine].source;
}

void Machine::pay(int payer, int payee, double amount) {
  auto due = static_cast<Money>(within(amount, -kMaxAmount, kMaxAmount, "an amount"));
  if (due < 0) {
    std::swap(payer, payee);
    due = -due;
  }
  const auto is_out = [&](int seat) { return seat != kBank && stage_.table.is_bankrupt(seat); };
  if (due == 0 || payer == payee || is_out(payer) || is_out(payee)) return;
  if (payer != kBank) {
    Money& cash = stage_.pawns[payer]->cash;
    if (cash >= due && !stage_.listening) {
      cash -= due;
    } else {
      due = stage_.host.pay(payer, due, stage_.listening ? source() : 0);
      check_limits(payer);
    }
  }
  if (payee == kBank) return;
  Money& cash = stage_.pawns[payee]->cash;
  cash += due;
  if (cash > static_cast<Money>(kMaxScore)) check_limits(payee);
  if (stage_.listening) stage_.host.tell({.kind = EventKind::money, .seat = payee, .amount = due, .item = source()});
}

void Machine::set_counter(double& counter, int seat, const std::string& name, double value) {
  const double before = std::exchange(counter, within(value, -kMaxScore, kMaxScore, name));
  if (stage_.listening && counter != before) {
    stage_.host.tell(
        {.kind = EventKind::set, .seat = seat, .amount = static_cast<std::int64_t>(counter), .what = name});
  }
}

void Machine::set_fact(int seat, const Settable& fact, double value) {
  const auto wanted = static_cast<std::int64_t>(within(value, 0, static_cast<double>(fact.most), fact.name));
  if (wanted == stage_.sight.read(seat, fact.reading, 0)) return;
  stage_.host.set(seat, fact.reading, wanted);
  stage_.tell({.kind = EventKind::set, .seat = seat, .amount = wanted, .what = fact.name});
  check_limits(seat);
}

int Machine::roll(const Instruction& step) {
  const auto sides = static_cast<int>(within(at(step.b), 1, kMaxAmount, "a die's number of sides"));
  const int mover = stage_.table.mover;
  if (step.number == kFirstOfMove) return stage_.host.spin_to_move(mover, stage_.table.spins[mover], sides);
  const int number = stage_.dice.roll(stage_.next_draw(), sides);
  if (step.number == kMoreOfMove) return number;
  stage_.tell({.kind = EventKind::spin,
               .seat = mover,
               .amount = number,
               .what = step.number == kSpinForEffect ? "for the effect" : "on a die"});
  return number;
}

// `seats` has a bit for each who will do.
inline bool Machine::next_player_among(unsigned seats, const Instruction& step) {
  const CommonTrackState& table = stage_.table;
  const unsigned everyone = (1U << table.players) - 1;
  seats &= everyone & ~stage_.table.bankrupts;
  const int first = whole(step.b);
  const unsigned to_come = ((seats | seats << table.players) >> table.mover & everyone) >> first;
  if (to_come == 0) return false;
  const int place = first + std::countr_zero(to_come);
  at(step.a) = table.seat_after(table.mover, place);
  at(step.b) = place + 1;
  return true;
}

bool Machine::next_player(const Instruction& step) { return next_player_among(~0U, step); }

bool Machine::next_player_with(const Instruction& step) {
  unsigned seats = 0;
#pragma GCC unroll 6
  for (int seat = 0; seat < kMaxPlayers; ++seat)
    seats |= unsigned{stage_.own.counters[seat][step.counter] == at(step.c)} << seat;
  return next_player_among(seats, step);
}

void Machine::begin_walk(Slot walk, int deck, int place) {
  double* variables = &at(walk);
  variables[kWalkDeck] = deck;
  variables[kWalkPlace] = place;
  variables[kWalkAfter] = 0;
  variables[kWalkUntil] = stage_.own.cards.clock;
}

bool Machine::next_card(const Instruction& step) {
  double* walk = &at(step.b);
  const Cards& cards = stage_.own.cards;
  const int card = own::next_card(stage_.book, cards, static_cast<int>(walk[kWalkDeck]),
                                  static_cast<int>(walk[kWalkPlace]), walk[kWalkAfter], walk[kWalkUntil]);
  if (card < 0) return false;
  at(step.a) = card;
  walk[kWalkAfter] = cards.arrivals[card];
  return true;
}

int Machine::copies_held(const Instruction& step) const {
  const Rulebook& book = stage_.book;
  const int seat = whole(step.b);
  const int row = whole(step.c);
  if (step.number < book.game_decks) return stage_.sight.held_row(seat, step.number) == row;
  return own::copies_held(book, stage_.own.cards, seat, step.number - book.game_decks, row);
}

void Machine::tell_card(EventKind kind, int seat, int card) const {
  if (!stage_.listening) return;
  const OwnCard& told = stage_.book.cards[card];
  stage_.host.tell({.kind = kind, .seat = seat, .item = told.row, .deck = stage_.book.game_decks + told.deck});
}

void Machine::move_card(int card, int place) {
  if (card == stage_.book.no_card()) return;
  const int from = stage_.own.cards.places[card];
  if (from == place) return;
  own::move_card(stage_.book, stage_.own, card, place);
  if (from < kMaxPlayers) tell_card(EventKind::release, from, card);
  if (place < kMaxPlayers) tell_card(EventKind::hold, place, card);
}

bool Machine::is_dealt(int deck) const {
  const Cards& cards = stage_.own.cards;
  return cards.dealt_seat == stage_.table.mover && stage_.book.cards[cards.dealt_card].deck == deck;
}

int Machine::draw(int deck, int place) {
  Cards& cards = stage_.own.cards;
  int card = cards.dealt_card;
  if (is_dealt(deck)) {
    cards.dealt_seat = kNobody;
  } else {
    if (cards.in_pile[deck] == 0) shuffle_discards_in(stage_.book, stage_.own, deck);
    if (cards.in_pile[deck] == 0) return stage_.book.no_card();
    const int picked = stage_.dice.pick_card(stage_.next_draw(), pile_of(stage_.book, cards, deck));
    card = cut_to(stage_.book, cards, deck, picked);
  }
  tell_card(EventKind::draw, stage_.table.mover, card);
  move_card(card, place);
  return card;
}

// A card that was held back for the player is the first to be drawn, and the only one to choose from.
bool Machine::offer(const Instruction& step) {
  Cards& cards = stage_.own.cards;
  if (cards.offers == kMaxOffers) return false;
  const int deck = step.number;
  const int place = kFirstOffer + cards.offers++;
  const bool stands_alone = is_dealt(deck) && step.counter != 0;
  if (step.code == Code::offer_for_sifting || (step.code == Code::offer_all && !stands_alone)) {
    if (is_dealt(deck) && step.code == Code::offer_for_sifting) move_card(cards.dealt_card, place);
    for (int card = stage_.book.decks[deck].first_card; cards.in_pile[deck] + cards.discarded[deck] > 0; ++card) {
      if (cards.places[card] == kInPile || cards.places[card] == kDiscarded) move_card(card, place);
    }
  } else {
    auto wanted = static_cast<int>(within(at(step.b), -kMaxAmount, kMaxAmount, "a number of cards"));
    if (stands_alone) wanted = std::min(wanted, 1);
    while (wanted > 0 && draw(deck, place) != stage_.book.no_card()) --wanted;
  }
  begin_walk(step.a, deck, place);
  return true;
}

// A card held back for the player waits for their next draw if it was sifted out.
void Machine::draw_from_offer(const Instruction& step) {
  Cards& cards = stage_.own.cards;
  const OwnDeck& deck = stage_.book.decks[step.number];
  const int place = kFirstOffer + cards.offers - 1;
  const int dealt = is_dealt(step.number) ? cards.dealt_card : -1;
  // Those of the pile fill it from the front, and the discards from the back.
  std::array<std::uint16_t, kMaxDeck> sifted;
  std::size_t left = 0;
  std::size_t discards = 0;
  for (int card = deck.first_card; card < deck.first_card + deck.cards; ++card) {
    if (cards.places[card] != place || card == dealt) continue;
    sifted[cards.was_discarded[card] ? kMaxDeck - ++discards : left++] = static_cast<std::uint16_t>(card);
  }
  double wanted = within(at(step.b), -kMaxAmount, kMaxAmount, "a number of cards");
  const bool offers_dealt = dealt >= 0 && cards.places[dealt] == place && wanted > 0;
  withdraw(-1);
  if (dealt >= 0) move_card(dealt, kHeldBack);
  if (offers_dealt) {
    draw(step.number, place);
    wanted = step.counter != 0 ? 0 : wanted - 1;
  }
  for (; wanted > 0 && left + discards > 0; --wanted) {
    if (left == 0) {
      shuffle_discards_in(stage_.book, stage_.own, step.number);
      for (; discards > 0; --discards) sifted[left++] = sifted[kMaxDeck - discards];
    }
    std::uint16_t& card = sifted[stage_.dice.pick_card(stage_.next_draw(), {sifted.data(), left})];
    tell_card(EventKind::draw, stage_.table.mover, card);
    move_card(std::exchange(card, sifted[--left]), place);
  }
  begin_walk(step.a, step.number, place);
}

// Puts the cards of the latest offer back where they came from.
void Machine::withdraw(int kept_card) {
  const Cards& cards = stage_.own.cards;
  const auto place = static_cast<std::uint8_t>(kFirstOffer + cards.offers - 1);
  const std::uint8_t* first = cards.places.data();
  const std::uint8_t* end = first + stage_.book.no_card();
  for (const std::uint8_t* at = first;
       (at = static_cast<const std::uint8_t*>(std::memchr(at, place, end - at))) != nullptr; ++at) {
    const auto card = static_cast<int>(at - first);
    if (card != kept_card) own::move_card(stage_.book, stage_.own, card, home_of(cards, card));
  }
}

bool Machine::change(const Instruction& step) {
  const Rulebook& book = stage_.book;
  State& own = stage_.own;
  const int mover = stage_.table.mover;
  switch (step.code) {
    case Code::set_shared:
      set_counter(own.shared[step.number], mover, book.shared_names[step.number], at(step.b));
      break;
    case Code::set_fact: set_fact(whole(step.a), book.settable[step.number], at(step.b)); break;
    case Code::offer:
    case Code::offer_all:
    case Code::offer_for_sifting: return offer(step);
    case Code::draw_from_offer: draw_from_offer(step); break;
    case Code::walk_hand: begin_walk(step.a, step.number, whole(step.b)); break;
    case Code::withdraw:
      withdraw(-1);
      --own.cards.offers;
      break;
    case Code::withdraw_others: withdraw(whole(step.a)); break;
    case Code::move_card:
      move_card(whole(step.a), step.number != 0 ? home_of(own.cards, whole(step.a)) : whole(step.b));
      break;
    case Code::take_branch:
      stage_.traveller().branch_number = static_cast<int>(within(at(step.b), 1, kMaxBranches, "a branch"));
      break;
    case Code::go_by_space: stage_.traveller().branch_space = whole(step.b); break;
    case Code::miss_turn:
      ++stage_.traveller().turns_to_miss;
      stage_.note("will miss a turn");
      break;
    case Code::spin_again: stage_.traveller().spins_again = true; [[fallthrough]];
    default:
      if (own.queued.full() || !stage_.has_time()) return false;
      own.queued.push({static_cast<Task::Kind>(step.number), static_cast<std::uint8_t>(mover),
                       static_cast<int>(within(at(step.b), -kMaxSpaces, kMaxSpaces, "a move"))});
  }
  return true;
}

}  // namespace lifesim::own
