#pragma once

#include "sim/games/edition.h"
#include "strategies/strategy.h"

namespace lifesim {

// An audit seats one large strategy at hundreds of tables. It is compiled once for as long as any of them is in use.
Strategy compiled_once(const StrategySource& source, const EditionPtr& edition, const std::vector<Fact>& facts);

}  // namespace lifesim
