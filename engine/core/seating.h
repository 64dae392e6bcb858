#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/luck.h"

namespace lifesim {

// `lexicographic` is what balanced meant in games_version 1. It favours the first orders unless the games are a
// multiple of n!, so it serves only runs that were stored then.
enum class Seating { balanced, fixed, spin, lexicographic };

// Those that a user may choose, in the enum's order.
const std::vector<std::string>& seating_names();

// The player, by place in the lineup, who sits in each seat.
using SeatOrder = BySeat<std::uint8_t>;

// Balanced seating goes round a cycle of all n! orders, made of rounds of n games in which each player takes each seat
// once. The seed picks where the cycle starts, so any one game is as likely to have one order as another.
class SeatOrders {
 public:
  SeatOrders(Seating seating, int players);

  const SeatOrder& of(GameId id) const {
    if (seating_ == Seating::spin) return orders_[draw(id, kOpeningSpinMove, orders_.size())];
    const Place place = place_of(id);
    return orders_[place.round + place.step];
  }

  // Visits the orders of some games in a row, with a count from 0.
  template <class Visit>
  void each_from(GameId first, int games, Visit visit) const {
    Place place = place_of(first);
    for (int game = 0; game < games; ++game) {
      visit(game, seating_ == Seating::spin ? of({first.seed, first.game + game}) : orders_[place.round + place.step]);
      place.step = place.step + 1 == round_length_ ? 0 : place.step + 1;
      if (place.step != place.first_step) continue;
      place.round = place.round + round_length_ == orders_.size() ? 0 : place.round + round_length_;
    }
  }

 private:
  // The bank's move 0 deals classic's tiles. With 4, the default seed seats two players as games_version 1 did.
  static constexpr int kOpeningSpinMove = 1;
  static constexpr int kCycleStartMove = 4;

  struct Place {
    std::uint32_t round = 0;  // the index of the round's first order
    std::uint32_t step = 0;   // within the round
    std::uint32_t first_step = 0;
  };

  static std::uint32_t draw(GameId id, int move, std::size_t count) {
    return below(random_block(id, Purpose::table, kBankSeat, move, 0)[0], static_cast<int>(count));
  }

  Place place_of(GameId id) const {
    if (orders_.size() == 1) return {};
    const auto count = static_cast<std::uint32_t>(orders_.size());
    const auto game = static_cast<std::uint32_t>(id.game % count);
    const std::uint32_t start = seating_ == Seating::balanced ? draw({id.seed, 0}, kCycleStartMove, count) : 0;
    const std::uint32_t step = game % round_length_;
    const std::uint32_t first_step = start % round_length_;
    const auto wrapped = [](std::uint32_t sum, std::uint32_t size) { return sum < size ? sum : sum - size; };
    return {wrapped(game - step + start - first_step, count), wrapped(step + first_step, round_length_), first_step};
  }

  void list_rounds(SeatOrder order, int players);

  Seating seating_;
  std::uint32_t round_length_ = 1;
  std::vector<SeatOrder> orders_;
};

}  // namespace lifesim
