#include "sim/stats/histogram.h"

#include <algorithm>
#include <cmath>

#include "sim/stats/intervals.h"

namespace lifesim {

std::int64_t Histogram::first_unit_of(std::int64_t bin) {
  if (bin < 0) return -first_unit_of(-bin);
  if (bin < kExactBins) return bin;
  const std::int64_t octave_start = kExactBins << ((bin - kExactBins) >> kOctaveBits);
  return octave_start + (octave_start >> kOctaveBits) * ((bin - kExactBins) % (1 << kOctaveBits));
}

void Histogram::cover(std::int64_t index) {
  if (counts_.empty()) first_ = index;
  if (index < first_) counts_.insert(counts_.begin(), first_ - index, 0);
  first_ = std::min(first_, index);
  counts_.resize(std::max<std::size_t>(counts_.size(), index - first_ + 1));
}

Histogram& Histogram::operator+=(const Histogram& other) {
  if (other.counts_.empty()) return *this;
  unit_ = other.unit_;
  off_the_unit_ |= other.off_the_unit_;
  cover(other.first_);
  cover(other.first_ + static_cast<std::int64_t>(other.counts_.size()) - 1);
  for (std::size_t index = 0; index < other.counts_.size(); ++index)
    counts_[other.first_ - first_ + index] += other.counts_[index];
  return *this;
}

bool Histogram::is_sound() const {
  constexpr std::int64_t kWidest = std::int64_t{1} << 50;  // well past the worst-case score
  if (unit_ < 1 || unit_ > kWidest) return false;
  const std::int64_t last = bin_of(kWidest / unit_);
  return first_ >= -last && first_ <= last - static_cast<std::int64_t>(counts_.size());
}

std::vector<Histogram::Bin> Histogram::bins() const {
  std::vector<Bin> filled;
  std::int64_t bin = first_;
  for (const std::uint64_t count : counts_) {
    if (count > 0)
      filled.push_back(
          {first_unit_of(bin) * unit_, first_unit_of(bin + 1) * unit_ - (off_the_unit_ ? 1 : unit_), count});
    ++bin;
  }
  return filled;
}

Estimate Histogram::quantile(double share, double alpha) const {
  const std::vector<Bin> filled = bins();
  if (filled.empty()) return {};
  double games = 0;
  for (const Bin& bin : filled) games += static_cast<double>(bin.count);
  const auto holding = [&](double rank) {
    for (const Bin& bin : filled) {
      rank -= static_cast<double>(bin.count);
      if (rank <= 0) return bin;
    }
    return filled.back();
  };
  const Bin middle = holding(std::ceil(games * share));
  const double value = static_cast<double>(middle.low + middle.high) / 2;
  const double z = normal_critical_value(alpha);
  const double spread = z * std::sqrt(games * share * (1 - share));
  const double low_rank = std::floor(games * share - spread);
  const double high_rank = std::ceil(games * share + spread) + 1;
  if (low_rank < 1 || high_rank > games) return {value};
  const auto low = static_cast<double>(holding(low_rank).low);
  const auto high = static_cast<double>(holding(high_rank).high);
  return {value, (high - low) / (2 * z), low, high};
}

}  // namespace lifesim
