// Sets of cars as 16 bits: four for each seat.
#pragma once

#include <array>
#include <cstdint>

#include "engine/core/bits.h"
#include "engine/trouble/rules.h"

namespace lifesim::trouble {

using CarSet = unsigned;

inline constexpr int kAllCars = kSeats * kMaxCars;

constexpr int owner_of(int car) { return static_cast<int>(static_cast<unsigned>(car) / kMaxCars); }
constexpr CarSet cars_of(int seat) { return ((1U << kMaxCars) - 1) << (seat * kMaxCars); }
constexpr CarSet only(int car) { return 1U << car; }

inline int count_cars(CarSet cars) { return count_bits(cars); }
inline int nth_car(CarSet cars, int index) { return nth_bit(cars, index); }

struct CarPair {
  std::uint8_t first = 0;
  std::uint8_t second = 0;
};

// In an order where the pairs among the first n cars come first.
inline constexpr std::array<CarPair, kAllCars*(kAllCars - 1) / 2> kCarPairs = [] {
  std::array<CarPair, kAllCars*(kAllCars - 1) / 2> pairs{};
  std::size_t next = 0;
  for (std::uint8_t second = 1; second < kAllCars; ++second) {
    for (std::uint8_t first = 0; first < second; ++first) pairs[next++] = {first, second};
  }
  return pairs;
}();

}  // namespace lifesim::trouble
