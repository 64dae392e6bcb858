// The rules of engine/track/play.h: turns, moving, forks and bumping. Every game of a batch makes one move in each
// step, whoever its mover is.
#pragma once

#include "sim/lanes/track/effects.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// `Own` is the game. It supplies these:
//   collect_salary  for some pay days
//   land       what the space does, along the rows from `arrive_and` on
//   holdings   a player's money and debts together, as TrackPlan::most_holdings limits them
//   final_count  sets the scores
// It may also hide any of the rules that do nothing here.
template <class Own, class Plan, int kSeats>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): classic derives from this through layers of its own
class TrackPlay : public TrackEffects<Plan, kSeats> {
  using Base = TrackEffects<Plan, kSeats>;

 public:
  using Base::Base;

  void play(const BatchOrder& order) {
    clerk_.open(order.ledger);
    Base::own_table_.open(machine_);
    if (order.rollouts.empty()) {
      Base::seat_players(order);
      own().set_out();
      if (plan_.has_own_rules()) Base::open_games();
    } else {
      Base::seat_rollouts(order);
    }
    is_watched_ = plan_.may_overflow || !order.rollouts.empty() || plan_.has_own_rules();
    for (int playing = Base::games_with_spares(); playing > 0; playing = Base::gather_unfinished(playing)) {
      if (plan_.cancelled != nullptr && plan_.cancelled->load(std::memory_order_relaxed)) return;
      batch_.open_rows(playing);
      for (int steps = 0; steps < kStepsBetweenGatherings; ++steps)
        plan_.has_own_rules() ? step<true>() : step<false>();
      if constexpr (kChecked) check_invariants(playing);
    }
    batch_.open_rows(Base::games_);
    stop_all_before_overflow();
    if (plan_.has_own_rules()) Base::close_games();
    batch_.each_row([&](const Row& games) { own().final_count(games); });
    if (clerk_.records()) clerk_.catch_up();
    Base::write_outcomes();
  }

 protected:
  using Base::batch_, Base::clerk_, Base::machine_, Base::philox_, Base::plan_;

  ~TrackPlay() = default;

  static constexpr int kWordsOfLuck = kWordsPerBlock;  // that the game's rules read of a spin's

  // A game's rules, in the order of play.
  static void set_out() {}
  // For a row whose turn has just passed. Gives where the new mover will move.
  HWY_INLINE static Mask start_turn(const Row& games) { return games.chosen() & !games.has(field::retired); }
  HWY_INLINE static void begin_route(const Picked& /*games*/, Mask /*college*/) {}
  // Queues what comes before the spin, for `before_spinning` to serve.
  HWY_INLINE static void open_turn(const Row& /*games*/) {}
  static void before_spinning() {}
  HWY_INLINE static Row spinning(const Row& games) { return games.where(games.get(field::phase) == kMustSpin); }
  // What the number brings about by itself, for `before_walking` to finish.
  HWY_INLINE static void after_spin(const Row& /*games*/, Mask /*moving*/, Ints /*number*/) {}
  static void before_walking() {}
  // The kind of space on which a mover who stays put acts.
  HWY_INLINE static Ints kind_at_rest(const Row& /*games*/, Ints /*number*/) { return kPlain; }
  // Serves what `land` has queued.
  static void act() {}
  // One that effects call for, and that is no code of the game's plan.
  static void deed(int /*deed*/, std::span<const std::int32_t> /*games*/) {}

  template <class Access>
  HWY_INLINE Ints spin_for(const Games<Access>& games, int word) const {
    return below(games.get(field::luck(word)), plan_.spinner) + 1;
  }

  template <class Access>
  HWY_INLINE void retire_pawn(const Games<Access>& games) const {
    if (clerk_.records(games))
      clerk_.count(games, kWorkingTurns,
                   divide(games.get(field::turns) + (plan_.players - 1) - games.get(field::seat), plan_.by_players));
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
      const Hops hop{games.get(kinds_)};
      if (kinds_.column == field::hop.column) arrive(games, hop);
      games.set(field::phase, when(is_in(hop.kind(), Own::kKindsThatSpinAgain), kMustSpin, kTurnOver));
      rule(games, hop.kind());
    });
  }

  template <class Rule>
  HWY_INLINE void each_landing(Rule rule) {
    each_busy_row([&](const Row& games) { rule(games, Hops{games.get(kinds_)}.kind()); });
  }

  // The landings of every kind share a queue, since a push costs the same however few games it takes.
  HWY_INLINE void wait_to_act(const Row& games, Ints kind) {
    landings_.push(games.numbers() | kind << kKindShift, games.chosen());
  }

  // Until the next call.
  HWY_INLINE std::span<const std::int32_t> landed_on(int kind) {
    if ((kinds_landed_on_ >> kind & 1) != 0) pick_landings(kind);
    return landed_.take();
  }

 private:
  HWY_INLINE Own& own() { return static_cast<Own&>(*this); }

  // A call on the clerk costs a loop its registers even when it is skipped, so plain runs get a copy without any.
  template <class Rule>
  HWY_INLINE void each_busy_row(Rule rule) {
    clerk_.records() ? batch_.each_row(rule) : batch_.template each_row<true>(rule);
  }

  template <bool kOwn>
  void step() {
    if constexpr (!kOwn) stop_all_before_overflow();  // own rules always look, as the turn passes
    if (clerk_.follows_play()) end_rounds();
    pass_turns<kOwn>();
    note_standings();
    const std::span<const std::int32_t> first_turns = first_turns_.take();
    Base::ask_whether(plan_.route_decision, first_turns,
                      [&](const Picked& games, Mask college) { take_route(games, college); });
    if constexpr (kOwn) open_own_turns(first_turns);
    own().before_spinning();
    kOwn ? spin_by_own_rules() : spin();
    for (int stretch = 0; bumped_.size() + at_fork_.size() + at_own_rules_.size() > 0; ++stretch) {
      if (kOwn && stretch == kMostStretchesOfAMove) give_up_walks();
      take_branches();
      batch_.serve(bumped_, [&](const Picked& games) { bump(games); });
      if constexpr (kOwn) walk_by_own_rules();
    }
    if (clerk_.follows_play()) batch_.each_row([&](const Row& games) { tell_landing(games); });
    if (plan_.own.has_side_luck) Base::use_side_luck();
    act_on_spaces(field::hop);
    if constexpr (kOwn) Base::end_own_moves();
  }

  HWY_NOINLINE void act_on_spaces(Field kinds) {
    kinds_ = kinds;
    own().land();
    close_landings();
    own().act();
    landings_.clear();
  }

  // With the number of players fixed, the rotation unrolls.
  template <bool kOwn, int kPlayers = 1>
  void pass_turns() {
    if constexpr (kPlayers < kSeats) {
      if (plan_.players > kPlayers) return pass_turns<kOwn, kPlayers + 1>();
    }
    const auto pass = [&](const Row& games) { pass_turn<kOwn, kPlayers>(games); };
    if constexpr (kOwn) {
      batch_.each_row(pass);
    } else {
      each_busy_row(pass);
    }
  }

  // The players change places, so that the mover is always first.
  template <bool kOwn, int kPlayers>
  HWY_INLINE void pass_turn(const Row& games) {
    if constexpr (kOwn) stop_before_overflow(games, kPlayers);
    Ints phase = when(games.get(field::working) == 0, kIdle, games.get(field::phase));
    const Row passing = games.where(phase == kTurnOver);
    const Ints turns = games.get(field::turns);
    passing.add(field::turns, 1);
    HWY_UNROLL(8)
    for (int column = 0; column <= Own::kLastOfPlayer.column; column += kMaxPlayers) passing.rotate<kPlayers>({column});
    Mask will_move = own().start_turn(passing);
    if constexpr (kOwn) {
      phase = Base::template pass_own_turn<kPlayers>(passing, will_move, phase);
      will_move = will_move & (phase == kBeginsTurn);
      if (!Base::has_own_turns()) phase = open_own_turn(games, phase, games.get(field::space) != plan_.nowhere);
    } else {
      own().open_turn(games.where(will_move));
      phase = phase + only(will_move, kMustSpin - kTurnOver);
    }
    games.set(field::phase, phase);
    passing.where(turns == plan_.halfway_turn).seldom_send_to(halfway_);
    games.where(will_move & (games.get(field::space) == plan_.nowhere)).seldom_send_to(first_turns_);
  }

  HWY_INLINE void take_route(const Picked& games, Mask college) {
    games.set(field::college, one_if(college));
    games.set(field::degree, one_if(college));
    games.set(field::space, when(college, plan_.track.start(true), plan_.track.start(false)));
    if (!plan_.has_own_rules()) clerk_.money(games, kStartCash, plan_.start_cash);
    if (plan_.own.has_side_luck) games.set(field::side_move, 0);
    own().begin_route(games, college);
  }

  void open_own_turns(std::span<const std::int32_t> first_turns) {
    machine_.run(plan_.own.setting_out, first_turns);
    if (!Base::has_own_turns() && first_turns.empty()) return;  // they were opened as they passed
    if (Base::has_own_turns()) Base::begin_own_turns();
    batch_.each_row([&](const Row& games) {
      games.set(field::phase, open_own_turn(games, games.get(field::phase), everywhere()));
    });
  }

  // Gives the phase.
  HWY_INLINE Ints open_own_turn(const Row& games, Ints phase, Mask is_ready) {
    const Mask opens = is_ready & is_in(phase, set_of(kBeginsTurn, kOpensTurn));
    own().open_turn(games.where(opens));
    return when(opens, kMustSpin, phase);
  }

  template <class Access>
  HWY_INLINE Mask might_overflow(const Games<Access>& games, int players) {
    Ints most = 0;
    for (int place = 0; place < players; ++place) most = max(most, own().holdings(games, place));
    return most > plan_.most_holdings;
  }

  HWY_INLINE void stop_before_overflow(const Row& games, int players) {
    Mask stops = might_overflow(games, players);
    if (plan_.has_own_rules()) stops = stops | Base::is_spoiled(games);
    if (HWY_UNLIKELY(any(stops))) Base::stop(games.where(stops));
  }

  void stop_all_before_overflow() {
    if (is_watched_) batch_.each_row([&](const Row& games) { stop_before_overflow(games, plan_.players); });
  }

  // The game's rules run along the rows, so the other games act as on a plain space.
  void do_kind(int kind, std::span<const std::int32_t> listed) final {
    batch_.each_row([&](const Row& games) {
      games.set(field::kept_phase, games.get(field::phase));
      games.set(field::kind_done, kPlain << Hop::kKindShift);
    });
    batch_.visit(listed, [&](const Picked& games) {
      games.set(field::kind_done, kind << Hop::kKindShift);
      games.set(field::side_move, games.get(field::side_moves));
      begin_luck(plan_, philox_, games);
    });
    act_on_spaces(field::kind_done);
    batch_.each_row([&, heeds_spin = !plan_.own.book->spec.kinds[kind].landmark](const Row& games) {
      games.where((games.get(field::phase) == kMustSpin) & everywhere(heeds_spin)).set(field::spins_again, 1);
      games.set(field::phase, games.get(field::kept_phase));
      games.where(might_overflow(games, plan_.players)).set(field::spoiled, 1);
    });
  }

  void do_deed(int deed, std::span<const std::int32_t> listed) final {
    own().deed(deed, listed);
    batch_.visit(
        listed, [&](const Picked& games) { games.where(might_overflow(games, plan_.players)).set(field::spoiled, 1); });
  }

  void check_invariants(int games) {
    stop_all_before_overflow();
    for (int lane = 0; lane < games; ++lane) {
      const OneGame game = batch_.game(lane);
      if (game.get(field::moves) == kOverflowed) continue;
      const std::string_view broken = plan_.broken_invariant(game);
      require(broken.empty(), broken);
      if (!plan_.has_own_rules()) continue;
      const std::string_view broken_by_effects = Base::own_table_.broken_invariant(lane);
      require(broken_by_effects.empty(), broken_by_effects);
    }
  }

  // `note` is given each vector, and a way to read the standing of each place.
  template <class Note>
  HWY_INLINE void with_standings(Queue& queue, Note note) {
    machine_.run(plan_.standings, queue.games());
    const std::int32_t* standings = machine_.options();
    batch_.serve(queue, [&](const Picked& games) {
      note(games, [&](int place) { return standings + std::ptrdiff_t{place} * kColumnLength; });
      standings += kLanes;
    });
  }

  HWY_NOINLINE void note_standings() {
    with_standings(halfway_, [&](const Picked& games, auto standings) {
      for (int place = 0; place < plan_.players; ++place)
        games.set(field::halfway(0), games.get(field::seat.of(place)), load(standings(place)));
    });
  }

  // As the last seat's turn ends, each seat is one place further on than its number.
  void end_rounds() {
    batch_.each_row([&](const Row& games) {
      const Mask passing = (games.get(field::phase) == kTurnOver) & (games.get(field::working) > 0);
      games.where(passing & (games.get(field::seat) == plan_.players - 1) & (games.get(field::turns) > 0))
          .send_to(round_ends_);
    });
    with_standings(round_ends_, [&](const Picked& games, auto standings) {
      const Spilled numbers(when(games.chosen_once(), games.get(field::game), -1));
      const Spilled rounds(divide(games.get(field::turns), plan_.by_players));
      for (int lane = 0; lane < kLanes && numbers.values[lane] >= 0; ++lane)
        clerk_.ledger().end_round(numbers.values[lane], rounds.values[lane], [&](int seat) {
          const std::int32_t standing = standings(seat + 1 < plan_.players ? seat + 1 : 0)[lane];
          return standing == kNoStanding ? kOutOfGame : standing;
        });
    });
  }

  HWY_INLINE void tell_landing(const Row& games) const {
    clerk_.land(games.where(is_in(games.get(field::phase), set_of(kMustSpin, kWalks))),
                Hops{games.get(field::hop)}.space());
  }

  // Luck has a pass to itself, so that the long chains of several rows overlap.
  template <bool kOwn>
  void begin_moves() {
    batch_.each_two_rows([&](const auto&... games) {
      (own().spinning(games).add(field::spins, 1), ...);
      begin_luck<Own::kWordsOfLuck>(plan_, philox_, games...);
      if constexpr (kOwn) (Base::begin_own_move(games), ...);
    });
  }

  HWY_INLINE void count_move(const Row& games, Mask moving, Ints number) {
    games.where(moving).add(field::moves, 1);
    own().after_spin(games, moving, number);
  }

  // A player who does not move makes a hop to their own space.
  HWY_INLINE Ints first_hop(const Row& games, Mask moving, Ints number) {
    const Ints space = games.get(field::space);
    return when(moving, hop_from(plan_, space, number).bits,
                space | own().kind_at_rest(games, number) << Hop::kKindShift);
  }

  void spin() {
    begin_moves<false>();
    each_busy_row([&](const Row& games) {
      const Mask moving = games.get(field::phase) == kMustSpin;
      const Ints number = spin_for(games, kMoveWord);
      count_move(games, moving, number);
      walk<false>(games, {first_hop(games, moving, number)});
    });
    own().before_walking();
  }

  // A task has left a hop for each move that it takes up.
  void spin_by_own_rules() {
    begin_moves<true>();
    Base::perform(plan_.own.book->move);
    const auto spin_row = [&, is_spun = plan_.own.book->move == kNoRoutine](const Row& games) {
      const Mask moving = games.get(field::phase) == kMustSpin;
      games.where(moving).set(field::number,
                              (is_spun ? spin_for(games, kMoveWord) : games.get(field::argument)) + kNumberBias);
      count_move(games, moving, games.get(field::number) - kNumberBias);
    };
    const auto walk_row = [&](const Row& games) {
      const Ints phase = games.get(field::phase);
      const Ints number = when(phase == kMustSpin, games.get(field::number) - kNumberBias, spin_for(games, kMoveWord));
      walk(games, {when(phase >= kWalks, games.get(field::hop), first_hop(games, phase == kMustSpin, number))});
    };
    if (!Base::has_own_spins()) {
      each_busy_row([&](const Row& games) { spin_row(games), walk_row(games); });
      return own().before_walking();
    }
    batch_.each_row(spin_row);
    own().before_walking();
    Base::finish_own_spins();
    batch_.each_row(walk_row);
  }

  template <bool kOwn = true, class Access>
  HWY_INLINE void walk(const Games<Access>& games, Hops hop) {
    games.set(field::hop, hop.bits);
    Mask occupied = everywhere(false);
    each_rival([&](int place) { occupied = occupied | (games.get(field::space.of(place)) == hop.space()); });
    games.where(occupied & hop.bumps()).send_to(bumped_);
    if (kOwn && plan_.has_own_rules()) return games.where(hop.waits_on_own_rules()).send_to(at_own_rules_);
    if (plan_.most_branches > 1) games.where(hop.waits_on_fork()).send_to(at_fork_);
  }

  // They may go round for ever, which the scalar engine will find out.
  void give_up_walks() {
    for (Queue* const walking : {&bumped_, &at_own_rules_}) {
      batch_.serve(*walking, [](const Picked& games) {
        games.set(field::spoiled, 1);
        games.set(field::hop, games.get(field::space));
        games.set(field::phase, kIdle);
      });
    }
  }

  // Rows are quicker when many games wait. They find those that are still to be bumped again.
  void walk_by_own_rules() {
    const bool is_common = at_own_rules_.size() > batch_.open_games() / 4;
    if (is_common) {
      batch_.each_row([&](const Row& games) {
        const Hops hop{games.get(field::hop)};
        arrive(games.where(hop.waits_on_own_rules()), {only(hop.waits_on_own_rules(), hop.bits)});
      });
    } else {
      batch_.visit(at_own_rules_.games(), [&](const Picked& games) { arrive(games, {games.get(field::hop)}); });
    }
    machine_.run(plan_.own.walking, at_own_rules_.games());
    const auto walk_on = [&](const auto& games) { walk(games, {games.get(field::hop)}); };
    if (!is_common) return batch_.serve(at_own_rules_, walk_on);
    at_own_rules_.clear();
    bumped_.clear();
    batch_.each_row(walk_on);
  }

  // Pay days add up in the hop until the pawn arrives.
  HWY_INLINE void bump(const Picked& games) {
    const Hops hop{games.get(field::hop)};
    walk(games, {hop_from(plan_, hop.space(), 1).bits + (hop.pay_days() << Hop::kPayDaysShift)});
  }

  template <class Access>
  HWY_INLINE void arrive(const Games<Access>& games, Hops hop) {
    games.set(field::space, hop.space());
    own().collect_salary(games, hop.pay_days());
  }

  HWY_NOINLINE void take_branches() {
    const auto list = [&](const Picked& games, Menu& menu) {
      const Hops hop{games.get(field::hop)};
      arrive(games, hop);
      const Ints branches = gather(plan_.branches, hop.space());
      for (int branch = 0; branch < plan_.most_branches; ++branch)
        menu.add(branch < branches, only(branch < branches, branch));
    };
    Base::ask(kFork, at_fork_.take(), list, [&](const Picked& games, const Menu& menu, Ints branch) {
      const Hops hop{games.get(field::hop)};
      const Ints first_path = gather(plan_.track.first_branches(), hop.space());
      clerk_.among(games, kFork, menu, branch, plan_.branch_spaces, first_path);
      walk<false>(games, hop_from(plan_, first_path + branch, hop.steps_left()));
    });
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
  static constexpr int kMostStretchesOfAMove = 1024;

  bool is_watched_ = false;   // for overflow
  int kinds_landed_on_ = 0;   // a bit for each
  Field kinds_ = field::hop;  // that are being acted on
  Queue first_turns_;
  Queue at_own_rules_;
  Queue halfway_;
  Queue round_ends_;
  Queue bumped_;
  Queue at_fork_;
  Queue landings_;
  Queue landed_;  // on the kind being served
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
