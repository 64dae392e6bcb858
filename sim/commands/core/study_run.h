// A study played with what the command line adds to it: a shard, a checkpoint and a file of games.
#pragma once

#include "sim/commands/core/outputs.h"
#include "sim/commands/core/run.h"
#include "sim/commands/setup/study.h"

namespace lifesim {

// Refuses such options as do not go together.
void check_study_options(const Options& options, const Process& process);

// A checkpoint or file of games that cannot be written is noted in `failures`, and the games go on.
Answer play_study(Study study, std::string_view kind, const Options& options, const Process& process, Runner& runner,
                  OutputFailures& failures);

}  // namespace lifesim
