// The readings of engine/trouble/view.h, for a vector of games in which the same seat decides.
#pragma once

#include "engine/trouble/view.h"
#include "sim/lanes/trouble/contest.h"
#include "sim/lanes/trouble/danger.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::trouble::HWY_NAMESPACE {

// What the readings need of a car as it stands.
struct Standing {
  Cars car;
  Ints turn_off;
  Ints steps_home;
  Ints danger;
  Mask ready;
};

// The same for a car that may be swapped, with the sums that its gain counts in.
struct Swappable : Standing {
  Ints space;
  Mask own, own_ready, own_unready, rivals_ready, last_ready;
};

class View {
 public:
  explicit View(const LanePlan& plan) : plan_(plan), rival_count_((plan.players - 1) * plan.cars), danger_(plan) {
    for (int rival = 0; rival < kMostRivals; ++rival) rivals_[rival].word = rival_places_[rival] = 0;
  }

  template <class Access>
  HWY_INLINE void look(const Games<Access>& games, int seat, std::uint64_t wanted, bool at_rivals) {
    seat_ = seat;
    wanted_ = wanted;
    const int cars = plan_.cars;
    HWY_UNROLL(4)
    for (int number = 0; number < kMaxCars; ++number) {
      if (number < cars) own_[number] = car_of(games, seat, number);
    }
    const int players = at_rivals || wants(kOfRivals) ? plan_.players : 1;
    for (int place = 1, rival = 0; place < players; ++place) {
      const int owner = seat_after(plan_, seat, place);
      HWY_UNROLL(4)
      for (int number = 0; number < kMaxCars; ++number) {
        if (number == cars) break;
        const Cars car = car_of(games, owner, number);
        rivals_[rival] = car;
        rival_places_[rival++] = car.place();
      }
    }
    if (wants(kOfPlayer | kOfCarsHome | kOfDanger)) study_table();
  }

  HWY_INLINE Cars own_car(int number) const { return own_[number]; }
  HWY_INLINE Cars car_of_seat(int seat, int number) const {
    return cars_at(seat - seat_ + (seat < seat_ ? plan_.players : 0))[number];
  }

  HWY_INLINE Standing standing(Cars car, Ints turn_off) const {
    const Ints danger = wants(kOfDanger) ? only(car.on_track(), danger_.at(car.space())) : Ints(0);
    return {car, turn_off, when(car.on_track(), steps_home(plan_, turn_off, car.space()), 1 + plan_.size), danger,
            is_ready(car)};
  }

  HWY_INLINE Swappable swappable(Cars car) const {
    const Standing stands = standing(car, look_up(plan_.turn_offs, car.owner()));
    const Mask own = car.owner() == seat_;
    const Mask ready = stands.ready;
    return {stands, car.space(), own, own & ready, own & !ready, ready & !own, ready & is_rivals_last(car)};
  }

  HWY_INLINE void read_car(const Slot& read, const Standing& stands) const {
    read_player(read);
    if (!read.wants_any(kOfCar)) return;
    read(kReadCarPegs, [&] { return stands.car.pegs(); });
    read(kReadCarStepsHome, [&] { return stands.steps_home; });
    read(kReadCarDanger, [&] { return stands.danger; });
    read(kReadOwnerCarsHome, [&] { return cars_home_of(stands.car.owner()); });
  }

  // An own car goes to a space, by a drive or from the speedway.
  HWY_INLINE void read_drive(const Slot& read, const Standing& stands, Drives drive) const {
    const Ints danger = read.wants_any(kOfDangerChange) ? danger_.at(drive.to()) : Ints(0);
    read_own_move(read, stands, steps_home(plan_, stands.turn_off, drive.to()), danger);
    read(kReadGoesHome, [] { return Ints(0); });
    read(kReadPegsEarned, [&] { return drive.pegs(); });
    read(kReadLandsOnCard, [&] { return one_if(drive.kind() == +kCard); });
    read(kReadLandsOnSpeedway, [&] { return one_if(drive.kind() == +kSpeedway); });
    if (read.wants_any(kOfCaptures)) read_capture(read, drive.to());
  }

  HWY_INLINE void read_going_home(const Slot& read, const Standing& stands, Ints pegs) const {
    read_own_move(read, stands, 0, 0);
    read.put(kReadGoesHome, 1);
    read.put(kReadPegsEarned, pegs);
    HWY_UNROLL(8)
    for (const int reading :
         {kReadLandsOnCard, kReadLandsOnSpeedway, kReadCaptures, kReadCapturedPegs, kReadRivalsGain, kReadLastCarGain})
      read(reading, [] { return Ints(0); });
  }

  // The car concerned is the first if that is the player's own, and else the second.
  HWY_INLINE void read_swap(const Slot& read, const Swappable& first, const Swappable& second) const {
    const Ints first_after = steps_home(plan_, first.turn_off, second.space);
    const Ints second_after = steps_home(plan_, second.turn_off, first.space);
    const auto gains = [&](Mask Swappable::* counts) {
      return only(first.*counts, first.steps_home - first_after) +
             only(second.*counts, second.steps_home - second_after);
    };
    const auto rises = [&](Mask Swappable::* counts) {
      const Ints rise = second.danger - first.danger;
      return only(first.*counts, rise) - only(second.*counts, rise);
    };
    read_player(read);
    read(kReadCarPegs, [&] { return Cars{when(first.own, first.car.word, second.car.word)}.pegs(); });
    read(kReadCarStepsHome, [&] { return when(first.own, first.steps_home, second.steps_home); });
    read(kReadCarDanger, [&] { return when(first.own, first.danger, second.danger); });
    read(kReadStepsHomeAfter, [&] { return when(first.own, first_after, second_after); });
    read(kReadReadyGain, [&] { return gains(&Swappable::own_ready); });
    read(kReadOtherGain, [&] { return gains(&Swappable::own_unready); });
    read(kReadRivalsGain, [&] { return gains(&Swappable::rivals_ready); });
    read(kReadLastCarGain, [&] { return gains(&Swappable::last_ready); });
    read(kReadDangerChange, [&] { return rises(&Swappable::own); });
    read(kReadReadyDangerChange, [&] { return rises(&Swappable::own_ready); });
  }

 private:
  static constexpr std::uint64_t kOfPlayer = set_of(kReadCarPegs) - 1;
  static constexpr std::uint64_t kOfCar = set_of(kReadCarPegs, kReadCarStepsHome, kReadCarDanger, kReadOwnerCarsHome);
  static constexpr std::uint64_t kOfCarsHome = set_of(kReadBestRivalCarsHome, kReadOwnerCarsHome, kReadLastCarGain);
  static constexpr std::uint64_t kOfDangerChange = set_of(kReadDangerChange, kReadReadyDangerChange);
  static constexpr std::uint64_t kOfDanger = kOfDangerChange | set_of(kReadCarDanger);
  static constexpr std::uint64_t kOfCaptures =
      set_of(kReadCaptures, kReadCapturedPegs, kReadRivalsGain, kReadLastCarGain);
  static constexpr std::uint64_t kOfRivals = kOfCarsHome | kOfDanger | kOfCaptures;
  static constexpr int kMostRivals = kAllCars - kMaxCars;
  static constexpr int kBitsPerSeat = 4;  // of `cars_home_`

  HWY_INLINE bool wants(std::uint64_t readings) const { return (wanted_ & readings) != 0; }
  HWY_INLINE Mask is_ready(Cars car) const { return car.pegs() > plan_.pegs_needed - 1; }
  HWY_INLINE Ints cars_home_of(Ints seat) const { return cars_home_ >> (seat << 2) & ((1 << kBitsPerSeat) - 1); }
  HWY_INLINE Mask is_rivals_last(Cars car) const {
    return (cars_home_of(car.owner()) == plan_.cars - 1) & (car.owner() != seat_);
  }

  HWY_INLINE const Cars* cars_at(int place) const { return place == 0 ? own_ : rivals_ + (place - 1) * plan_.cars; }

  template <class Measure>
  HWY_INLINE Ints sum_over_cars(int place, Measure measure) const {
    Ints sum = 0;
    for (const Cars& car : std::span(cars_at(place), plan_.cars)) sum = sum + measure(car);
    return sum;
  }

  HWY_NOINLINE HWY_FLATTEN void study_table() {
    const auto cars_home = [&](int place) {
      return sum_over_cars(place, [](Cars car) { return one_if(car.at_home()); });
    };
    const auto study = [&](Reading reading, auto measure) {
      if (wants(set_of(reading))) of_player_[reading] = sum_over_cars(0, measure);
    };
    study(kReadCarsHome, [](Cars car) { return one_if(car.at_home()); });
    study(kReadCarsOnTrack, [](Cars car) { return one_if(car.on_track()); });
    study(kReadCarsReady, [&](Cars car) { return one_if(is_ready(car) & !car.at_home()); });
    study(kReadPegsLacking, [&](Cars car) { return max(plan_.pegs_needed - car.pegs(), 0); });
    if (wants(kOfDanger)) danger_.map(rivals_, rival_count_);
    if (!wants(kOfCarsHome)) return;
    Ints most = 0;
    Ints by_seat = 0;
    for (int place = 1; place < plan_.players; ++place) {
      const Ints home = cars_home(place);
      most = max(most, home);
      by_seat = by_seat | home << seat_after(plan_, seat_, place) * kBitsPerSeat;
    }
    of_player_[kReadBestRivalCarsHome] = most;
    cars_home_ = by_seat;
  }

  HWY_INLINE void read_player(const Slot& read) const {
    for (std::uint64_t left = read.wanted & kOfPlayer; left != 0; left &= left - 1)
      read.put(std::countr_zero(left), of_player_[std::countr_zero(left)]);
  }

  HWY_INLINE void read_own_move(const Slot& read, const Standing& stands, Ints steps_after, Ints danger_after) const {
    read_car(read, stands);
    read(kReadLeavesStart, [&] { return one_if(!stands.car.on_track()); });
    read(kReadStepsHomeAfter, [&] { return steps_after; });
    read(kReadReadyGain, [&] { return only(stands.ready, stands.steps_home - steps_after); });
    read(kReadOtherGain, [&] { return only(!stands.ready, stands.steps_home - steps_after); });
    read(kReadDangerChange, [&] { return danger_after - stands.danger; });
    read(kReadReadyDangerChange, [&] { return only(stands.ready, danger_after - stands.danger); });
  }

  HWY_INLINE void read_capture(const Slot& read, Ints space) const {
    const Ints place = on_track_at(space);
    Cars victim{0};
    const int rivals = rival_count_;
    HWY_UNROLL(12)
    for (int rival = 0; rival < kMostRivals; ++rival) {
      if (rival % 3 == 0 && rival >= rivals) break;
      victim.word = victim.word | only(rival_places_[rival] == place, rivals_[rival].word);
    }
    const Ints gain = only(victim.on_track() & is_ready(victim),
                           steps_home(plan_, look_up(plan_.turn_offs, victim.owner()), space) - (1 + plan_.size));
    read(kReadCaptures, [&] { return one_if(victim.on_track()); });
    read(kReadCapturedPegs, [&] { return victim.pegs(); });
    read(kReadRivalsGain, [&] { return gain; });
    read(kReadLastCarGain, [&] { return only(is_rivals_last(victim), gain); });
  }

  const LanePlan& plan_;
  int rival_count_;
  int seat_ = 0;
  std::uint64_t wanted_ = 0;
  Cars own_[kMaxCars];
  Cars rivals_[kMostRivals];  // in turn order
  Ints rival_places_[kMostRivals];
  Ints of_player_[kReadCarPegs];
  Ints cars_home_ = 0;  // of the rivals
  Danger danger_;
};

}  // namespace lifesim::trouble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
