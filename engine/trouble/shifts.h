// What options would do to the cars, and how exposed each space is: the workings of the view.
#pragma once

#include "engine/core/four.h"
#include "engine/trouble/options.h"

namespace lifesim::trouble {

// For each of four options, `car` goes `from` one space `to` another, where it may capture, or swap with, an `other`.
struct Shifts {
  FourInts car, car_set, turn_off;
  FourInts other, other_set, other_turn_off;  // `other_set` is empty when there is none
  FourInts from, to;
  FourInts goes_home, swaps;  // -1 or 0
  FourInts pegs;

  // Fills in all but the other cars.
  void study_cars(const Rules& rules, const State& state, int first) {
    const int last = state.question.options - 1;
    const auto option_at = [&](int place) { return std::min(first + place, last); };
    const auto fill = [&](auto shift_of) {
      keep({shift_of(option_at(0)), shift_of(option_at(1)), shift_of(option_at(2)), shift_of(option_at(3))});
    };
    const int decision = state.question.decision;
    keep({});
    if (decision == kMove) {
      fill([&](int option) { return option < state.drive_count ? drive(rules, state, option) : swap(state, option); });
    } else if (decision == kSpeedwayExit) {
      fill([&](int option) { return Shift{state.car, exit_of_option(rules, state, option)}; });
    } else if (decision == kEnterSpeedway) {
      car = FourInts{} + state.car;
    } else if (decision == kSendBack) {
      car = four_ints([&](int place) { return nth_car(state.candidates, option_at(place)); });
    } else {
      car = four_ints([&](int place) { return state.peg_candidate(option_at(place)); });
    }
    car_set = four_ints([&](int place) { return only(car[place]); });
    turn_off = four_ints([&](int place) { return state.turn_offs[owner_of(car[place])]; });
    from = four_ints([&](int place) { return state.spaces[car[place]]; });
  }

  void study_others(const State& state) {
    other = (four_ints([&](int place) { return state.occupants[to[place]]; }) - 1) & (kAllCars - 1);
    other_set = four_ints([&](int place) { return state.on(to[place]); }) & ~car_set & ~goes_home;
    other_turn_off = four_ints([&](int place) { return state.turn_offs[owner_of(other[place])]; });
  }

 private:
  struct Shift {
    int car = 0;
    int to = 0;
    int pegs = 0;
    bool goes_home = false;
    bool swaps = false;
  };

  static Shift drive(const Rules& rules, const State& state, int option) {
    const Drive chosen = drive_of_option(state, option);
    const int space = state.spaces[chosen.car];
    if (chosen.goes_home) return {chosen.car, space, pegs_on_the_way_home(rules, state, chosen.car), true};
    const Route route = rules.route(space, state.steps);
    return {chosen.car, route.to, route.pegs};
  }

  // Told from the side of the player's own car, if either is.
  static Shift swap(const State& state, int option) {
    const CarPair pair = swap_of_option(state, option);
    const int turned = (pair.first ^ pair.second) * (owner_of(pair.first) != state.mover);
    return {pair.first ^ turned, state.spaces[pair.second ^ turned], 0, false, true};
  }

  void keep(const std::array<Shift, kFour>& four) {
    car = four_ints([&](int place) { return four[place].car; });
    to = four_ints([&](int place) { return four[place].to; });
    pegs = four_ints([&](int place) { return four[place].pegs; });
    goes_home = -four_ints([&](int place) { return four[place].goes_home; });
    swaps = -four_ints([&](int place) { return four[place].swaps; });
  }
};

// The presses in a thousand that land a rival's car on each space, summed over those cars. It is worked out for one
// stretch of the loop at a time, and the usual loop is a single stretch.
class DangerMap {
 public:
  FourInts at(const Rules& rules, const State& state, FourInts spaces) {
    if (first_ != 0 && rules.size <= kThreatsAtOnce) map_stretch(rules, state, 0);
    if (rules.size <= kThreatsAtOnce) return four_ints([&](int place) { return presses_[spaces[place]]; });
    return four_ints([&](int place) { return at_one(rules, state, spaces[place]); });
  }

 private:
  int at_one(const Rules& rules, const State& state, int space) {
    if (static_cast<unsigned>(space - first_) >= kThreatsAtOnce)
      map_stretch(rules, state, space - space % kThreatsAtOnce);
    return presses_[space - first_];
  }

  void map_stretch(const Rules& rules, const State& state, int first);

  int first_ = -kThreatsAtOnce;
  std::array<std::int16_t, kThreatsAtOnce> presses_;
};

}  // namespace lifesim::trouble
