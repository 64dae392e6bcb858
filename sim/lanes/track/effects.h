// What own rules add to the turns of track/play.h. The machine runs their effects over lists of games. An effect that
// moves a pawn or ends a turn leaves its game idle for the rest of the step, and a task takes it up in the next.
#pragma once

#include "engine/track/own/turn_luck.h"
#include "sim/lanes/track/table.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

template <class Plan, int kSeats>
class TrackEffects : public TrackTable<Plan, kSeats> {
  using Base = TrackTable<Plan, kSeats>;

 public:
  using Base::Base;

 protected:
  using Base::batch_, Base::machine_, Base::own_table_, Base::philox_, Base::plan_;

  template <class Test>
  HWY_INLINE void run_where(int routine, Test test) {
    if (routine == kNoRoutine) return;
    batch_.each_row([&](const Row& games) { games.where(test(games)).send_to(listed_); });
    machine_.run(routine, listed_.take());
  }

  void perform(int routine) { machine_.run_along_rows(routine, Base::with_spares(batch_.open_games())); }

  // What was to follow an effect waits as a task where `waits`, or where the effect has interrupted it.
  template <class Test>
  HWY_INLINE void hold_up(Phase phase, own::Task::Kind then, Test waits) {
    batch_.each_row([&](const Row& games) {
      games.where((games.get(field::phase) == phase) & (games.has(field::interrupted) | waits(games))).send_to(listed_);
    });
    own_table_.interrupt(listed_.take(), then);
  }

  HWY_INLINE bool has_own_turns() const { return plan_.own.book->on[own::kOnTurn] != kNoRoutine; }

  void begin_own_turns() {
    batch_.each_row([&](const Row& games) {
      const Ints draws = games.get(field::draws);
      games.where((games.get(field::phase) == kBeginsTurn) & (draws >= own::kDrawsByTurn))
          .set(field::draws, ((draws >> own::kBitsOfDrawsInTurn) + 1) << own::kBitsOfDrawsInTurn);
    });
    perform(plan_.own.book->on[own::kOnTurn]);
    hold_up(kBeginsTurn, own::Task::open_turn, [](const Row& /*games*/) { return everywhere(false); });
  }

  bool has_own_spins() const {
    return plan_.own.book->on[own::kOnSpin] != kNoRoutine || plan_.own.book->move != kNoRoutine;
  }

  // Only a number that has a hop goes straight on.
  void finish_own_spins() {
    perform(plan_.own.book->on[own::kOnSpin]);
    hold_up(kMustSpin, own::Task::step_off, [&](const Row& games) {
      const Ints number = games.get(field::number) - kNumberBias;
      return (number < 1) | (number > plan_.longest_hop);
    });
  }

  void open_games() {
    run_where(plan_.own.opening, [](const Row& games) { return games.get(field::working) > 0; });
    take_up_tasks();
  }

  void close_games() {
    own_table_.begin_ending();
    batch_.each_row([&](const Row& games) {
      games.set(field::alerts, 0);
      games.set(field::work, -machine_.work_of_all());
    });
    run_where(plan_.own.closing, [](const Row& games) { return games.get(field::moves) != kOverflowed; });
    batch_.each_row([&](const Row& games) { Base::stop(games.where(is_spoiled(games))); });
  }

  // For a row whose turn may have just passed. Gives the phase.
  template <int kPlayers>
  HWY_INLINE Ints pass_own_turn(const Row& passing, Mask will_move, Ints phase) const {
    HWY_UNROLL(4)
    for (int column = field::draws.column; column < kTableColumn; column += kMaxPlayers)
      passing.rotate<kPlayers>({column});
    const Ints work = passing.get(field::work) + machine_.work_of_all();
    passing.add(field::work_in_game, work);
    passing.all().where(passing.chosen() | (phase == kIdle)).add(field::work, -work);
    const Mask misses = will_move & (passing.get(field::turns_to_miss) > 0);
    passing.where(misses).add(field::turns_to_miss, -1);
    passing.clear(field::spins_again, field::has_ended_turn);
    return when(misses | (passing.chosen() & passing.has(field::bankrupt)), kIdle, when(will_move, kBeginsTurn, phase));
  }

  HWY_INLINE void begin_own_move(const Row& games) const {
    const Row spinning = games.where(games.get(field::phase) == kMustSpin);
    spinning.set(field::draws, plan_.own.book->first_draw);
    spinning.clear(field::spin_is_fresh, field::decisions_asked);
    spinning.add(field::spin_is_fresh, 1);
    spinning.clear(field::questions);
  }

  // A space that is reached without a spin of its own must not meet that spin's cards again.
  void use_side_luck() {
    batch_.each_row([&](const Row& games) {
      const Mask acts = (Hops{games.get(field::hop)}.kind() > kRetire) & (games.get(field::phase) != kTurnOver);
      games.set(field::side_move, 0);
      games.where(acts & !games.has(field::spin_is_fresh)).seldom_send_to(listed_);
      games.where(acts).clear(field::spin_is_fresh);
    });
    batch_.serve(listed_, [&](const Picked& games) {
      games.set(field::spoiled,
                games.get(field::spoiled) | one_if(games.get(field::side_moves) == field::side_moves.ones()));
      games.set(field::side_moves, (games.get(field::side_moves) + 1) & field::side_moves.ones());
      games.set(field::side_move, games.get(field::side_moves));
      begin_luck(plan_, philox_, games);
    });
  }

  // After the game's own rules for the spaces.
  void end_own_moves() {
    machine_.add_work_of_all(plan_.own.climbs_ladders);
    batch_.each_row([&](const Row& games) {
      const Row landed = games.where(games.get(field::hop) < 0);
      games.set(field::argument, games.get(field::space) | plan_.own.book->no_card() << kCardShift);
      listed_.push(games.numbers() * PlayerEntry::of(1, 0, 0) | games.get(field::seat) << kLaneNumberBits,
                   landed.chosen());
      routines_.push(games.get(field::space), landed.chosen());
      games.where(games.get(field::phase) == kMustSpin).set(field::spins_again, 1);
    });
    routines_.pad(plan_.nowhere);
    const std::span<std::int32_t> routines = routines_.take();
    for (std::size_t seen = 0; seen < routines.size(); seen += kLanes) {
      const Ints landing = look_up_listed(plan_.own.landings, &routines[seen]);
      store(((landing + 2) >> 1) - 1, &routines[seen]);
      stopped_.push(load(&listed_.games()[seen]) & (kGamesPerBatch - 1), (landing & 1) == 1);
    }
    batch_.serve(stopped_, [](const Picked& games) { games.set(field::spins_again, 1); });
    machine_.run_each(listed_.take(), routines.data());
    take_up_tasks();
    if (plan_.own.book->rounds == 0) return;
    batch_.each_row([&, last_turn = plan_.own.book->rounds * plan_.players](const Row& games) {
      const Row over = games.where((games.get(field::phase) == kTurnOver) & (games.get(field::turns) >= last_turn));
      over.set(field::working, 0);
      over.set(field::halted, 1);
    });
  }

  // A whole game gets the work of a turn less than the rules allow, so that its last turn needs no look.
  HWY_INLINE Mask is_spoiled(const Row& games) const {
    return (games.get(field::work) + machine_.work_of_all() > own::kMaxWorkInTurn) |
           (games.get(field::work_in_game) > own::kMaxWorkInGame - own::kMaxWorkInTurn) |
           (games.get(field::turns) > plan_.own.book->max_turns) | (games.get(field::spins) > 2 * kMostSpins) |
           (games.get(field::spoiled) != 0);
  }

 private:
  void take_up_tasks() {
    batch_.each_row([&](const Row& games) {
      const Mask has_tasks = games.has(field::interrupted) | games.has(field::has_tasks);
      const Mask spins_again =
          games.has(field::spins_again) & !(games.has(field::has_ended_turn) | games.has(field::retired));
      games.set(field::phase, when(spins_again, kMustSpin, kTurnOver));
      games.where(!has_tasks).clear(field::spins_again);
      games.where(has_tasks).send_to(listed_);
    });
    own_table_.resume(listed_.take());
  }

  Queue listed_;
  Queue routines_;
  Queue stopped_;  // on an own stop
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
