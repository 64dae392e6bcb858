// The amounts of money in an edition.
#pragma once

#include <functional>

#include "engine/core/game_spec.h"

namespace lifesim {

// Visits those on spaces and cards, in the order of the edition.
void for_each_printed_amount(const GameSpec& spec, EditionData& data, const std::function<void(Money&)>& visit);

// The largest number that divides them all, and those in the rules.
Money money_unit(const GameSpec& spec, EditionData data);

}  // namespace lifesim
