// Sets of up to 16 things, a bit each. The portable build has no bit-counting instructions, so bytes are looked up.
#pragma once

#include <array>
#include <cstdint>

namespace lifesim {

struct ByteBits {
  std::array<std::uint8_t, 256> count{};
  std::array<std::array<std::uint8_t, 8>, 256> nth{};
};

inline constexpr ByteBits kByteBits = [] {
  ByteBits table;
  for (unsigned byte = 0; byte < table.count.size(); ++byte) {
    for (std::uint8_t bit = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1U) != 0) table.nth[byte][table.count[byte]++] = bit;
    }
  }
  return table;
}();

inline int count_bits(unsigned bits) { return kByteBits.count[bits & 0xFF] + kByteBits.count[bits >> 8]; }

// The place of the set bit that has `index` set bits below it.
inline int nth_bit(unsigned bits, int index) {
  const int low = kByteBits.count[bits & 0xFF];
  const int high = -static_cast<int>(index >= low);
  return (8 & high) + kByteBits.nth[bits >> (8 & high) & 0xFF][index - (low & high)];
}

}  // namespace lifesim
