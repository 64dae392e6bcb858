// From a result's JSON to the document that every format renders. Nothing else is consulted, so a saved result gives
// the very page that its run gave.
#pragma once

#include "sim/commands/setup/result.h"
#include "sim/report/document.h"

namespace lifesim {

// Throws InputError for a damaged result.
report::Document describe_result(const SavedResult& result);
// Why its figures may be biased; empty when they cannot be.
std::string old_seating_warning(const SavedResult& result);

}  // namespace lifesim
