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

// A sentence to follow a verdict, with its leading space. It is empty when every game finished.
inline std::string unfinished_warning(const Mean& share, std::string_view games = "the games") {
  if (!(share.value > 0)) return "";
  return fmt::format(" {} of {} reached the turn limit unfinished, and nobody wins those.", share_phrase(share), games);
}

}  // namespace lifesim
