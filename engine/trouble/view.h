// What a Trouble player may see. The facts that rest on these readings are listed in view.cpp.
#pragma once

#include "engine/trouble/state.h"

namespace lifesim::trouble {

class View {
 public:
  View(const Rules& rules, const State& state) : rules_(rules), state_(state) {}

  std::int64_t read(int reading, int option);

 private:
  static constexpr int kStart = -1;
  static constexpr int kHome = -2;

  // A car going from one space, or kStart, to another, or to kStart or kHome.
  struct Shift {
    int car;
    int from;
    int to;
  };

  void study(int option);
  void shift_and_capture(int car, int to);
  int place_of(int car) const { return state_.is_on_track(car) ? state_.spaces[car] : kStart; }
  bool is_mine(int car) const { return owner_of(car) == state_.question.seat; }
  bool is_ready(int car) const { return state_.pegs[car] >= rules_.pegs_needed; }
  int steps_home(int car, int place) const;
  int danger(int car, int place) const;
  std::int64_t read_player(int reading) const;
  std::int64_t read_change(int reading) const;

  const Rules& rules_;
  const State& state_;
  // What the option last studied does. Left unset until then, since most views are never read.
  int studied_ = -1;
  int shift_count_ = 0;
  int earned_ = 0;
  std::array<Shift, 2> shifts_;
};

}  // namespace lifesim::trouble
