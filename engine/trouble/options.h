// The options of a press and of a speedway exit.
#pragma once

#include <bit>
#include <cstring>

#include "engine/trouble/state.h"

namespace lifesim::trouble {

struct Drive {
  int car = 0;
  bool goes_home = false;
};

inline Drive drive_of_option(const State& state, int option) {
  const int bit = kByteBits.nth[state.drives][option];
  return {state.mover * kMaxCars + bit / 2, bit % 2 == 1};
}

inline CarPair swap_of_option(const State& state, int option) {
  const CarPair pair = kCarPairs[option - state.drive_count];
  return {static_cast<std::uint8_t>(nth_car(state.on_track, pair.first)),
          static_cast<std::uint8_t>(nth_car(state.on_track, pair.second))};
}

// The steps to the first turn-off where the car has its pegs; at least the steps of the press when there is none.
inline int steps_to_go_home(const Rules& rules, const State& state, int car) {
  const int from = state.spaces[car];
  int steps = state.is_on_track(car) ? rules.steps_between(from, state.turn_offs[owner_of(car)]) : rules.size;
  while (steps < state.steps && state.pegs[car] + rules.pegs_for_passing(from, steps) < rules.pegs_needed) {
    steps += rules.size;
  }
  return steps;
}

inline int pegs_on_the_way_home(const Rules& rules, const State& state, int car) {
  return rules.pegs_for_passing(state.spaces[car], steps_to_go_home(rules, state, car));
}

// A number for each of the mover's cars, all worked on at once. A comparison gives -1 or 0 for each.
using ByCar = std::int16_t __attribute__((vector_size(8)));

inline ByCar by_car(int value) { return ByCar{} + static_cast<std::int16_t>(value); }

inline ByCar own_cars_in(const State& state, CarSet cars) {
  static constexpr auto kMembers = [] {
    std::array<std::array<std::int16_t, kMaxCars>, 1U << kMaxCars> members{};
    for (unsigned set = 0; set < members.size(); ++set) {
      for (int car = 0; car < kMaxCars; ++car) members[set][car] = (set & only(car)) != 0 ? -1 : 0;
    }
    return members;
  }();
  return std::bit_cast<ByCar>(kMembers[cars >> state.mover * kMaxCars & cars_of(0)]);
}

inline constexpr unsigned kGoingHomeBits = 0b1010'1010;

// As State::drives has them. The product adds the four numbers up.
inline unsigned drive_bits(ByCar drives, ByCar goes_home) {
  const ByCar bits = (drives & ByCar{1, 4, 16, 64}) | (goes_home & ByCar{2, 8, 32, 128});
  return std::bit_cast<std::uint64_t>(bits) * 0x0001'0001'0001'0001 >> 48;
}

// Lists the drives and returns the number of options of `move`.
inline int list_moves(const Rules& rules, State& state, Press press) {
  ByCar from;
  std::memcpy(&from, &state.spaces[state.mover * kMaxCars], sizeof from);
  const ByCar steps = by_car(press.steps);
  const ByCar lap = by_car(rules.size);
  const ByCar on_track = own_cars_in(state, state.on_track);
  const ByCar able = on_track | (own_cars_in(state, ~state.at_home) & (steps > 0));
  const ByCar to = from + press.shift - (lap & (from + press.shift >= lap));
  const ByCar taken = from | ~on_track;
  const ByCar blocked = (to == __builtin_shufflevector(taken, taken, 1, 2, 3, 0)) |
                        (to == __builtin_shufflevector(taken, taken, 2, 3, 0, 1)) |
                        (to == __builtin_shufflevector(taken, taken, 3, 0, 1, 2));
  const ByCar ahead = by_car(state.turn_offs[state.mover]) - from;
  const ByCar to_turn_off = ahead + (lap & ((ahead < 0) | ~on_track));

  state.steps = press.steps;
  unsigned drives = drive_bits(able & ~blocked, able & (to_turn_off < steps));
  for (unsigned passing = drives & kGoingHomeBits; passing != 0; passing &= passing - 1) {
    const int bit = std::countr_zero(passing);
    drives ^= unsigned{steps_to_go_home(rules, state, state.mover * kMaxCars + bit / 2) >= press.steps} << bit;
  }
  state.drives = drives;
  state.drive_count = kByteBits.count[drives];
  if (!press.may_swap) return state.drive_count;
  const int cars = count_cars(state.on_track);
  return state.drive_count + cars * (cars - 1) / 2;
}

// Where the moving car may leave the speedway: every speedway space but those of its owner's other cars.
inline bool is_free_exit(const State& state, int space) {
  return (state.on(space) & cars_of(state.mover) & ~only(state.car)) == 0;
}

inline int count_exits(const Rules& rules, const State& state) {
  int exits = 0;
  for (const int space : rules.speedways) exits += is_free_exit(state, space);
  return exits;
}

inline int exit_of_option(const Rules& rules, const State& state, int option) {
  int exits_before = 0;
  for (const int space : rules.speedways) {
    option -= is_free_exit(state, space);
    exits_before += option >= 0;
  }
  return rules.speedways[exits_before];
}

}  // namespace lifesim::trouble
