// Enters in a ledger what the scalar engine's Bookkeeper would. Callers ask `records` first, so that a plain run pays
// one test and shares its code with a recorded one.
#pragma once

#include "sim/lanes/vector/batch.h"
#include "sim/ledger/ledger.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// Each call is about the chosen games. `player` is the field that holds the player's place in the lineup.
class Clerk {
 public:
  // `game` is the whole word that holds each game's place in the batch.
  explicit Clerk(Field game) : game_column_(game.column) {}

  void open(Ledger* ledger) {
    ledger_ = ledger;
    follows_play_ = ledger != nullptr && ledger->layout().follows_play();
  }

  HWY_INLINE bool records() const { return HWY_UNLIKELY(ledger_ != nullptr); }
  template <class Access>
  HWY_INLINE bool records(const Games<Access>& games) const {
    return !games.surely_plain() && records();
  }
  HWY_INLINE bool follows_play() const { return HWY_UNLIKELY(follows_play_); }
  HWY_INLINE const LedgerLayout& layout() const { return ledger_->layout(); }
  // For what is entered one game at a time.
  HWY_INLINE Ledger& ledger() const { return *ledger_; }

  template <class Access>
  HWY_INLINE void money(const Games<Access>& games, Field player, Ints source, Ints amount) const {
    money_for(games, games.get(player), source, amount);
  }

  template <class Access>
  HWY_INLINE void money_for(const Games<Access>& games, Ints player, Ints source, Ints amount) const {
    add(games, source * layout().players + player, amount);
  }

  template <class Access>
  HWY_INLINE void count(const Games<Access>& games, Field player, GameCount count, Ints amount) const {
    add(games, layout().count(count) + games.get(player), amount);
  }

  template <class Access>
  HWY_INLINE void land(const Games<Access>& games, Ints row) const {
    count_one(games, layout().landings(0) + row);
  }

  template <class Access>
  HWY_INLINE void draw(const Games<Access>& games, int deck, Ints row) const {
    count_one(games, layout().drawn(deck, 0) + row + row);
  }

  HWY_INLINE void draw(int game, int deck, int row) const { ledger_->count(layout().drawn(deck, row), game); }

  // A group of options was offered, in a decision that is not either-or.
  template <class Access>
  HWY_INLINE void offer(const Games<Access>& games, Field player, int decision, Ints group, Mask taken) const {
    offer_at(games, player, gather(layout().decisions[decision].taken, only(games.chosen(), group)), taken);
  }

  template <class Access>
  HWY_INLINE void either_or(const Games<Access>& games, Field player, int decision, Ints option) const {
    offer_at(games, player, layout().taken(decision, 0), option == 0);
  }

  // For a decision whose groups are the first option and any later one. A game without options was not asked.
  template <class Access>
  HWY_INLINE void first_or_later(const Games<Access>& games, Field player, int decision, Ints options,
                                 Ints option) const {
    offer_at(games.where(options > 0), player, layout().taken(decision, 0), option == 0);
    offer_at(games.where(options > 1), player, layout().taken(decision, 1), option != 0);
  }

  HWY_INLINE void hold_row(const Picked& games, Ints player, int deck, Ints row) const {
    hold_each(when(games.chosen(), games.get({game_column_}), -1), player, deck, row);
  }

  // Makes the entries that wait. The ledger is whole only after this.
  HWY_NOINLINE void catch_up() const {
    std::int64_t* const cells = &ledger_->at(0, 0);
    const std::span<const std::int32_t> places = places_.games();
    const std::int32_t* const amounts = amounts_.games().data();
    HWY_UNROLL(4)
    for (std::size_t entry = 0; entry < places.size(); ++entry) cells[places[entry]] += amounts[entry];
    places_.clear();
    amounts_.clear();
    for (const int place : counted_.take()) ledger_->count_at(place);
  }

 private:
  template <class Access>
  HWY_INLINE void offer_at(const Games<Access>& games, Field player, Ints cell, Mask taken) const {
    count_one(games, cell + games.get(player) + only(!taken, layout().players));
  }

  template <class Access>
  HWY_INLINE void add(const Games<Access>& games, Ints cell, Ints amount) const {
    const Ints place = cell * ledger_->stride() + games.get({game_column_});
    const Ints entered = only(games.chosen_once(), amount);
    enter(place.raw, entered.raw);
  }

  template <class Access>
  HWY_INLINE void count_one(const Games<Access>& games, Ints cell) const {
    counted_.push(cell * ledger_->stride() + games.get({game_column_}), games.chosen_once());
    if (counted_.size() > kGamesPerBatch - kLanes) catch_up();
  }

  // Entries wait in full vectors, since most lanes have none.
  HWY_NOINLINE HWY_FLATTEN void enter(hn::Vec<IntTag> place, hn::Vec<IntTag> amount) const {
    const Mask entered = Ints(amount) != 0;
    places_.push(place, entered);
    amounts_.push(amount, entered);
    if (places_.size() > kGamesPerBatch - kLanes) catch_up();
  }

  HWY_NOINLINE void hold_each(const Ints& game, const Ints& player, int deck, const Ints& row) const {
    const Spilled games(game);
    const Spilled players(player);
    const Spilled rows(row);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (games.values[lane] >= 0)
        ledger_->hold(games.values[lane], deck, rows.values[lane], [&] { return players.values[lane]; });
    }
  }

  int game_column_;
  Ledger* ledger_ = nullptr;
  bool follows_play_ = false;
  mutable Queue places_;
  mutable Queue amounts_;
  mutable Queue counted_;  // the places of small cells
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
