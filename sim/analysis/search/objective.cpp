#include "sim/analysis/search/objective.h"

#include <algorithm>
#include <cmath>

namespace lifesim::search {

double Objective::value(const Readings& readings) const {
  const auto [least, most] = std::minmax_element(readings.data() + first, readings.data() + end());
  return parts == 0 ? *least : *most - *least;
}

double Objective::shortfall(const Readings& readings) const {
  constexpr double kUnmeasured = 1e6;
  const double* const values = &readings[first];
  double least = values[0];
  double most = values[0];
  for (std::size_t part = 0; part < end() - first; ++part) {
    if (std::isnan(values[part])) return kUnmeasured;
    if (values[part] < least) least = values[part];
    if (values[part] > most) most = values[part];
  }
  const double value = parts == 0 ? least : most - least;
  const double under = low + margin - value;
  double over = value - (high - margin);
  if (parts > 1 && over > 0) {
    // Every pair that is too far apart counts, or mending one of two equally strong cards would seem to gain nothing.
    const double widest = high - margin;
    double squares = 0;
    for (std::size_t a = 0; a < parts; ++a) {
      for (std::size_t b = 0; b < parts && values[a] - least > widest; ++b) {
        if (const double excess = values[a] - values[b] - widest; excess > 0) squares += excess * excess;
      }
    }
    over = std::sqrt(squares);
  }
  return under > 0 || over > 0 ? std::max(under, over) / margin : 0;
}

// Steep inside the margin and shallow outside, so that a goal out of reach does not drag the others from their ranges.
Loss::Loss(const std::vector<Objective>& objectives, const Readings& readings) {
  constexpr double kAtABound = 3;
  constexpr double kPastTheLimit = 100;
  for (const Objective& objective : objectives) {
    const double shortfall = objective.shortfall(readings);
    if (shortfall > worst) worst = shortfall;
    penalty += shortfall <= 1 ? kAtABound * shortfall * shortfall * shortfall
                              : kAtABound + objective.pull * std::log(shortfall);
    if (shortfall > 1 && objective.limit < HUGE_VAL)
      penalty += kPastTheLimit * std::log(std::fmax(1, std::abs(objective.value(readings)) / objective.limit));
  }
}

}  // namespace lifesim::search
