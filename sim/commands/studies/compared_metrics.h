// Any metric, for A and B side by side.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

// Adds the games that `metrics` need after the study's own, and `results.metrics`. A and B are the first two arms of
// its first job. With a `learner`, a figure of the audit is played by the audit's players.
void add_compared_metrics(Study& study, const std::vector<std::string>& metrics, const Learner& learner);
// Whether the options name no player, so that the audit's may play.
bool names_no_player(const Options& options);

namespace describe {
void add_compared_metrics(const JsonReader& setup, const JsonReader& results, report::Section& section);
}

}  // namespace lifesim
