// A serial stream of measurements: one for each board of a sweep, or each repeat of a benchmark.
#pragma once

#include <vector>

#include "sim/stats/mean.h"

namespace lifesim {

class Series {
 public:
  void add(double value) { values_.push_back(value); }
  Mean mean() const;

 private:
  std::vector<double> values_;
};

}  // namespace lifesim
