// Whether a finding turns with the number of players.
#pragma once

#include "sim/commands/audit/imbalances.h"

namespace lifesim {

struct AcrossTables {
  const Gap* gap = nullptr;
  std::vector<std::pair<int, Estimate>> gaps;  // by the number of players
  bool turns = false;                          // it reverses, vanishes or appears at some size of table
  std::string text;
};

// Measures the leading faults, the routes and the forks again at every other size of table.
std::vector<AcrossTables> across_tables(const Balance& balance, std::uint64_t games, Runner& runner,
                                        const RunExtras& extras);

}  // namespace lifesim
