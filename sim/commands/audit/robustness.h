#pragma once

#include "sim/commands/audit/findings.h"
#include "sim/run/runner.h"

namespace lifesim {

// Tests the leading faults of balance again on plausible boards, with about `games` games in all, and counts the boards
// on which each holds. Null when there is no such finding.
Json findings_across_boards(const std::vector<Finding>& findings, std::uint64_t games, Runner& runner,
                            const RunExtras& extras);

}  // namespace lifesim
