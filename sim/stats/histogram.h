// A bounded histogram of whole numbers that merges exactly.
#pragma once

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
    const std::int64_t rest = value % unit_;
    off_the_unit_ |= rest != 0;
    const std::int64_t index = bin_of(value / unit_ - (rest < 0));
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

  static std::int64_t bin_of(std::int64_t units) {
    return units >= 0 && units < kExactBins ? units : wide_bin_of(units);
  }
  static std::int64_t wide_bin_of(std::int64_t units);
  static std::int64_t first_unit_of(std::int64_t bin);
  void cover(std::int64_t index);

  std::int64_t unit_;
  bool off_the_unit_ = false;
  std::int64_t first_ = 0;  // the bin that counts_[0] counts
  std::vector<std::uint64_t> counts_;
};

}  // namespace lifesim
