#include "sim/ledger/ledger.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace lifesim {
namespace {

constexpr std::size_t kMostLedgerBytes = 8 << 20;
constexpr std::size_t kLedgerVector = 16;  // the games in the widest vector
// With an odd number of cache lines between them, one game's cells do not crowd into a few sets of the cache.
constexpr std::size_t kSpareCells = 72;

}  // namespace

std::size_t Ledger::games_that_fit(const LedgerLayout& layout, std::size_t wanted) {
  const std::size_t vectors =
      kMostLedgerBytes / (sizeof(std::int64_t) * layout.first_small() + layout.cells) / kLedgerVector;
  return std::min(wanted, std::max<std::size_t>(vectors, 1) * kLedgerVector);
}

// Standings are written before they are read, so they need no clearing.
void Ledger::open(const LedgerLayout& layout, std::size_t games) {
  layout_ = &layout;
  games_ = games;
  stride_ = static_cast<int>((games + kLedgerVector - 1) / kLedgerVector * kLedgerVector + kSpareCells);
  const std::size_t needed = static_cast<std::size_t>(layout.first_small()) * stride_;
  if (values_.size() < needed) {
    values_ = std::vector<std::int64_t>();  // freed first, so that there are never two
    values_.resize(needed);
  }
  std::fill_n(values_.begin(), layout.first_standing * stride_, 0);
  bytes_.assign(static_cast<std::size_t>(layout.cells) * stride_, 0);
  widened_.clear();
  has_widened_bytes_ = false;
}

void Ledger::forget(int game) {
  for (int cell = 0; cell < layout_->first_standing; ++cell) at(cell, game) = 0;
  for (int cell = layout_->first_small(); cell < layout_->cells; ++cell) {
    bytes_[cell * stride_ + game] = 0;
    if (has_carried()) widened(cell * stride_ + game) = 0;
  }
}

std::int64_t& Ledger::widened(std::size_t place) const {
  const std::size_t first = static_cast<std::size_t>(layout_->first_small()) * stride_;
  if (widened_.empty()) widened_.resize(bytes_.size() - first);
  return widened_[place - first];
}

void Ledger::carry(int place) { widened(place) += UINT8_MAX + 1; }

std::span<const std::int64_t> Ledger::column(int cell) const {
  if (cell < layout_->first_small()) return {&values_[cell * stride_], games_};
  if (!std::exchange(has_widened_bytes_, true)) {
    const auto small = std::span(bytes_).subspan(static_cast<std::size_t>(layout_->first_small()) * stride_);
    std::int64_t* const wide = &widened(bytes_.size() - small.size());
    std::transform(small.begin(), small.end(), wide, wide, std::plus<>());
  }
  return {&widened(cell * stride_), games_};
}

}  // namespace lifesim
