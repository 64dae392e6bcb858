// An edition's numbers in the forms that lanes read fastest. They are made once for a match, whatever the processor.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/lanes/lane_games.h"

namespace lifesim::lanes {

inline constexpr int kLaneBits = 32;

// The sanitized build checks each read of a table, and the state after each step. A sanitizer alone would let a read
// stray from one column or table into the next.
#ifdef LIFESIM_CHECKED
inline constexpr bool kChecked = true;
#else
inline constexpr bool kChecked = false;
#endif

void require(bool holds, std::string_view otherwise);
void require_inside(std::span<const std::int32_t> indices, std::size_t size);

// A table padded to two whole vectors, since a short one is read by permuting them.
struct LookUp {
  LookUp() = default;
  explicit LookUp(std::vector<std::int32_t> entries);

  int size = 0;
  std::vector<std::int32_t> values;
  // Most longer ones are a few steps of some unit above their least entry. As bytes, they too fit a few vectors.
  std::int32_t least = 0;
  std::int32_t unit = 0;  // 0 without bytes
  std::array<std::int32_t, 4 * kWidestVector> bytes{};
};

// A table of numbers from 0 to 65,535. Two share a word, so that one of twice the length is still read by permuting.
struct ShortLookUp {
  ShortLookUp() = default;
  explicit ShortLookUp(const std::vector<std::int32_t>& entries);

  LookUp pairs;
};

template <class Item, class Member>
std::vector<std::int32_t> column_of(const std::vector<Item>& items, const Member& member) {
  std::vector<std::int32_t> values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(static_cast<std::int32_t>(std::invoke(member, item)));
  return values;
}

// The distinct values in rising order, and the place of each given value among them.
template <class Value>
struct Ranking {
  explicit Ranking(const std::vector<Value>& values) : distinct(values) {
    std::sort(distinct.begin(), distinct.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    for (const Value value : values)
      ranks.push_back(std::lower_bound(distinct.begin(), distinct.end(), value) - distinct.begin());
  }

  std::vector<Value> distinct;
  std::vector<std::int32_t> ranks;
};

// A face-down deck's cards, in their first order.
struct DeckPlan {
  LookUp values;
  LookUp rows;  // if a ledger needs them
};

// Divides any n below 2^31 as (2n * multiplier) >> (32 + shift).
struct Divisor {
  explicit Divisor(std::int32_t divisor);

  int shift = 0;
  std::int32_t multiplier = 0;
};

}  // namespace lifesim::lanes
