#pragma once

#include <bit>

#include "engine/core/types.h"

namespace lifesim {

// Some of the seats at a table, a bit for each, so that the rules can ask about them without a branch.
class SeatSet {
 public:
  void add_if(bool belongs, int seat) { bits_ |= unsigned{belongs} << seat; }
  SeatSet only_if(bool wanted) const { return SeatSet(bits_ * wanted); }
  SeatSet with(int seat) const { return SeatSet(bits_ | 1U << seat); }
  SeatSet without(int seat) const { return SeatSet(bits_ & ~(1U << seat)); }

  bool empty() const { return bits_ == 0; }
  bool has(int seat) const { return (bits_ >> seat & 1U) != 0; }
  // The first of them in turn order after the mover, who comes last. There must be one.
  int next_after_mover(const CommonState& table) const {
    const unsigned two_rounds = bits_ | bits_ << table.players;
    return table.seat_after(table.mover, 1 + std::countr_zero(two_rounds >> (table.mover + 1)));
  }

  SeatSet() = default;

 private:
  explicit SeatSet(unsigned bits) : bits_(bits) {}

  unsigned bits_ = 0;
};

}  // namespace lifesim
