// What `edition` and `strategy` show.
#pragma once

#include "sim/input/editions/edition.h"
#include "sim/report/document.h"
#include "strategies/source.h"

namespace lifesim {

// Each takes a list of objects, as `list --json` prints it.
report::Document describe_editions(const Json& editions);
report::Document describe_strategies(const Json& strategies);

report::Document describe_edition(const Edition& edition);
// With the facts that each decision may use.
report::Document describe_strategy(const StrategySource& source, const Edition& edition);

}  // namespace lifesim
