// Where a result goes.
#pragma once

#include "sim/commands/setup/options.h"
#include "sim/commands/setup/result.h"

namespace lifesim {

// Tries every file that the options name for writing, before any game is played. Call it once all input has been read,
// since no input may be overwritten.
void try_outputs(const Options& options);
void try_output_files(const std::vector<std::filesystem::path>& paths);

// Writes every file and then prints. One that fails does not stop the others, so that the result is not lost.
void deliver(const SavedResult& result, const Options& options);

// With each line made safe for a terminal.
void print_to_errors(std::string_view prefix, std::string_view message);

}  // namespace lifesim
