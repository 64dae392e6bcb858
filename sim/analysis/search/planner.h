// The cheapest setting that a surrogate expects to meet some objectives, or else the nearest. It plays no games.
#pragma once

#include <random>

#include "sim/analysis/search/surrogate.h"

namespace lifesim::search {

// Only its raw output is used, since the standard's distributions differ between platforms.
using Random = std::mt19937_64;

inline int pick_between(Random& random, int first, int last) {
  return first + static_cast<int>(random() % static_cast<std::uint64_t>(last - first + 1));
}

struct PlanRequest {
  const Space& space;
  const Surrogate& surrogate;
  const std::vector<Objective>& objectives;
  const Sample& from;
  const std::vector<LevelSpan>& open;  // for each parameter
  double wariness = 0;                 // the cost of moving far from `from`, where the surrogate is less sure
};

// By simulated annealing, since the levels are steps and each change has a fixed cost.
Setting plan_setting(const PlanRequest& request, Random& random);

}  // namespace lifesim::search
