// Totals and notes under a sheet's last row. In a deck they have all that a card needs, and would be played.
#pragma once

#include <optional>
#include <span>

#include "engine/core/edition_data.h"

namespace lifesim {

// Judges `row` against the true rows above it. The fault, which has no place, is a warning when the row could be a
// card. `after_gap` says that a blank row comes before it.
std::optional<Fault> footer_fault(const Record& row, std::span<const Record> above, bool after_gap);

}  // namespace lifesim
