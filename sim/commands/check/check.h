// Is the game still balanced?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command check_command();

// The file is the one operand. With --record, each decided check that has a tolerance takes today's value as its
// baseline, and `results.recorded` is the file with those baselines.
Task check_task(Options& options);

// The outcome of each check, for CI servers.
std::string junit_xml(const SavedResult& check_result);

namespace describe {
void check(const JsonReader& setup, const JsonReader& results, report::Document& document);

}  // namespace describe

}  // namespace lifesim
