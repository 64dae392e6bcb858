// What the people at a table may see of a game. `people` has one bit for each of their seats.
#pragma once

#include "sim/games/edition.h"
#include "sim/games/listener.h"
#include "sim/input/json/json_file.h"

namespace lifesim {

// A Narrator's events, less the secrets. `asked` is the decision that waits, if any. An event that has once been given
// stays the same as the game goes on.
Json events_seen(const Edition& edition, const Json& events, unsigned people, const std::string& asked);

// For each seat: its space or cars, its cards and, while the game waits in a `situation`, its numbers. `events` are the
// Narrator's.
Json players_seen(const Edition& edition, const Situation* situation, std::size_t seats, const Json& events,
                  unsigned people);

}  // namespace lifesim
