// Parts of one run, played anywhere and merged exactly.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command merge_command();

// Takes the parts in any order, one at a time. Refuses parts that repeat, differ in setup or leave a gap.
SavedResult merge_shards(std::size_t count, const std::function<SavedResult(std::size_t)>& read_part, const Json& run);

}  // namespace lifesim
