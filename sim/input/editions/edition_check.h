#pragma once

#include "engine/core/game_spec.h"

namespace lifesim {

// Adds the faults that no single value shows: missing keys, keys of another kind, repeated ids, oversized decks and,
// when the data are `complete`, the game's own. What is at fault is dropped from `data`.
void check_edition(const GameSpec& spec, EditionData& data, bool complete, Faults& faults);

}  // namespace lifesim
