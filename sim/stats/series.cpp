#include "sim/stats/series.h"

#include <boost/accumulators/accumulators.hpp>
#include <boost/accumulators/statistics/stats.hpp>
#include <boost/accumulators/statistics/variance.hpp>

namespace lifesim {

Mean Series::mean() const {
  namespace acc = boost::accumulators;
  if (values_.empty()) return {};
  acc::accumulator_set<double, acc::stats<acc::tag::variance>> stream;
  for (const double value : values_) stream(value);
  const auto count = static_cast<double>(values_.size());
  // Boost's variance divides by n, so this is the unbiased one divided by n.
  return {acc::mean(stream), count > 1 ? acc::variance(stream) / (count - 1) : kUnknown, count};
}

}  // namespace lifesim
