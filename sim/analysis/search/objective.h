// A goal as the search sees it: bounds on some readings, and a margin to keep from them.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

namespace lifesim::search {

// The value of each estimate of every goal, with a spread as the gains that make it. NaN for what was not measured.
using Readings = std::vector<double>;

struct Objective {
  std::size_t goal = 0;
  std::size_t first = 0;  // among the readings
  std::size_t parts = 0;  // of a spread; otherwise 0
  double low = 0;         // infinite when nothing could pass it
  double high = 0;
  double margin = 0;        // enough for a check on other games to pass
  double pull = 1;          // what coming nearer is worth while it is missed
  double limit = HUGE_VAL;  // as a Check's

  std::size_t end() const { return first + (parts == 0 ? 1 : parts); }
  double value(const Readings& readings) const;
  // In margins: 0 when safely inside, 1 at a bound, and more outside.
  double shortfall(const Readings& readings) const;
};

// How badly some readings miss their objectives.
struct Loss {
  Loss(const std::vector<Objective>& objectives, const Readings& readings);

  bool is_outside() const { return worst > 1 + 1e-6; }
  // In the unit of a parameter's cost. No saving in changes is worth a goal.
  double price() const { return kWeight * penalty + (is_outside() ? 10 * kWeight : 0); }

  static constexpr double kWeight = 20;
  double worst = 0;
  double penalty = 0;
};

}  // namespace lifesim::search
