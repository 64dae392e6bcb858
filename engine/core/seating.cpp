#include "engine/core/seating.h"

#include <algorithm>
#include <numeric>

namespace lifesim {

const std::vector<std::string>& seating_names() {
  static const std::vector<std::string> names{"balanced", "fixed", "spin"};
  return names;
}

SeatOrders::SeatOrders(Seating seating, int players) : seating_(seating) {
  players = std::clamp(players, 1, kMaxPlayers);
  SeatOrder order{};
  const auto end = order.begin() + players;
  std::iota(order.begin(), end, std::uint8_t{0});
  if (seating == Seating::balanced) {
    list_rounds(order, players);
    return;
  }
  orders_.push_back(order);
  while (seating == Seating::lexicographic && std::next_permutation(order.begin(), end)) orders_.push_back(order);
  for (int first = 1; seating == Seating::spin && first < players; ++first) {
    for (int seat = 0; seat < players; ++seat) order.at(seat) = static_cast<std::uint8_t>((first + seat) % players);
    orders_.push_back(order);
  }
}

// A round opens with the first player in the first seat, and then each seat passes to the next player in the lineup.
// The rounds are shuffled, the same way for every seed, so that a short run does not keep the same players side by
// side.
void SeatOrders::list_rounds(SeatOrder order, int players) {
  round_length_ = players;
  std::vector<SeatOrder> openings;
  do {
    openings.push_back(order);
    std::swap(openings.back(), openings[draw({0, openings.size()}, kCycleStartMove, openings.size())]);
  } while (std::next_permutation(order.begin() + 1, order.begin() + players));
  orders_.reserve(openings.size() * players);
  for (SeatOrder next : openings) {
    for (int step = 0; step < players; ++step) {
      orders_.push_back(next);
      for (int seat = 0; seat < players; ++seat) next.at(seat) = next.at(seat) + 1 == players ? 0 : next.at(seat) + 1;
    }
  }
}

}  // namespace lifesim
