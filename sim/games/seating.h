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

 private:
  static constexpr int kOpeningSpinMove = 1;  // the bank's move 0 deals classic's tiles

  Seating seating_;
  std::vector<SeatOrder> orders_;
};

}  // namespace lifesim
