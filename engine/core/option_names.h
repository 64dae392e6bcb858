// How options are named in replays and grouped in tallies.
#pragma once

#include <string>
#include <vector>

#include "engine/core/game_spec.h"

namespace lifesim {

inline std::string yes_or_no(int option) { return option == 0 ? "no" : "yes"; }

std::string space_label(const EditionData& data, int row);

// A card with its values, as in "Doctor (salary 600)". One that changes is marked as its first, unless `now` has it.
std::string card_label(const EditionData& data, const DeckSpec& deck, int row, const Record& now = {});

// The groups of a decision whose options are not cards or spaces.
std::vector<std::string> plain_option_groups(const DecisionSpec& decision);

}  // namespace lifesim
