// Any metric, for A and B side by side.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

// Adds the games that `metrics` need after the study's own, and `results.metrics`. A and B are the first two arms of
// its first job. With `as_audited`, a figure of the audit is played by the audit's players.
void add_compared_metrics(Study& study, const std::vector<std::string>& metrics, bool as_audited);
// The same for the metrics that a stored setup lists, if any.
void add_stored_metrics(Study& study, const JsonReader& setup);

// Whether the options name no player, so that the audit's may play.
bool names_no_player(const Options& options);

namespace describe {
void add_compared_metrics(const JsonReader& setup, const JsonReader& results, report::Section& section);
}

}  // namespace lifesim
