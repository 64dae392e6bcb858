#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/luck.h"

namespace lifesim {

enum class Seating { balanced, fixed, spin };

const std::vector<std::string>& seating_names();

// The player, by place in the lineup, who sits in each seat.
using SeatOrder = BySeat<std::uint8_t>;

class SeatOrders {
 public:
  SeatOrders(Seating seating, int players);

  const SeatOrder& of(GameId id) const {
    const auto count = static_cast<int>(orders_.size());
    if (seating_ != Seating::spin) return orders_[id.game % count];
    return orders_[below(random_block(id, Purpose::table, kBankSeat, kOpeningSpinMove, 0)[0], count)];
  }

  // Visits the orders of some games in a row, with a count from 0.
  template <class Visit>
  void each_from(GameId first, int games, Visit visit) const {
    std::size_t next = first.game % orders_.size();
    for (int game = 0; game < games; ++game) {
      visit(game, seating_ == Seating::spin ? of({first.seed, first.game + game}) : orders_[next]);
      next = next + 1 == orders_.size() ? 0 : next + 1;
    }
  }

 private:
  static constexpr int kOpeningSpinMove = 1;  // the bank's move 0 deals classic's tiles

  Seating seating_;
  std::vector<SeatOrder> orders_;
};

}  // namespace lifesim
