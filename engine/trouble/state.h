#pragma once

#include "engine/core/deck.h"
#include "engine/trouble/car_set.h"

namespace lifesim::trouble {

enum class Phase { start_turn, change_pegs, act, next_rival, leave_speedway, send_back, end_turn, decide, over };

enum class Occupant : std::uint16_t {};  // the set of the car on a space, in a type that aliases nothing else

// A drive, or going home after `home_steps` steps.
struct Drive {
  int car = 0;
  int home_steps = -1;

  bool goes_home() const { return home_steps >= 0; }
};

struct State : Table {
  Phase phase = Phase::start_turn;
  CarSet on_track = 0;
  CarSet at_home = 0;  // cars that the edition does not use count as being home
  CarSet with_pegs = 0;
  std::array<int, kSeats> turn_offs{};
  std::array<int, kAllCars> spaces{};  // a car at start is kept on its turn-off, one step short of its entry
  std::array<std::int64_t, kAllCars> pegs{};

  int steps = 0;  // of this press; negative on a U-turn
  int drive_count = 0;
  std::array<Drive, 2 * kMaxCars + 1> drives{};  // the options of `move` that come before the swaps
  int car = 0;                                   // that moved
  int asked = 0;                                 // questions so far this turn
  CarSet candidates = 0;                         // the options of a question about cars

  int peg_seat = 0;
  int pegs_left = 0;  // negative for a loss
  Phase after_pegs = Phase::end_turn;
  int card_amount = 0;
  int rivals_done = 0;

  int unused_cars = 0;  // for each seat
  Deck deck;
  std::array<Occupant, kMaxSpaces> occupants{};

  CarSet on(int space) const { return static_cast<CarSet>(occupants[space]); }
  bool is_on_track(int some_car) const { return (on_track & only(some_car)) != 0; }
  int cars_home(int seat) const { return count_cars(at_home & cars_of(seat)) - unused_cars; }
  CarPair swap_of_option(int option) const {
    const CarPair pair = kCarPairs[option - drive_count];
    return {static_cast<std::uint8_t>(nth_car(on_track, pair.first)),
            static_cast<std::uint8_t>(nth_car(on_track, pair.second))};
  }

  void put_on_track(int some_car, int space) {
    spaces[some_car] = space;
    occupants[space] = static_cast<Occupant>(only(some_car));
    on_track |= only(some_car);
  }
};

// The steps until a car stands on its turn-off. A car at start has a whole lap to go.
inline int steps_to_turn_off(const Rules& rules, const State& state, int car) {
  const int steps = rules.steps_between(state.spaces[car], state.turn_offs[owner_of(car)]);
  return state.is_on_track(car) ? steps : rules.size;
}

inline int pegs_on_the_way(const Rules& rules, const State& state, Drive drive) {
  const int from = state.spaces[drive.car];
  if (drive.goes_home()) return rules.baby_pass * rules.babies_between(from + 1, from + drive.home_steps);
  const int to = from + state.steps;
  return rules.baby_pass * rules.babies_between(std::min(from, to) + 1, std::max(from, to) - 1) +
         rules.baby_land * rules.babies_between(to, to);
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
  int exit = 0;
  for (const int space : rules.speedways) {
    exit = option >= 0 ? space : exit;
    option -= is_free_exit(state, space);
  }
  return exit;
}

// Lists the drives and returns the number of options of `move`.
inline int list_moves(const Rules& rules, State& state, bool may_swap) {
  const CarSet own = cars_of(state.mover);
  const CarSet able = own & (state.steps > 0 ? ~state.at_home : state.on_track);
  int count = 0;
  for (int car = state.mover * kMaxCars, end = car + rules.cars; car < end; ++car) {
    const int from = state.spaces[car];
    const bool is_able = (able & only(car)) != 0;
    state.drives[count] = {car};
    count += is_able & ((state.on(rules.wrap(from + state.steps)) & own & ~only(car)) == 0);

    const std::int64_t lacking = rules.pegs_needed - state.pegs[car];
    const auto has_enough = [&](int steps) {
      return rules.baby_pass * rules.babies_between(from + 1, from + steps) >= lacking;
    };
    int steps = steps_to_turn_off(rules, state, car);
    if (!(is_able & (steps < state.steps) & has_enough(state.steps - 1))) [[likely]]
      continue;
    while (steps < state.steps && !has_enough(steps)) steps += rules.size;
    if (steps < state.steps) state.drives[count++] = {car, steps};
  }
  state.drive_count = count;
  const int cars = count_cars(state.on_track) * may_swap;
  return count + cars * (cars - 1) / 2;
}

}  // namespace lifesim::trouble
