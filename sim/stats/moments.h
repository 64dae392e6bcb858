#pragma once

#include <cstdint>

namespace lifesim {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

// The sum and the sum of squares of whole numbers. Being exact, they merge to the same result in any order.
struct Moments {
  Int128 sum = 0;
  Uint128 squares = 0;
  std::uint64_t squares_carry = 0;  // 10^12 score differences of 2 x 10^13 pass 128 bits

  void add(std::int64_t value) {
    sum += value;
    add_squares(static_cast<Uint128>(Int128{value} * value));
  }

  Moments& operator+=(const Moments& other) {
    const Moments copy = other;
    sum = static_cast<Int128>(static_cast<Uint128>(sum) + static_cast<Uint128>(copy.sum));
    add_squares(copy.squares);
    squares_carry += copy.squares_carry;
    return *this;
  }

  bool operator==(const Moments&) const = default;

  template <class Archive>
  void fields(Archive& archive) {
    archive(sum, squares, squares_carry);
  }

 private:
  void add_squares(Uint128 more) {
    squares += more;
    squares_carry += squares < more;
  }
};

// Moments that are quicker to add to, for up to kMostValues values of up to 2^48 in size.
struct FewMoments {
  static constexpr int kMostValues = 1 << 14;

  std::int64_t sum = 0;
  Uint128 squares = 0;

  void add(std::int64_t value) {
    sum += value;
    squares += static_cast<Uint128>(Int128{value} * value);
  }

  Moments whole() const { return {sum, squares}; }
};

}  // namespace lifesim
