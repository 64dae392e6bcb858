// One car in each lane, in the word that sim/lanes/plans/trouble_plan.h lays out.
#pragma once

#include "sim/lanes/plans/trouble_plan.h"
#include "sim/lanes/vector/batch.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::trouble::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

// A place is a space together with where the car is, so that one comparison finds a car on the track there.
HWY_INLINE Ints on_track_at(Ints space) { return space | kFromTrack << kWhereShift; }

struct Cars {
  static constexpr int kPlaceBits = (1 << kOwnerShift) - 1;

  Ints word;

  HWY_INLINE Ints space() const { return extract(word, 0, kWhereShift); }
  HWY_INLINE Ints place() const { return word & kPlaceBits; }
  HWY_INLINE Ints where() const { return extract(word, kWhereShift, kOwnerShift - kWhereShift); }
  HWY_INLINE Ints owner() const { return extract(word, kOwnerShift, kPegsShift - kOwnerShift); }
  HWY_INLINE Ints pegs() const { return word >> kPegsShift; }
  HWY_INLINE Mask on_track() const { return is(kFromTrack); }
  HWY_INLINE Mask at_home() const { return is(kFromHome); }

  HWY_INLINE Ints put_at(Ints new_place) const { return (word & ~kPlaceBits) | new_place; }

 private:
  static_assert(kFromStart == 0 && kFromTrack == 1 && kFromHome == 2, "the track and home have a bit each");
  HWY_INLINE Mask is(Threat threat) const { return (word & threat << kWhereShift) == threat << kWhereShift; }
};

struct Drives {
  Ints word;

  HWY_INLINE Ints to() const { return extract(word, 0, kKindShift); }
  HWY_INLINE Ints kind() const { return extract(word, kKindShift, kPegsShift - kKindShift); }
  HWY_INLINE Ints pegs() const { return word >> kPegsShift; }
};

template <class Access>
HWY_INLINE Cars car_of(const Games<Access>& games, int seat, int number) {
  return {games.get(field::car(seat, number))};
}

HWY_INLINE int seat_after(const LanePlan& plan, int seat, int places) { return plan.start.seat_after(seat, places); }

// Calls the rule with the number of each of a player's cars, and perhaps of unused ones, which are at home.
template <class Rule>
HWY_INLINE void each_car(const LanePlan& plan, Rule rule) {
  static_assert(kMaxCars == 4);
  rule(0);
  rule(1);
  rule(2);
  if (plan.cars == kMaxCars) rule(3);
}

// For a car on the track.
HWY_INLINE Ints steps_home(const LanePlan& plan, Ints turn_off, Ints space) {
  return 1 + turn_off - space + only(turn_off < space, plan.size);
}

// The places of the mover's cars but the one that moved, which may not leave the speedway where they stand.
struct OtherCars {
  Ints places[kMaxCars];

  HWY_INLINE Mask stand_on(Ints space) const {
    const Ints place = on_track_at(space);
    return (places[0] == place) | (places[1] == place) | (places[2] == place) | (places[3] == place);
  }
};

template <class CarAt>
HWY_INLINE OtherCars other_cars(const LanePlan& plan, Ints moved, CarAt car_at) {
  OtherCars others;
  HWY_UNROLL(4)
  for (int number = 0; number < kMaxCars; ++number)
    others.places[number] = number < plan.cars ? only(moved != number, car_at(number).place()) : Ints(0);
  return others;
}

}  // namespace lifesim::trouble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
