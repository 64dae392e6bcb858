// Seeded generators of valid editions that reach the corners: nested forks, shuffled rows, missing stops, every kind
// and rule switch, tiny and full decks, scarce tiles, poor players, and amounts from zero to the limit.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/input/editions/edition.h"

namespace lifesim::test {

// `game` is "spongebob", "classic" or "trouble". The same seed gives the same edition on every platform.
Json random_edition_json(std::string_view game, std::uint64_t seed);

// The same, validated. Its `max_players` is anything from 1 up; about one in eight has amounts near the limit.
Edition random_edition(std::string_view game, std::uint64_t seed);

}  // namespace lifesim::test
