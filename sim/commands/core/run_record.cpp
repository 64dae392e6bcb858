#include "sim/commands/core/run_record.h"

#include <cmath>

#include "sim/lanes/lane_games.h"

namespace lifesim {

Json run_record(const Runner& runner, const std::string& command) {
  const double seconds = runner.seconds();
  Json run{{"version", LIFESIM_VERSION},
           {"command", command},
           {"engine", runner.used_lanes() ? "lanes" : "scalar"},
           {"threads", runner.threads()},
           {"threads_used", runner.threads_used()},
           {"seconds", std::round(seconds * 1e6) / 1e6},
           {"games_per_second", std::llround(static_cast<double>(runner.games_played()) / std::max(seconds, 1e-9))}};
  if (runner.ranks() > 1) run["ranks"] = runner.ranks();
  if (runner.used_lanes()) run["lane_target"] = lane_target();
  if (!runner.scalar_reason().empty()) run["scalar_reason"] = runner.scalar_reason();
  return run;
}

}  // namespace lifesim
