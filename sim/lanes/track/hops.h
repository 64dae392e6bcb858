// The hops of engine/track/track.h.
#pragma once

#include "sim/lanes/plans/track_plan.h"
#include "sim/lanes/vector/batch.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// Where some steps lead in each lane.
struct Hops {
  Ints bits;

  HWY_INLINE Ints space() const { return extract(bits, 0, Hop::kSpaceBits); }
  HWY_INLINE Ints kind() const { return extract(bits, Hop::kKindShift, Hop::kKindBits); }
  HWY_INLINE Ints pay_days() const { return extract(bits, Hop::kPayDaysShift, Hop::kCountBits); }
  HWY_INLINE Ints steps_left() const { return extract(bits, Hop::kStepsLeftShift, Hop::kCountBits); }
  // Steps that are left to own rules do not count, since kOwnHop is the sign.
  HWY_INLINE Mask waits_on_fork() const { return (bits & ~(1 << Hop::kBumpsShift)) > (1 << Hop::kStepsLeftShift) - 1; }
  HWY_INLINE Mask waits_on_own_rules() const { return (bits < 0) & (steps_left() > 0); }
  HWY_INLINE Mask bumps() const { return (bits & 1 << Hop::kBumpsShift) == 1 << Hop::kBumpsShift; }
};

HWY_INLINE Hops hop_from(const TrackPlan& plan, Ints path, Ints steps) {
  return {gather(plan.hops, path * plan.longest_hop + steps - 1)};
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
