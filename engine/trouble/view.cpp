#include "engine/trouble/view.h"

namespace lifesim::trouble {

void DangerMap::map_stretch(const Rules& rules, const State& state, int first) {
  std::array<std::int16_t, kThreatsAtOnce> presses{};
  for (int place = 1; place < state.players; ++place) {
    for (int car = state.seat_after(state.question.seat, place) * kMaxCars, end = car + rules.cars; car < end; ++car) {
      const int threat = state.is_on_track(car) * kFromTrack + (state.at_home >> car & 1U) * kFromHome;
      const std::int16_t* threats = rules.threats(threat, state.spaces[car], first);
#pragma GCC unroll 4
      for (int space = 0; space < kThreatsAtOnce; ++space) presses[space] += threats[space];
    }
  }
  first_ = first;
  presses_ = presses;
}

std::int64_t View::read(int reading, int option) {
  FourReadings readings;
  read_four(ReadingSet{1} << reading, option, readings);
  return static_cast<std::int64_t>(readings[reading][0]);
}

}  // namespace lifesim::trouble
