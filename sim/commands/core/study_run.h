// A study played with what its options add to it: a shard, a checkpoint and a file of games.
#pragma once

#include "sim/commands/core/outputs.h"

namespace lifesim {

inline constexpr std::uint64_t kMostShards = 1'000'000;

// It ties a shard's tallies to its setup.
std::string shard_checksum(const std::string& fingerprint, const std::string& tallies);

// Refuses options that do not go together.
void check_study_options(const Options& options, const Context& context);

// A checkpoint or file of games that cannot be written is noted in `failures`, and the games go on.
Answer play_study(Study study, std::string_view kind, const Options& options, Context& context,
                  OutputFailures& failures);

}  // namespace lifesim
