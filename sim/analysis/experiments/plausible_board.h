// Boards like a given one, for asking how fragile a finding is.
#pragma once

#include "sim/games/edition.h"

namespace lifesim {

inline constexpr double kDefaultJitter = 0.2;

inline constexpr std::string_view kPlausibleBoardsCaveat =
    "These boards are made up: they show how fragile a finding is, and say nothing about the boxed game.";

// Each amount on a space or card moves by up to `jitter` of itself, and the spaces of each stretch between stops, forks
// and joins are shuffled. It is a function of the seed and the index alone.
EditionPtr plausible_board(const Edition& edition, std::uint64_t seed, std::uint64_t index, double jitter);

}  // namespace lifesim
