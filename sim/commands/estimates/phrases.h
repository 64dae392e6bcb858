// Estimates as they read in a verdict.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "sim/report/wording.h"
#include "sim/stats/intervals.h"

namespace lifesim {

inline std::string share_phrase(const Estimate& share) { return report::figure_text({share, report::Unit::share}); }
inline std::string points_phrase(const Estimate& gap) { return report::figure_text({gap, report::Unit::points}); }
inline std::string number_phrase(const Estimate& mean) { return report::figure_text({mean, report::Unit::number}); }
inline std::string share_phrase(const Mean& share) { return share_phrase(estimate_share(share)); }
inline std::string points_phrase(const Mean& gap) { return points_phrase(estimate_share_difference(gap)); }
inline std::string percent_phrase(double share) { return fmt::format("{:.4g}%", share * 100); }

// 1 when the whole interval is above the level, -1 when it is below, and 0 otherwise.
inline int side_of(const Estimate& estimate, double level) {
  if (!estimate.low) return 0;
  return *estimate.low > level ? 1 : (*estimate.high < level ? -1 : 0);
}

}  // namespace lifesim
