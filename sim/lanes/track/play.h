// The rules of engine/track/play.h: turns, moving, forks and bumping. Every game of a batch makes one move in each
// step, whoever its mover is.
#pragma once

#include "sim/lanes/track/detours.h"
#include "sim/lanes/track/table.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// `Own` is the game. In the order of play, it supplies:
//   set_out         its part of the new games
//   start_turn      for a row whose turn has just passed: where the new mover will move
//   open_turn       for the games whose mover will: queues what comes before the spin
//   start_turns     serves the queues of what comes before the spin, `first_turns_` among them
//   spinning        the games of a row whose mover spins
//   after_spin      what the number brings about by itself, and `before_walking` to serve any queues of that
//   kind_at_rest    the kind of space on which a mover who stays put acts
//   salary          the mover's
//   land            what the space does, along the rows from `arrive_and` on, and `act` to serve what that has queued
//   holdings        a player's money and debts together, as TrackPlan::most_holdings limits them
//   final_count     sets the scores
template <class Own, class Plan, class View, int kSeats>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): classic derives from this through layers of its own
class TrackPlay : public TrackTable<Plan, View, kSeats> {
  using Base = TrackTable<Plan, View, kSeats>;

 public:
  using Base::Base;

  void play(const BatchOrder& order) {
    clerk_.open(order.ledger);
    if (order.rollouts.empty()) {
      Base::seat_players(order.first, order.outcomes);
      own().set_out();
    } else {
      Base::seat_rollouts(order);
    }
    detours_.open(order.detours, Base::games_);
    const bool watched = plan_.may_overflow || !order.rollouts.empty() || detours_.exist();
    for (int playing = Base::games_with_spares(); playing > 0; playing = Base::gather_unfinished(playing)) {
      batch_.open_rows(playing);
      for (int steps = 0; steps < kStepsBetweenGatherings; ++steps) {
        step();
        if (watched) batch_.each_row([&](const Row& games) { stop_before_overflow(games); });
      }
    }
    detours_.close(Base::games_with_spares());
    batch_.open_rows(Base::games_);
    batch_.each_row([&](const Row& games) { own().final_count(games); });
    if (clerk_.records()) clerk_.catch_up();
    Base::write_outcomes();
  }

 protected:
  using Base::batch_, Base::clerk_, Base::philox_, Base::plan_;

  // Gives where the player took the college route.
  HWY_INLINE Mask take_route(const Picked& games) const {
    const Mask college = Base::agrees(kCollege, games);
    games.add(field::college, one_if(college));
    games.add(field::degree, one_if(college));
    games.set(field::space, when(college, plan_.track.start(true), plan_.track.start(false)));
    clerk_.money(games, kStartCash, plan_.start_cash);
    return college;
  }

  template <class Access>
  HWY_INLINE Ints spin_for(const Games<Access>& games, int word) const {
    return below(games.get(field::luck(word)), plan_.spinner) + 1;
  }

  template <class Access>
  HWY_INLINE void retire_pawn(const Games<Access>& games) const {
    if (clerk_.records()) clerk_.count(games, kWorkingTurns, divide(games.get(field::turns) - 1, plan_.by_players) + 1);
    games.add(field::retired, 1);
    games.add(field::working, -1);
  }

  // Unrolled, so that each rival's columns are known when compiling.
  template <class Rule>
  HWY_INLINE void each_rival(Rule rule) const {
    const int players = plan_.players;
    HWY_UNROLL(8)
    for (int place = 1; place < kSeats; ++place) {
      if (place >= players) break;
      rule(place);
    }
  }

  // The first of the game's passes over the landings.
  template <class Rule>
  HWY_INLINE void arrive_and(Rule rule) {
    each_busy_row([&](const Row& games) {
      const Hops hop{games.get(field::hop)};
      end_move(games, hop);
      rule(games, hop.kind());
    });
  }

  template <class Rule>
  HWY_INLINE void each_landing(Rule rule) {
    each_busy_row([&](const Row& games) { rule(games, Hops{games.get(field::hop)}.kind()); });
  }

  // The landings of every kind share a queue, since a push costs the same however few games it takes.
  HWY_INLINE void wait_to_act(const Row& games, Ints kind) {
    landings_.push(games.numbers() | kind << kKindShift, games.chosen());
  }

  template <class Rule>
  HWY_INLINE void serve_landings(int kind, Rule rule) {
    if ((kinds_landed_on_ >> kind & 1) == 0) return;
    pick_landings(kind);
    batch_.serve(landed_, rule);
  }

  Queue first_turns_;

 private:
  HWY_INLINE Own& own() { return static_cast<Own&>(*this); }

  // A call on the clerk costs a loop its registers even when it is skipped, so plain runs get a copy without any.
  template <class Rule>
  HWY_INLINE void each_busy_row(Rule rule) {
    clerk_.records() ? batch_.each_row(rule) : batch_.template each_row<true>(rule);
  }

  void step() {
    if (clerk_.follows_play()) end_rounds();
    pass_turns();
    if (plan_.has_assets) detours_.note_standings(halfway_);
    batch_.serve(halfway_, [&](const Picked& games) { note_standings(games); });
    own().start_turns();
    batch_.each_row([&](const Row& games) { begin_move(games); });
    each_busy_row([&](const Row& games) { spin(games); });
    own().before_walking();
    while (bumped_.size() + at_fork_.size() > 0) {
      batch_.serve(at_fork_, [&](const Picked& games) { take_branch(games); });
      batch_.serve(bumped_, [&](const Picked& games) { bump(games); });
    }
    if (clerk_.follows_play()) batch_.each_row([&](const Row& games) { tell_landing(games); });
    own().land();
    close_landings();
    own().act();
    landings_.clear();
    if (detours_.exist()) detours_.take();
  }

  // With the number of players fixed, the rotation unrolls.
  template <int kPlayers = 1>
  void pass_turns() {
    if constexpr (kPlayers < kSeats) {
      if (plan_.players > kPlayers) return pass_turns<kPlayers + 1>();
    }
    each_busy_row([&](const Row& games) { pass_turn<kPlayers>(games); });
  }

  // The players change places, so that the mover is always first.
  template <int kPlayers>
  HWY_INLINE void pass_turn(const Row& games) {
    Ints phase = when(games.get(field::working) == 0, kIdle, games.get(field::phase));
    const Row passing = games.where(phase == kTurnOver);
    const Ints turns = games.get(field::turns);
    passing.add(field::turns, 1);
    HWY_UNROLL(8)
    for (int column = 0; column < Own::kPlayerColumns; ++column) passing.rotate<kPlayers>({column});
    Mask will_move = own().start_turn(passing);
    if (detours_.exist()) detours_.miss_turns(games, will_move, phase);
    own().open_turn(games.where(will_move));
    games.set(field::phase, phase + only(will_move, kMustSpin - kTurnOver));
    passing.where(turns == plan_.halfway_turn).seldom_send_to(halfway_);
    games.where(will_move & (games.get(field::space) == plan_.nowhere)).seldom_send_to(first_turns_);
  }

  HWY_INLINE void stop_before_overflow(const Row& games) {
    Ints most = 0;
    for (int place = 0; place < plan_.players; ++place) most = max(most, own().holdings(games, place));
    const Row stopping = games.where((most > plan_.most_holdings) | (games.get(field::turns) > plan_.most_turns));
    stopping.set(field::working, 0);
    stopping.set(field::moves, kOverflowed);
  }

  HWY_INLINE void note_standings(const Picked& games) const {
    const View view(plan_, philox_, games, 0);
    for (int place = 0; place < plan_.players; ++place)
      games.set(field::halfway(0), games.get(field::seat.of(place)), view.worth(place));
  }

  // As the last seat's turn ends, each seat is one place further on than its number.
  void end_rounds() {
    batch_.each_row([&](const Row& games) {
      const Mask passing = (games.get(field::phase) == kTurnOver) & (games.get(field::working) > 0);
      games.where(passing & (games.get(field::seat) == plan_.players - 1) & (games.get(field::turns) > 0))
          .send_to(round_ends_);
    });
    batch_.serve(round_ends_, [&](const Picked& games) {
      const View view(plan_, philox_, games, 0);
      std::array<std::array<std::int32_t, kLanes>, kSeats> worths;
      for (int seat = 0; seat < plan_.players; ++seat)
        store(view.worth(seat + 1 < plan_.players ? seat + 1 : 0), worths[seat].data());
      const Spilled numbers(when(games.chosen_once(), games.get(field::game), -1));
      const Spilled rounds(divide(games.get(field::turns), plan_.by_players));
      for (int lane = 0; lane < kLanes && numbers.values[lane] >= 0; ++lane)
        clerk_.ledger().end_round(numbers.values[lane], rounds.values[lane],
                                  [&](int seat) { return worths[seat][lane]; });
    });
  }

  HWY_INLINE void tell_landing(const Row& games) const {
    clerk_.land(games.where(games.get(field::phase) == kMustSpin), Hops{games.get(field::hop)}.space());
  }

  HWY_INLINE void begin_move(const Row& games) {
    own().spinning(games).add(field::spins, 1);
    begin_luck(philox_, games);
  }

  // A player who does not move makes a hop to their own space.
  HWY_INLINE void spin(const Row& games) {
    const Mask moving = games.get(field::phase) == kMustSpin;
    const Ints number = spin_for(games, kMoveWord);
    const Ints space = games.get(field::space);
    games.where(moving).add(field::moves, 1);
    own().after_spin(games, moving, number);
    const Ints standing_still = space | own().kind_at_rest(games, number) << Hop::kKindShift;
    Hops hop = hop_from(plan_, space, number);
    if (detours_.exist()) detours_.heed_spin(games.where(moving), number, hop);
    walk(games, {when(moving, hop.bits, standing_still)});
  }

  template <class Access>
  HWY_INLINE void walk(const Games<Access>& games, Hops hop) {
    games.set(field::hop, hop.bits);
    Mask occupied = everywhere(false);
    each_rival([&](int place) { occupied = occupied | (games.get(field::space.of(place)) == hop.space()); });
    games.where(occupied & hop.bumps()).send_to(bumped_);
    if (plan_.most_branches > 1) games.where(hop.waits_on_fork()).send_to(at_fork_);
  }

  // Pay days add up in the hop until the pawn arrives.
  HWY_INLINE void bump(const Picked& games) {
    const Hops hop{games.get(field::hop)};
    walk(games, {hop_from(plan_, hop.space(), 1).bits + (hop.pay_days() << Hop::kPayDaysShift)});
  }

  template <class Access>
  HWY_INLINE void arrive(const Games<Access>& games, Hops hop) {
    games.set(field::space, hop.space());
    Base::receive(games, hop.pay_days() * own().salary(games), kSalary);
  }

  HWY_INLINE void take_branch(const Picked& games) {
    const Hops hop{games.get(field::hop)};
    arrive(games, hop);
    const Ints first_path = gather(plan_.track.first_branches().data(), hop.space());
    const Ints branches = gather(plan_.branches.data(), hop.space());
    Menu paths;
    for (int branch = 0; branch < plan_.most_branches; ++branch)
      paths.add(branch < branches, first_path + only(branch < branches, branch));
    const Ints branch = Base::choose(kFork, games, paths, hop.space() + fork_tag(0));
    clerk_.among(games, kFork, paths, branch, plan_.branch_spaces);
    const Hops onward = hop_from(plan_, first_path + branch, hop.steps_left());
    if (plan_.keeps_branches) detours_.note_branches(games, branch, onward);
    walk(games, onward);
  }

  HWY_INLINE void end_move(const Row& games, Hops hop) {
    arrive(games, hop);
    games.set(field::phase, when(is_in(hop.kind(), Own::kKindsThatSpinAgain), kMustSpin, kTurnOver));
  }

  HWY_NOINLINE void pick_landings(int kind) {
    const std::span<const std::int32_t> landings = landings_.games();
    for (std::size_t seen = 0; seen < landings.size(); seen += kLanes) {
      const Ints landing = load(&landings[seen]);
      landed_.push(extract(landing, 0, kKindShift), (landing >> kKindShift) == kind);
    }
  }

  // Notes which kinds there are, and fills the last vector with none.
  HWY_INLINE void close_landings() {
    landings_.pad(kPlain << kKindShift);
    const std::span<const std::int32_t> landings = landings_.games();
    Ints kinds = 0;
    for (std::size_t seen = 0; seen < landings.size(); seen += kLanes)
      kinds = kinds | Ints(1) << (load(&landings[seen]) >> kKindShift);
    kinds_landed_on_ = 0;
    for (const Spilled lanes(kinds); const int some : lanes.values) kinds_landed_on_ |= some;
  }

  static constexpr int kKindShift = 16;
  static constexpr int kStepsBetweenGatherings = 2;

  int kinds_landed_on_ = 0;  // a bit for each
  TrackDetours detours_{plan_, batch_};
  Queue halfway_;
  Queue round_ends_;
  Queue bumped_;
  Queue at_fork_;
  Queue landings_;
  Queue landed_;  // on the kind being served
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
