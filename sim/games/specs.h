#pragma once

#include <vector>

#include "engine/core/game_spec.h"

namespace lifesim {

// Every game, in the order shown to users.
const std::vector<const GameSpec*>& game_specs();
// The game alone, without the parts that an edition has added to its spec.
const GameSpec& game_named(std::string_view name);

}  // namespace lifesim
