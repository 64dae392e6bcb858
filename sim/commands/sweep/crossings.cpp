#include "sim/commands/sweep/crossings.h"

#include <algorithm>

#include "sim/commands/describe/phrases.h"

namespace lifesim {
namespace {

using Band = std::optional<double> Estimate::*;

double where_line_meets(const CurvePoint& left, const CurvePoint& right, Band band, double level) {
  const double rise = *(right.y.*band) - *(left.y.*band);
  return rise == 0 ? left.x : left.x + (right.x - left.x) * (level - *(left.y.*band)) / rise;
}

// `first` and `last` lie on opposite sides, and no point between them is clearly on either.
Crossing crossing_between(const std::vector<CurvePoint>& curve, std::size_t first, std::size_t last, double level) {
  const bool rising = *curve[last].y.value > level;
  std::vector<double> passes;
  for (std::size_t index = first; index < last; ++index) {
    if ((*curve[index].y.value > level) == (*curve[index + 1].y.value > level)) continue;
    passes.push_back(where_line_meets(curve[index], curve[index + 1], &Estimate::value, level));
  }
  Crossing crossing{{passes[passes.size() / 2]}, rising};
  if (side_of(curve[first].y, level) == 0 || side_of(curve[last].y, level) == 0) return crossing;
  const double low = where_line_meets(curve[first], curve[first + 1], rising ? &Estimate::high : &Estimate::low, level);
  const double high = where_line_meets(curve[last - 1], curve[last], rising ? &Estimate::low : &Estimate::high, level);
  crossing.at = {crossing.at.value, (high - low) / (2 * normal_critical_value(kUsualAlpha)), low, high};
  return crossing;
}

}  // namespace

std::vector<Crossing> crossings_of(std::vector<CurvePoint> curve, double level) {
  std::erase_if(curve, [](const CurvePoint& point) { return !point.y.low; });
  std::stable_sort(curve.begin(), curve.end(), [](const CurvePoint& a, const CurvePoint& b) { return a.x < b.x; });
  std::vector<Crossing> crossings;
  std::size_t first = 0;
  for (std::size_t last = 1; last < curve.size(); ++last) {
    if (side_of(curve[last].y, level) == 0 && last + 1 < curve.size()) continue;
    const bool is_noise = side_of(curve[first].y, level) == 0 && side_of(curve[last].y, level) == 0;
    if (!is_noise && (*curve[first].y.value > level) != (*curve[last].y.value > level)) {
      crossings.push_back(crossing_between(curve, first, last, level));
    }
    first = last;
  }
  return crossings;
}

}  // namespace lifesim
