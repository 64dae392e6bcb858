// Remedies as they stand in an audit's result.
#pragma once

#include "sim/analysis/search/remedies.h"

namespace lifesim {

// Null when the fault has none. `measure` is as in "the spread".
Json remedy_json(const Gap& fault, const search::Remedies& remedies, const std::string& measure);
// Changes that narrow the fault but widen another. Null when there are none.
Json trade_off_json(const Gap& fault, const search::Remedies& remedies, const std::string& measure);

}  // namespace lifesim
