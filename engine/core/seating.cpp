#include "engine/core/seating.h"

#include <algorithm>
#include <numeric>

namespace lifesim {

const std::vector<std::string>& seating_names() {
  static const std::vector<std::string> names{"balanced", "fixed", "spin"};
  return names;
}

SeatOrders::SeatOrders(Seating seating, int players) : seating_(seating) {
  SeatOrder order{};
  auto* const end = order.begin() + std::clamp(players, 1, kMaxPlayers);
  std::iota(order.begin(), end, std::uint8_t{0});
  orders_.push_back(order);
  while (seating == Seating::balanced && std::next_permutation(order.begin(), end)) orders_.push_back(order);
  for (int first = 1; seating == Seating::spin && first < players; ++first) {
    for (int seat = 0; seat < players; ++seat) order.at(seat) = static_cast<std::uint8_t>((first + seat) % players);
    orders_.push_back(order);
  }
}

}  // namespace lifesim
