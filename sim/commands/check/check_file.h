// A file of balance checks, read and tried before any game is played.
#pragma once

#include "sim/commands/setup/study.h"
#include "sim/input/json/json_reader.h"

namespace lifesim {

struct Allowed {
  std::string path;
  double low = 0;
  double high = 0;
};

struct Check {
  std::string name;
  std::string metric;
  Study study;                   // of one job, whose games are the cap
  std::vector<Allowed> allowed;  // one for each estimate that the metric matches
  std::optional<double> tolerance;
};

// `options.folder` is that of the file, and the warnings go there. While `recording`, baselines may be missing.
std::vector<Check> read_checks(const JsonReader& file, Options& options, bool recording);

}  // namespace lifesim
