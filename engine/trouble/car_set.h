// Sets of cars as 16 bits: four for each seat.
#pragma once

#include <array>
#include <cstdint>

#include "engine/trouble/rules.h"

namespace lifesim::trouble {

using CarSet = unsigned;

inline constexpr int kAllCars = kSeats * kMaxCars;

constexpr int owner_of(int car) { return car / kMaxCars; }
constexpr CarSet cars_of(int seat) { return ((1U << kMaxCars) - 1) << (seat * kMaxCars); }
constexpr CarSet only(int car) { return 1U << car; }

// The portable build has no bit-counting instructions, so bytes are looked up.
struct ByteBits {
  std::uint8_t count = 0;
  std::array<std::uint8_t, 8> nth{};
};

inline constexpr std::array<ByteBits, 256> kByteBits = [] {
  std::array<ByteBits, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (std::uint8_t bit = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1U) != 0) table[byte].nth[table[byte].count++] = bit;
    }
  }
  return table;
}();

inline int count_cars(CarSet cars) { return kByteBits[cars & 0xFF].count + kByteBits[cars >> 8].count; }

inline int nth_car(CarSet cars, int index) {
  const int low = kByteBits[cars & 0xFF].count;
  const int high = index >= low;
  return 8 * high + kByteBits[cars >> (8 * high) & 0xFF].nth[index - low * high];
}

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
