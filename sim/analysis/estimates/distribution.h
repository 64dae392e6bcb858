// Histograms as they stand in a result.
#pragma once

#include <span>

#include "sim/stats/histogram.h"
#include "sim/text/json.h"

namespace lifesim {

// p5, p25, p50, p75 and p95.
Json quantiles_json(const Histogram& histogram, double alpha);

// {"edges", "shares"}: a few dozen equal bins for drawing, and each histogram's share in each. The outermost one in a
// thousand on each side falls outside them.
Json distribution_json(std::span<const Histogram> histograms);

}  // namespace lifesim
