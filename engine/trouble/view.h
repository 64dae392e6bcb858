// What a Trouble player may see. The facts that rest on these readings are listed in facts.cpp.
#pragma once

#include "engine/trouble/shifts.h"

namespace lifesim::trouble {

enum Reading {
  kReadPlayers,
  kReadCarsHome,
  kReadCarsOnTrack,
  kReadCarsReady,
  kReadPegsLacking,
  kReadBestRivalCarsHome,
  kReadCarPegs,  // from here on: of the option
  kReadCarStepsHome,
  kReadCarDanger,
  kReadOwnerCarsHome,
  kReadGoesHome,
  kReadSwaps,
  kReadLeavesStart,
  kReadPegsEarned,
  kReadCaptures,
  kReadCapturedPegs,
  kReadLandsOnCard,
  kReadLandsOnSpeedway,
  kReadStepsHomeAfter,
  kReadReadyGain,  // from here on: summed over the cars that the option moves
  kReadOtherGain,
  kReadRivalsGain,
  kReadLastCarGain,
  kReadDangerChange,
  kReadReadyDangerChange,
};

// A press can have more than a hundred options, so they are read four at a time.
class View {
 public:
  View(const Rules& rules, const State& state) : rules_(rules), state_(state) {}

  std::int64_t read(int reading, int option);

  // Past the last option, that one is repeated.
  void read_four(ReadingSet wanted, int first, FourReadings& readings) {
    const Reader reader{wanted, readings};
    if ((wanted & ((1U << kReadCarPegs) - 1)) != 0) read_player(reader);
    Shifts shifts;
    shifts.study_cars(rules_, state_, first);
    read_cars(reader, shifts);
    if (wanted >> kReadGoesHome == 0) return;
    shifts.study_others(state_);
    read_moves(reader, shifts);
    read_changes(reader, shifts);
  }

 private:
  // Works out a reading only if it is wanted.
  struct Reader {
    ReadingSet wanted;
    FourReadings& readings;

    template <class Value>
    void operator()(Reading reading, Value value) const {
      if ((wanted >> reading & 1U) != 0) readings[reading] = as_reals(value());
    }
    static FourReals as_reals(FourReals reals) { return reals; }
    static FourReals as_reals(FourInts ints) { return FourReals::of(ints); }
    static FourReals as_reals(std::int64_t number) { return static_cast<double>(number); }
  };

  void read_player(const Reader& read) const {
    const int seat = state_.question.seat;
    read(kReadPlayers, [&] { return state_.players; });
    read(kReadCarsHome, [&] { return state_.cars_home(seat); });
    read(kReadCarsOnTrack, [&] { return count_cars(state_.on_track & own_cars()); });
    read(kReadCarsReady,
         [&] { return sum_over_own_cars([&](int car) { return is_ready(car); }) - state_.cars_home(seat); });
    read(kReadPegsLacking, [&] {
      return sum_over_own_cars(
          [&](int car) { return std::max<std::int64_t>(0, rules_.pegs_needed - state_.pegs[car]); });
    });
    read(kReadBestRivalCarsHome, [&] {
      int most = 0;
      for (int place = 1; place < state_.players; ++place)
        most = std::max(most, state_.cars_home(state_.seat_after(seat, place)));
      return most;
    });
  }

  void read_cars(const Reader& read, const Shifts& shifts) {
    read(kReadCarPegs, [&] { return FourReals::each([&](int place) { return state_.pegs[shifts.car[place]]; }); });
    read(kReadCarStepsHome, [&] { return steps_home_before(shifts); });
    read(kReadCarDanger, [&] { return danger_before(shifts); });
    read(kReadOwnerCarsHome,
         [&] { return four_ints([&](int place) { return state_.cars_home(owner_of(shifts.car[place])); }); });
  }

  void read_moves(const Reader& read, const Shifts& shifts) const {
    const FourInts captures = (shifts.other_set != 0) & ~shifts.swaps;
    const auto lands_on = [&](Kind kind) {
      const FourInts kinds = four_ints([&](int place) { return rules_.kinds[shifts.to[place]]; });
      return -((kinds == +kind) & ~shifts.swaps & ~shifts.goes_home);
    };
    read(kReadGoesHome, [&] { return -shifts.goes_home; });
    read(kReadSwaps, [&] { return -shifts.swaps; });
    read(kReadLeavesStart, [&] { return -is_among(shifts.car_set, ~state_.on_track); });
    read(kReadPegsEarned, [&] { return shifts.pegs; });
    read(kReadCaptures, [&] { return -captures; });
    read(kReadCapturedPegs, [&] {
      return FourReals::each([&](int place) { return state_.pegs[shifts.other[place]] & captures[place]; });
    });
    read(kReadLandsOnCard, [&] { return lands_on(kCard); });
    read(kReadLandsOnSpeedway, [&] { return lands_on(kSpeedway); });
  }

  void read_changes(const Reader& read, const Shifts& shifts) {
    const FourInts mine = is_among(shifts.car_set, own_cars());
    const FourInts other_mine = is_among(shifts.other_set, own_cars());
    const FourInts ready = -four_ints([&](int place) { return is_ready(shifts.car[place]); });
    const FourInts other_ready = -four_ints([&](int place) { return is_ready(shifts.other[place]); });

    const FourInts after = steps_home(shifts.turn_off, shifts.to) & ~shifts.goes_home;
    const FourInts gain = steps_home_before(shifts) - after;
    const FourInts other_after =
        steps_home(shifts.other_turn_off, shifts.swaps ? shifts.from : shifts.other_turn_off, ~shifts.swaps);
    const FourInts other_gain = (steps_home(shifts.other_turn_off, shifts.to) - other_after) & (shifts.other_set != 0);
    read(kReadStepsHomeAfter, [&] { return after; });
    read(kReadReadyGain, [&] { return (gain & mine & ready) + (other_gain & other_mine & other_ready); });
    read(kReadOtherGain, [&] { return (gain & mine & ~ready) + (other_gain & other_mine & ~other_ready); });
    read(kReadRivalsGain, [&] { return (gain & ~mine & ready) + (other_gain & ~other_mine & other_ready); });
    read(kReadLastCarGain, [&] {
      const CarSet last_cars = rivals_last_cars();
      return (gain & is_among(shifts.car_set, last_cars) & ready) +
             (other_gain & is_among(shifts.other_set, last_cars) & other_ready);
    });
    if (read.wanted >> kReadDangerChange == 0) return;

    // Only a swap moves a second car of the player's own, and that goes the opposite way.
    const FourInts rise = (danger_.at(rules_, state_, shifts.to) & ~shifts.goes_home) - danger_before(shifts);
    read(kReadDangerChange, [&] { return (rise & mine) - (rise & other_mine); });
    read(kReadReadyDangerChange, [&] { return (rise & mine & ready) - (rise & other_mine & other_ready); });
  }

  CarSet own_cars() const { return cars_of(state_.question.seat); }
  bool is_ready(int car) const { return state_.pegs[car] >= rules_.pegs_needed; }
  static FourInts is_among(FourInts car_sets, CarSet cars) { return (car_sets & static_cast<int>(cars)) != 0; }

  CarSet rivals_last_cars() const {
    CarSet last_cars = 0;
    for (int seat = 0; seat < state_.players; ++seat)
      last_cars |= cars_of(seat) * (state_.cars_home(seat) + 1 == rules_.cars);
    return last_cars & ~own_cars();
  }

  template <class Measure>
  std::int64_t sum_over_own_cars(Measure measure) const {
    std::int64_t sum = 0;
    for (int car = 0; car < rules_.cars; ++car) sum += measure(state_.question.seat * kMaxCars + car);
    return sum;
  }

  // A car at start is kept on its turn-off, yet has a whole lap to go.
  FourInts steps_home(FourInts turn_off, FourInts space, FourInts at_start = FourInts{}) const {
    return 1 + turn_off - space + (rules_.size & ((turn_off < space) | at_start));
  }

  FourInts steps_home_before(const Shifts& shifts) const {
    return steps_home(shifts.turn_off, shifts.from, is_among(shifts.car_set, ~state_.on_track));
  }

  FourInts danger_before(const Shifts& shifts) {
    return danger_.at(rules_, state_, shifts.from) & is_among(shifts.car_set, state_.on_track);
  }

  const Rules& rules_;
  const State& state_;
  DangerMap danger_;
};

}  // namespace lifesim::trouble
