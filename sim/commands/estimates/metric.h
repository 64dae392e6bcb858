// A metric is a path under `results`, such as seats.*.win_share.
#pragma once

#include <string>
#include <vector>

#include "sim/commands/estimates/arm_means.h"
#include "sim/stats/estimate.h"
#include "sim/text/json.h"

namespace lifesim {

struct Measured {
  std::string path;  // with each * spelt out
  Estimate estimate;
};

// Every estimate that the path matches. Refuses a path that matches none, naming `where`.
std::vector<Measured> measure(const Json& results, const std::string& metric, const std::string& where);

// One estimate of table_results, by its spelt-out path, at a small part of the cost of them all.
Estimate table_estimate(const ArmMeans& means, std::string_view path, double alpha);

bool is_share_metric(std::string_view metric);
// Refuses a level that the metric could never reach, such as 25 for 25%.
void check_level(std::string_view metric, double level, const std::string& where);

}  // namespace lifesim
