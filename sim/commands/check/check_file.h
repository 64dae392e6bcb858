// A file of balance checks, read and tried before any game is played.
#pragma once

#include "sim/commands/metrics/probe.h"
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
  Json setup;
  std::uint64_t cap = 0;  // on its games
  Probe probe;
  // The probe with another edition in place of the one that was served. Null when the check does not play that one.
  std::function<Probe(const EditionPtr&)> probe_on;
  std::vector<Allowed> allowed;  // one for each estimate that the metric matches
  std::optional<double> tolerance;
  std::uint64_t fewest = 0;  // games before it may stop
};

// What the command line adds to a file of checks.
struct CheckReading {
  EditionPtr served;        // to the checks that name no edition; may be null
  std::string served_hash;  // a check that names an edition with this hash is served too
  bool recording = false;   // baselines may be missing
};

// `options.folder` is that of the file, and the warnings go there. Its seed serves the checks that name none.
std::vector<Check> read_checks(const JsonReader& file, Options& options, const CheckReading& reading);

}  // namespace lifesim
