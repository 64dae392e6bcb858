#pragma once

#include <vector>

#include "engine/core/game_spec.h"

namespace lifesim {

// Every game, in the order shown to users. Each has a built-in edition of the same name.
const std::vector<const GameSpec*>& game_specs();

}  // namespace lifesim
