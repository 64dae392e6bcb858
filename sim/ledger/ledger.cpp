#include "sim/ledger/ledger.h"

#include <algorithm>

namespace lifesim {
namespace {

constexpr std::size_t kMostLedgerBytes = 4 << 20;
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
  carries_.clear();
  widened_.clear();
}

void Ledger::forget(int game) {
  for (int cell = 0; cell < layout_->first_standing; ++cell) at(cell, game) = 0;
  for (int cell = layout_->first_small(); cell < layout_->cells; ++cell) bytes_[cell * stride_ + game] = 0;
  std::erase_if(carries_, [&](int place) { return place % stride_ == game; });
}

std::span<const std::int64_t> Ledger::column(int cell) const {
  const int place = cell * stride_;
  const int first_small = layout_->first_small() * stride_;
  if (place < first_small) return {&values_[place], games_};
  if (widened_.empty()) {
    widened_.assign(bytes_.begin() + first_small, bytes_.end());
    for (const int carry : carries_) widened_[carry - first_small] += UINT8_MAX + 1;
  }
  return {&widened_[place - first_small], games_};
}

}  // namespace lifesim
