#pragma once

#include "engine/core/luck.h"
#include "engine/track/own/rulebook.h"

namespace lifesim::own {

// Makes a game that the seat cannot tell from this one, for playing on: the secret cards that it has not seen are dealt
// afresh, and those who decided before it in a `together` will decide again. The result rests only on what it has seen.
void hide_from(const Rulebook& book, const CommonTrackState& table, int seat, GameId id, State& own);

}  // namespace lifesim::own
