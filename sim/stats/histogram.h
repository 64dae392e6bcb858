// A bounded histogram of whole numbers that merges exactly.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "sim/stats/estimate.h"

namespace lifesim {

// Values are counted in steps of a unit. Up to 1,024 units each step has its own bin; beyond, a bin spans under 1%.
class Histogram {
 public:
  struct Bin {
    std::int64_t low = 0;  // both ends are included
    std::int64_t high = 0;
    std::uint64_t count = 0;
  };

  explicit Histogram(std::int64_t unit = 1) : unit_(unit) {}

  void add(std::int64_t value) {
    const std::int64_t index = bin_of(units_in(value));
    if (static_cast<std::uint64_t>(index - first_) >= counts_.size()) [[unlikely]]
      cover(index);
    ++counts_[index - first_];
  }

  Histogram& operator+=(const Histogram& other);

  // Those that are not empty, in order.
  std::vector<Bin> bins() const;
  // The least value with that share of the games at or below it, between the order statistics that bound it.
  Estimate quantile(double share, double alpha) const;
  std::int64_t unit() const { return unit_; }

  template <class Archive>
  void fields(Archive& archive) {
    archive(unit_, off_the_unit_, first_, counts_);
  }
  bool is_sound() const;

 private:
  static constexpr std::int64_t kExactBins = 1024;
  static constexpr int kOctaveBits = 7;
  static constexpr int kFirstShift = std::countr_zero(std::uint64_t{kExactBins}) - kOctaveBits;

  // Rounds down. Many processors divide 32 bits several times faster than 64.
  std::int64_t units_in(std::int64_t value) {
    if (static_cast<std::uint64_t>(value | unit_) >> 32 == 0) [[likely]] {
      off_the_unit_ |= static_cast<std::uint32_t>(value) % static_cast<std::uint32_t>(unit_) != 0;
      return static_cast<std::uint32_t>(value) / static_cast<std::uint32_t>(unit_);
    }
    off_the_unit_ |= value % unit_ != 0;
    return value / unit_ - (value % unit_ < 0);
  }

  // Negative values mirror the others: -1 is to the bins below zero what 0 is to those above. Scores fall on either
  // side of kExactBins at random, so there is no branch.
  static std::int64_t bin_of(std::int64_t units) {
    const std::int64_t mirror = units >> 63;
    const std::int64_t size = units ^ mirror;
    const int shift = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(size | kExactBins))) - 1 - kOctaveBits;
    const std::int64_t wide = kExactBins + ((shift - kFirstShift - 1) << kOctaveBits) + (size >> shift);
    return std::min(size, wide) ^ mirror;
  }
  static std::int64_t first_unit_of(std::int64_t bin);
  void cover(std::int64_t index);

  std::int64_t unit_;
  bool off_the_unit_ = false;
  std::int64_t first_ = 0;  // the bin that counts_[0] counts
  std::vector<std::uint64_t> counts_;
};

}  // namespace lifesim
