// The cells of a batch of games, as a column for each. Both engines fill it alike.
#pragma once

#include <span>

#include "engine/core/types.h"
#include "sim/ledger/ledger_layout.h"

namespace lifesim {

class Ledger {
 public:
  // Fewer than `wanted` when that many would take much memory.
  static std::size_t games_that_fit(const LedgerLayout& layout, std::size_t wanted);

  // Empties it for a new batch, with room for spare lanes after the last game. The layout must outlive the batch.
  void open(const LedgerLayout& layout, std::size_t games);
  void forget(int game);

  const LedgerLayout& layout() const { return *layout_; }
  std::size_t games() const { return games_; }
  int stride() const { return stride_; }                                           // from a game's cell to its next
  std::int64_t& at(int cell, int game) { return values_[cell * stride_ + game]; }  // one that is not small
  std::span<const std::int64_t> column(int cell) const;

  // Small cells are most of a ledger, and are counted all over it. As bytes they stay in the cache.
  void count(int cell, int game) { count_at(cell * stride_ + game); }
  void count_at(int place) {
    if (++bytes_[place] == 0) [[unlikely]]
      carries_.push_back(place);
  }
  bool has_carried() const { return !carries_.empty(); }
  // A small cell's whole column, unless any has carried.
  std::span<const char8_t> bytes(int cell) const { return {&bytes_[cell * stride_], games_}; }

  void hold(int game, int player, int deck, int row) {
    static_assert(kMaxDeck <= UINT8_MAX);
    const LedgerLayout::DeckCells& cells = layout_->decks[deck];
    const auto byte = [&](int cell) -> char8_t& { return bytes_[cell * stride_ + game]; };
    char8_t& first = byte(cells.first_held + player);
    first = first == 0 ? row + 1 : first;
    byte(cells.last_held + player) = row + 1;
    if (layout_->follows_play()) byte(layout_->held(deck, row)) = 1;
  }

  // `standing_of` takes a seat.
  template <class Standing>
  void end_round(int game, int round, Standing standing_of) {
    std::int64_t& stage = at(layout_->stages_reached(), game);
    if (stage == layout_->stages || round % layout_->rounds_per_stage != 0) return;
    std::int64_t* const standings = &at(layout_->standing(static_cast<int>(stage++), 0), game);
    for (int seat = 0; seat < layout_->players; ++seat) standings[seat * stride_] = standing_of(seat);
  }

 private:
  const LedgerLayout* layout_ = nullptr;
  std::size_t games_ = 0;
  int stride_ = 0;
  std::vector<std::int64_t> values_;
  std::vector<char8_t> bytes_;                 // laid out alike. Unlike a char, a char8_t aliases nothing
  std::vector<int> carries_;                   // a byte's place for each time that it has passed 255
  mutable std::vector<std::int64_t> widened_;  // the small cells, once a column is asked for
};

}  // namespace lifesim
