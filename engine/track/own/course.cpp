#include "engine/track/own/course.h"

#include <algorithm>
#include <map>

namespace lifesim::own {

Course::Course(const Track& track, std::vector<Square> squares)
    : squares_(std::move(squares)),
      ways_in_(track.size()),
      size_(track.size()),
      college_(track.start(true)),
      end_(size_) {
  for (int space = 0; space < track.size(); ++space) {
    links_.push_back(track.next(space));
    for (const int next : track.next(space)) ways_in_[next].push_back(space);
    if (track.kind(space) == kRetire) end_ = space;
  }
  const auto halts = [&](int space) {
    const Square& square = squares_[space];
    return square.stop || square.fork || square.kind == kPayDay || square.on_passing != kNoRoutine ||
           square.on_leaving != kNoRoutine;
  };
  for (int from = 0; from < track.size(); ++from) {
    Leap leap{static_cast<std::int16_t>(from), 0};
    for (int steps = 1; steps <= kLongestLeap; ++steps) {
      if (links_[leap.space].size() == 1 && (steps == 1 || !halts(leap.space))) {
        leap = {static_cast<std::int16_t>(links_[leap.space][0]), static_cast<std::int16_t>(steps)};
      }
      leaps_.push_back(leap);
    }
  }
  before_from_college_ = shortest_ways_from(track.start(true));
  before_from_career_ = shortest_ways_from(track.start(false));
}

// A space that this start does not lead to was reached by a jump, and is left by its first way in.
std::vector<int> Course::shortest_ways_from(int start) const {
  std::vector<int> before(links_.size(), -1);
  std::vector<int> reached{start};
  for (std::size_t done = 0; done < reached.size(); ++done) {
    for (const int next : links_[reached[done]]) {
      if (before[next] >= 0) continue;
      before[next] = reached[done];
      reached.push_back(next);
    }
  }
  for (std::size_t space = 0; space < before.size(); ++space) {
    if (before[space] < 0 && !ways_in_[space].empty()) before[space] = ways_in_[space].front();
  }
  return before;
}

void Course::map_routes() {
  constexpr int kCostOfGate = 2 * kMostSpacesToMap;  // so a branch with `open_if` is taken only where no other will do
  steps_.resize(static_cast<std::size_t>(size_) * size_);
  for (int from = 0; from < size_; ++from) {
    std::int16_t* const steps = &steps_[static_cast<std::size_t>(from) * size_];
    std::vector<int> reached;
    std::multimap<int, int> by_cost{{0, from}};
    while (!by_cost.empty()) {
      const auto [cost, space] = *by_cost.begin();
      by_cost.erase(by_cost.begin());
      if (steps[space] > 0) continue;
      steps[space] = static_cast<std::int16_t>(cost % kCostOfGate);
      if (cost > 0) reached.push_back(space);
      for (const int next : links_[space])
        by_cost.emplace(cost + 1 + (links_[space].size() > 1 && squares_[next].open_if != kNoRoutine ? kCostOfGate : 0),
                        next);
    }
    reached.resize(size_, size_);
    nearest_.insert(nearest_.end(), reached.begin(), reached.end());
  }
}

int Course::branch_toward(int fork, const Traveller& traveller, int spins, int steps) const {
  if (traveller.heading < 0 || traveller.heading_since != spins) return 0;
  const int left = steps_between(fork, traveller.heading);
  int found = 0;
  for (int branch = 0; left > 0 && left <= steps && branch < std::ssize(links_[fork]); ++branch) {
    const int first = links_[fork][branch];
    if (left == 1 ? first != traveller.heading : steps_between(first, traveller.heading) != left - 1) continue;
    if (squares_[first].open_if == kNoRoutine) return branch + 1;
    if (found == 0) found = branch + 1;
  }
  return found;
}

// The space before `space` on the stretch that runs from `first` to the next fork, or -1.
int Course::last_before(int space, int first) const {
  for (int here = first, steps = 0; links_[here].size() == 1 && steps < size_; here = links_[here][0], ++steps) {
    if (links_[here][0] == space) return here;
  }
  return -1;
}

int Course::came_from(int space, int start, const Traveller& traveller) const {
  if (ways_in_[space].size() < 2) return before(space, start);
  const int remembered = std::min(traveller.turnings_taken, Traveller::kForksRemembered);
  for (int ago = 1; ago <= remembered; ++ago) {
    const Traveller::Turning turning =
        traveller.turnings[(traveller.turnings_taken - ago) % Traveller::kForksRemembered];
    const int last = turning.branch == space ? turning.fork : last_before(space, turning.branch);
    if (last >= 0) return last;
  }
  return before(space, start);
}

}  // namespace lifesim::own
