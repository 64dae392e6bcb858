// The one way to run a command, from the command line, MPI or the library.
#pragma once

#include "sim/commands/core/outputs.h"

namespace lifesim {

struct FinishedRun {
  std::optional<Deliverable> result;  // on the first rank only
  ExitStatus status = kDone;
  std::string how_to_resume;  // when it was cancelled
  OutputFailures failures;    // for the caller to throw, once it has shown the result
};

// Reads the input, plays, and writes every file that the options name. Bad input is an InputError.
FinishedRun run(const Command& command, Options options, Context& context);

}  // namespace lifesim
