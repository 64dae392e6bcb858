// The vector side of own rules on the track: what ordinary moves must heed or keep for them, and which games leave for
// a detour. The detours themselves are in sim/lanes/detours.
#pragma once

#include "sim/lanes/batch_order.h"
#include "sim/lanes/track/view.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

class TrackDetours {
 public:
  TrackDetours(const TrackPlan& plan, Batch& batch) : plan_(plan), batch_(batch) {}

  HWY_INLINE bool exist() const { return detours_ != nullptr; }

  // Spare lanes have no record, so they play nothing.
  void open(Detours* detours, int games) {
    detours_ = detours;
    if (!exist()) return;
    batch_.each_row([&](const Row& row) {
      row.set(field::record, row.numbers());
      for (const Field word : {field::numbers, field::waits, field::work}) row.set(word, 0);
      const Row spare = row.where(row.numbers() >= games);
      spare.set(field::working, 0);
      spare.set(field::moves, kSettled);
    });
    detours_->open(batch_.game(0), games);
  }

  void close(int games) {
    if (exist()) detours_->close(batch_.game(0), games);
  }

  HWY_INLINE static void miss_turns(const Row& games, Mask& will_move, Ints& phase) {
    const Ints waits = games.get(field::waits);
    const Ints shift = shift_of_mover(games);
    const Mask missing = will_move & ((waits >> shift & (kSteers - 1)) > 0);
    games.set(field::waits, waits - (one_if(missing) << shift));
    will_move = will_move & !missing;
    phase = when(missing, kIdle, phase);
  }

  // A player whose next fork is settled makes every move by detour until they get there.
  HWY_INLINE void heed_spin(const Row& moving, Ints number, Hops& hop) const {
    if (plan_.keeps_numbers) {
      const Ints shift = shift_of_mover(moving);
      moving.set(field::numbers, (moving.get(field::numbers) & ~(Ints(kSeatOnes) << shift)) | (number - 1) << shift);
    }
    constexpr int kAnyoneSteers = ((1 << kMaxPlayers * kBitsOfSeat) - 1) / kSeatOnes * kSteers;
    const Ints steering = moving.get(field::waits) & kAnyoneSteers;
    if (!any(steering > 0)) return;
    const Mask steers = (steering >> shift_of_mover(moving) & kSteers) > 0;
    hop.bits = when(steers, moving.get(field::space) | number << Hop::kStepsLeftShift | kDetourBit, hop.bits);
  }

  // A detour that sets out from the fork notes the branch itself.
  HWY_NOINLINE void note_branches(const Picked& games, const Ints& branch, const Hops& onward) {
    const Spilled numbers(games.numbers());
    const Spilled branches(when((onward.bits < 0) & (onward.steps_left() > 0), -1, branch));
    for (int lane = 0; lane < kLanes && (lane == 0 || numbers.values[lane] != numbers.values[0]); ++lane) {
      if (branches.values[lane] >= 0) detours_->note_branch(batch_.game(numbers.values[lane]), branches.values[lane]);
    }
  }

  void note_standings(Queue& halfway) {
    detours_->note_standings(batch_.game(0), halfway.games());
    halfway.clear();
  }

  void take() {
    batch_.each_row([&](const Row& games) { games.where(games.get(field::hop) < 0).send_to(leaving_); });
    detours_->take(batch_.game(0), leaving_.games());
    leaving_.clear();
  }

 private:
  HWY_INLINE static Ints shift_of_mover(const Row& games) { return games.get(field::seat) * kBitsOfSeat; }

  const TrackPlan& plan_;
  Batch& batch_;
  Detours* detours_ = nullptr;
  Queue leaving_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
