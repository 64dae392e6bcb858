#include "sim/ledger/ledger.h"

#include <algorithm>

namespace lifesim {
namespace {

constexpr std::size_t kMostLedgerBytes = 4 << 20;
constexpr std::size_t kLedgerVector = 16;  // the games in the widest vector
constexpr std::size_t kCellsInCacheLine = 8;

}  // namespace

std::size_t Ledger::games_that_fit(const LedgerLayout& layout, std::size_t wanted) {
  const std::size_t vectors = kMostLedgerBytes / sizeof(std::int64_t) / layout.cells() / kLedgerVector;
  return std::min(wanted, std::max<std::size_t>(vectors, 1) * kLedgerVector);
}

// The extra cache line keeps one game's cells from crowding into a few sets of the cache. Standings are written before
// they are read, so they need no clearing.
void Ledger::open(const LedgerLayout& layout, std::size_t games) {
  layout_ = &layout;
  games_ = games;
  stride_ = static_cast<int>((games + kLedgerVector - 1) / kLedgerVector * kLedgerVector + kCellsInCacheLine);
  const std::size_t needed = static_cast<std::size_t>(layout.cells()) * stride_;
  if (values_.size() < needed) {
    values_ = std::vector<std::int64_t>();  // freed first, so that there are never two
    values_.resize(needed);
  }
  std::fill_n(values_.begin(), layout.first_standing * stride_, 0);
}

void Ledger::forget(int game) {
  for (int cell = 0; cell < layout_->first_standing; ++cell) at(cell, game) = 0;
}

}  // namespace lifesim
