// The rules that the track games share: turns, moving, forks, bumping and offers.
#pragma once

#include <bit>

#include "engine/core/events.h"
#include "engine/track/state.h"

namespace lifesim {

// The space where each pawn last landed, all compared at once.
class Pawns {
 public:
  void put(int seat, int space) { spaces_[seat] = static_cast<std::int16_t>(space); }

  bool stand_on(int space) const {
    const auto matches = std::bit_cast<std::array<std::uint64_t, 2>>(spaces_ == static_cast<std::int16_t>(space));
    return (matches[0] | matches[1]) != 0;
  }

 private:
  using Spaces = std::int16_t __attribute__((vector_size(16)));
  static_assert(kMaxSpaces <= INT16_MAX && kMaxPlayers <= sizeof(Spaces) / sizeof(std::int16_t));
  Spaces spaces_ = Spaces{} - 1;
};

// `Own` is the game, which supplies start_turn, spin, land, salary and final_count.
template <class Own, class Rules, class State, class Luck, class Observer>
class TrackPlay {
 public:
  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): each game inherits the constructor
  TrackPlay(const Rules& rules, State& state, Luck& luck, Observer& observer)
      : rules_(rules), state_(state), luck_(luck), observer_(observer), player_(&state.player()) {
    for (int seat = 0; seat < State::kSeats; ++seat) pawns_.put(seat, state.seats[seat].space);
  }

  // Plays on until a player must decide (true) or the game is over (false).
  bool advance() {
    while (true) {
      if (state_.phase == TrackPhase::end_turn) end_turn();
      if (state_.phase == TrackPhase::start_turn) begin_turn();
      if (state_.phase == TrackPhase::spin) own().spin();
      if (state_.phase == TrackPhase::walk) walk();
      if (state_.phase == TrackPhase::decide) return true;
      if (state_.phase == TrackPhase::over) return false;
    }
  }

  // For own rules, which change the mover themselves.
  void follow_mover() { player_ = &state_.player(); }

 protected:
  auto& player() { return *player_; }

  void tell(EventKind kind, std::string_view what, std::int64_t amount = 0) {
    observer_.on({.kind = kind, .seat = state_.mover, .amount = amount, .what = what});
  }

  void tell_card(EventKind kind, int deck, int row) {
    observer_.on({.kind = kind, .seat = state_.mover, .item = row, .deck = deck});
  }

  void receive(int seat, Money amount, int source) {
    state_.seats[seat].cash += amount;
    observer_.on({.kind = EventKind::money, .seat = seat, .amount = amount, .item = source});
  }

  void receive(Money amount, int source) {
    player().cash += amount;
    observer_.on({.kind = EventKind::money, .seat = state_.mover, .amount = amount, .item = source});
  }

  void count(int seat, Money amount, int source) {
    observer_.on({.kind = EventKind::count, .seat = seat, .amount = amount, .item = source});
  }

  void ask(int decision, int options) {
    state_.question = {decision, state_.mover, options, decision};
    state_.phase = TrackPhase::decide;
  }

  bool is_first_turn() { return player().space == rules_.track.nowhere(); }

  void take_route(bool college) {
    tell_start_cash();
    stand_on_start(college);
  }

  void stand_on_start(bool college) {
    player().degree = player().college = college;
    player().space = rules_.track.start(college);
  }

  void begin_luck() { luck_.begin_move(state_.mover, ++state_.spins[state_.mover]); }

  int spin_for(std::string_view purpose, int word) {
    const int number = luck_.spin(word, rules_.track.spinner());
    tell(EventKind::spin, purpose, number);
    return number;
  }

  int spin_to_move() {
    begin_luck();
    ++state_.moves;
    state_.path = player().space;
    state_.steps = spin_for("to move", kMoveWord);
    state_.phase = TrackPhase::walk;
    return state_.steps;
  }

  void take_branch(int branch) {
    state_.path = rules_.track.branch_path(player().space, branch);
    state_.phase = TrackPhase::walk;
  }

  void retire_pawn() {
    player().retired = true;
    --state_.working;
    tell(EventKind::note, "retires");
  }

  int careers_open_to_player() { return player().degree ? rules_.careers.none() : rules_.open_careers; }

  // Draws from the first `eligible` cards of a deck that nobody holds.
  template <class Holder>
  void draw_cards(Offer& offer, int deck, int Holder::* held, int eligible, int wanted, int first_word = kCardWord) {
    if (eligible > FewFreeCards::kMost) [[unlikely]]
      return draw_from<FreeCards>(offer, deck, held, eligible, wanted, first_word);
    draw_from<FewFreeCards>(offer, deck, held, eligible, wanted, first_word);
  }

  const Rules& rules_;
  State& state_;
  Luck& luck_;
  Observer& observer_;

 private:
  Own& own() { return static_cast<Own&>(*this); }

  template <class Cards, class Holder>
  void draw_from(Offer& offer, int deck, int Holder::* held, int eligible, int wanted, int first_word) {
    Cards free(eligible);
#pragma GCC unroll 6
    for (const auto& holder : state_.seats) free.strike(holder.*held);
    if (state_.deal.deck == deck) [[unlikely]] {
      if (state_.deal.seat == state_.mover && state_.deal.card < eligible) {
        offer = {1, {state_.deal.card}};
        state_.deal = {};
        return;
      }
      free.strike(state_.deal.card);
    }
    draw_offer(offer, free, wanted, luck_, first_word);
  }

  void tell_start_cash() {
    observer_.on({.kind = EventKind::money, .seat = state_.mover, .amount = player().cash, .item = kStartCash});
  }

  void begin_turn() {
    ++state_.turns;
    tell(EventKind::turn, "");
    own().start_turn();
  }

  void end_turn() {
    if (state_.working == 0) {
      own().final_count();
      state_.phase = TrackPhase::over;
      return;
    }
    observer_.turn_ended(state_);
    state_.mover = state_.seat_after(state_.mover);
    follow_mover();
    state_.phase = TrackPhase::start_turn;
  }

  void walk() {
    Hop hop = rules_.track.hop(state_.path, state_.steps);
    collect_salary(hop.pay_days());
    while (is_bumped(hop)) {
      observer_.on({.kind = EventKind::pass, .seat = state_.mover, .item = hop.space(), .what = "is bumped on from"});
      hop = rules_.track.hop(hop.space(), 1);
      collect_salary(hop.pay_days());
    }
    player().space = hop.space();
    if (hop.steps_left() > 0) return reach_fork(hop);
    pawns_.put(state_.mover, hop.space());
    observer_.on({.kind = EventKind::land, .seat = state_.mover, .item = hop.space()});
    state_.phase = TrackPhase::end_turn;
    own().land(hop.kind());
  }

  // The mover's own pawn still stands behind, so it never counts.
  bool is_bumped(Hop hop) const {
    const bool occupied = pawns_.stand_on(hop.space());
    const bool bumps = hop.bumps();
    return occupied & bumps;
  }

  void collect_salary(int pay_days) {
    if constexpr (Observer::kListens) {
      for (int day = 0; day < pay_days; ++day) receive(own().salary(), kSalary);
    } else {
      player().cash += pay_days * own().salary();
    }
  }

  void reach_fork(Hop hop) {
    observer_.on({.kind = EventKind::pass, .seat = state_.mover, .item = hop.space(), .what = "is at the fork on"});
    state_.steps = hop.steps_left();
    ask(kFork, static_cast<int>(rules_.track.next(hop.space()).size()));
    state_.question.tag = fork_tag(hop.space());
  }

  // Both follow from the state, and are kept at hand for speed.
  typename State::Seat* player_;
  Pawns pawns_;
};

}  // namespace lifesim
