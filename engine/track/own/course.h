// A track as own rules travel it: forward between the spaces where something can happen, and back.
#pragma once

#include <span>

#include "engine/track/own/code.h"
#include "engine/track/own/state.h"
#include "engine/track/track.h"

namespace lifesim::own {

struct Square {
  int on_landing = kNoRoutine;
  int on_passing = kNoRoutine;
  int on_leaving = kNoRoutine;
  int only_if = kNoRoutine;
  int open_if = kNoRoutine;
  int kind = kPlain;  // the game's
  bool stop = false;
  bool spins_again = false;  // by own rules; the game's stops see to that themselves
  bool fork = false;
  Tariff for_landing;
  Tariff for_passing;
};

class Course {
 public:
  struct Leap {
    std::int16_t space = 0;
    std::int16_t steps = 0;
  };

  static constexpr int kLongestLeap = 16;

  Course() = default;
  Course(const Track& track, std::vector<Square> squares);

  const Square& operator[](int space) const { return squares_[space]; }
  const std::vector<int>& next(int space) const { return links_[space]; }
  std::span<Square> squares() { return squares_; }
  int nowhere() const { return size_; }
  int end() const { return end_; }  // nowhere, on a ring without one

  // As far as up to `steps` steps go from a space that is no fork, before anything can happen.
  Leap leap(int from, int steps) const { return leaps_[from * kLongestLeap + std::min(steps, kLongestLeap) - 1]; }

  // For `move to`, whose tables only an edition with one makes. From a space to itself is a whole lap.
  static constexpr int kMostSpacesToMap = 1024;
  void map_routes();
  // By the shortest route, or 0 when none leads there.
  int steps_between(int from, int to) const { return to < 0 || to == size_ ? 0 : steps_[from * size_ + to]; }
  int ahead(int from, int nearness) const {
    return from == size_ || nearness == size_ ? size_ : nearest_[from * size_ + nearness];
  }
  // The branch from 1 that a `move to` takes, with these steps left. 0 when the pawn is making none.
  int branch_toward(int fork, const Traveller& traveller, int spins, int steps) const;

  // The space before, by the shortest route from the `start` or by the way that a pawn came. -1 when there is none.
  int before(int space, int start) const {
    return (start == college_ ? before_from_college_ : before_from_career_)[space];
  }
  int came_from(int space, int start, const Traveller& traveller) const;

  // Where a task that goes back leads, or -1 if it does nothing. `move` retraces the pawn's own way and halts on a
  // stop. `go back` takes the shortest way, through any stop. Each step adds to the `work`.
  template <class IsOccupied>
  int way_back(const Task& task, int space, int start, const Traveller& traveller, int& work,
               IsOccupied is_occupied) const {
    const bool retraces = task.kind == Task::move;
    const bool to_space = task.kind == Task::go_back_to;
    int steps = to_space ? 0 : retraces ? -task.amount : task.amount;
    if (to_space ? task.amount < 0 || task.amount == size_ : steps <= 0) return -1;
    for (space = to_space ? task.amount : space; steps > 0 || is_occupied(space); --steps) {
      const int earlier = retraces ? came_from(space, start, traveller) : before(space, start);
      if (earlier < 0) break;
      space = earlier;
      ++work;
      if (retraces && squares_[space].stop) break;
    }
    return space;
  }

 private:
  std::vector<int> shortest_ways_from(int start) const;
  int last_before(int space, int first) const;

  Links links_;
  std::vector<Square> squares_;
  std::vector<Leap> leaps_;
  std::vector<std::vector<int>> ways_in_;
  int size_ = 0;
  int college_ = 0;
  int end_ = 0;
  std::vector<std::int16_t> steps_;
  std::vector<std::int16_t> nearest_;
  std::vector<int> before_from_college_;
  std::vector<int> before_from_career_;
};

}  // namespace lifesim::own
