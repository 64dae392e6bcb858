#pragma once

#include <vector>

#include "sim/stats/estimate.h"

namespace lifesim {

struct CurvePoint {
  double x = 0;
  Estimate y;
};

struct Crossing {
  Estimate at;
  bool rising = false;
};

// Where straight lines between the points pass the level. The interval is the stretch of x whose band holds the level;
// it is left empty when that stretch runs off an end. Wiggles inside one such stretch count as one crossing, or none.
std::vector<Crossing> crossings_of(std::vector<CurvePoint> curve, double level);

}  // namespace lifesim
