#pragma once

#include "engine/core/deck.h"
#include "engine/trouble/car_set.h"

namespace lifesim::trouble {

enum class Phase { start_turn, change_pegs, act, next_rival, leave_speedway, send_back, end_turn, decide, over };

// One more than the car on a space, or 0. Unlike a plain byte, it cannot alias the rest of the state.
enum class Occupant : std::uint8_t {};

struct State : CommonState {
  Phase phase = Phase::start_turn;
  CarSet on_track = 0;
  CarSet at_home = 0;  // cars that the edition does not use count as being home
  CarSet with_pegs = 0;
  std::array<int, kSeats> turn_offs{};
  std::array<std::int16_t, kAllCars> spaces{};  // a car at start is kept on its turn-off, one step short of its entry
  std::array<std::int64_t, kAllCars> pegs{};

  int steps = 0;        // of this press; negative on a U-turn
  unsigned drives = 0;  // the options of `move` that come before the swaps: for each own car, driving and going home
  int drive_count = 0;
  int car = 0;            // that moved
  int asked = 0;          // questions so far this turn
  CarSet candidates = 0;  // the options of a question about cars

  int peg_seat = 0;
  int pegs_left = 0;  // negative for a loss
  Phase after_pegs = Phase::end_turn;
  int card_amount = 0;
  int rivals_done = 0;

  int unused_cars = 0;  // for each seat
  Deck deck;
  std::array<Occupant, kMaxSpaces> occupants{};

  CarSet on(int space) const { return only(static_cast<int>(occupants[space])) >> 1; }
  bool is_on_track(int some_car) const { return (on_track >> some_car & 1U) != 0; }
  int cars_home(int seat) const { return count_cars(at_home & cars_of(seat)) - unused_cars; }

  void put_on_track(int some_car, int space) {
    spaces[some_car] = static_cast<std::int16_t>(space);
    occupants[space] = static_cast<Occupant>(some_car + 1);
    on_track |= only(some_car);
  }

  void lift(int some_car) {
    Occupant& occupant = occupants[spaces[some_car]];
    occupant = static_cast<Occupant>(static_cast<int>(occupant) * !is_on_track(some_car));
    on_track &= ~only(some_car);
  }

  void add_pegs(int some_car, std::int64_t count) {
    pegs[some_car] += count;
    with_pegs |= CarSet{count > 0} << some_car;
  }

  void remove_peg(int some_car) { with_pegs ^= CarSet{--pegs[some_car] == 0} << some_car; }

  // When the candidates are all the peg seat's.
  int peg_candidate(int option) const {
    return peg_seat * kMaxCars + kByteBits.nth[candidates >> peg_seat * kMaxCars][option];
  }
};

}  // namespace lifesim::trouble
