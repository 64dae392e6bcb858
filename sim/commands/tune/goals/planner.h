// The cheapest setting that a forecast expects to meet some aims, or else the nearest. It plays no games.
#pragma once

#include <random>

#include "sim/commands/tune/goals/forecast.h"

namespace lifesim {

// Only its raw output is used, since the standard's distributions differ between platforms.
using SearchLuck = std::mt19937_64;

inline int pick_between(SearchLuck& luck, int first, int last) {
  return first + static_cast<int>(luck() % static_cast<std::uint64_t>(last - first + 1));
}

struct PlanRequest {
  const Dials& dials;
  const Forecast& forecast;
  const std::vector<Aim>& aims;
  const Sighting& from;
  const std::vector<RungSpan>& open;  // for each dial
  double wariness = 0;                // the cost of moving far from `from`, where the forecast is less sure
};

// By simulated annealing, since the rungs are steps and each change has a fixed cost.
Setting plan_setting(const PlanRequest& request, SearchLuck& luck);

}  // namespace lifesim
