// The numbers of an edition that are likely to lie behind some faults.
#pragma once

#include "sim/analysis/balance/balance.h"
#include "sim/analysis/search/parameters.h"

namespace lifesim::search {

inline constexpr double kMostTimesInARemedy = 2;

// A few parameters for each fault, which keep every number within a half and double of today's.
Space suspects_of(const EditionPtr& edition, const std::vector<const Gap*>& faults);

}  // namespace lifesim::search
