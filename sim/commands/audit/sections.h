// The sections that open an audit's report.
#pragma once

#include "sim/commands/describe/parts.h"

namespace lifesim::describe {

// The verdict with its scorecard, what is worth fixing and what is dead.
std::vector<Section> verdict_sections(const JsonReader& results);
// The figures behind those, folded.
std::vector<Section> fault_details(const JsonReader& results);
// What changed, what moved and what got worse.
std::vector<Section> baseline_sections(const JsonReader& setup, const JsonReader& baseline, bool is_partial);
Section baseline_details(const JsonReader& baseline);

}  // namespace lifesim::describe
