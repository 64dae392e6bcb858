// A file of balance checks, read and tried before any game is played.
#pragma once

#include "sim/analysis/experiments/trial.h"
#include "sim/commands/setup/options.h"
#include "sim/input/json/json_reader.h"

namespace lifesim {

// What the command line adds to a file of checks.
struct CheckReading {
  EditionPtr served;        // to the checks that name no edition; may be null
  std::string served_hash;  // a check that names an edition with this hash is served too
  bool recording = false;   // baselines may be missing
};

// `options.folder` is that of the file, and the warnings go there. Its seed serves the checks that name none.
std::vector<Check> read_checks(const JsonReader& file, Options& options, const CheckReading& reading);

}  // namespace lifesim
