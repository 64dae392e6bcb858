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

  // Small cells are most of a ledger, and are counted all over it. As bytes, far more of them stay in the cache.
  void count(int cell, int game) { count_at(cell * stride_ + game); }
  void count_at(int place) {
    if (++bytes_[place] == 0) [[unlikely]]
      carry(place);
  }
  bool has_carried() const { return !widened_.empty(); }
  // A small cell's whole column, unless any has carried.
  std::span<const char8_t> bytes(int cell) const { return {&bytes_[cell * stride_], games_}; }

  template <class Holder>
  void hold(int game, int deck, int row, Holder player) {
    if (layout_->follows_play()) bytes_[layout_->held(deck, row) * stride_ + game] = 1;
    if (!layout_->has_rows) return;
    std::int64_t& first = at(layout_->decks[deck].first_held + player(), game);
    first = first == 0 ? row + 1 : first;
    at(layout_->decks[deck].last_held + player(), game) = row + 1;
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
  std::int64_t& widened(std::size_t place) const;
  void carry(int place);

  const LedgerLayout* layout_ = nullptr;
  std::size_t games_ = 0;
  int stride_ = 0;
  std::vector<std::int64_t> values_;
  std::vector<char8_t> bytes_;  // laid out alike. Unlike a char, a char8_t aliases nothing
  // What the small cells have carried, and their bytes too once a column is asked for. It is empty until then.
  mutable std::vector<std::int64_t> widened_;
  mutable bool has_widened_bytes_ = false;
};

}  // namespace lifesim
