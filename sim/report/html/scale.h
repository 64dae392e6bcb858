// From values to places along an axis.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "sim/report/document.h"

namespace lifesim::report::html {

// The range of the values seen so far. Missing ones are ignored.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(std::optional<double> value);
  void include_interval(const Figure& figure);
  bool empty() const { return low > high; }
};

struct Tick {
  double percent = 0;
  std::string label;
};

struct Scale {
  double low = 0;
  double high = 1;
  std::vector<Tick> ticks;

  // 0 at the low end and 100 at the high end.
  double percent(double value) const { return (value - low) / (high - low) * 100; }
};

enum class ScaleEnds { at_ticks, at_data };

// Round ticks, few enough for their labels to fit side by side on a phone. Any extent gives a usable scale.
Scale make_scale(Extent extent, Unit unit, ScaleEnds ends = ScaleEnds::at_ticks, bool whole_steps = false);

}  // namespace lifesim::report::html
