// What makes an edition of a track game valid, beyond each value being in range.
#pragma once

#include "engine/core/game_spec.h"

namespace lifesim {

void check_track(const EditionData& data, const std::vector<KindSpec>& kinds, Faults& faults);

// Everyone must be able to hold a card at once. Cards that need a degree do not count.
void check_card_for_each_player(const EditionData& data, const std::string& deck, Faults& faults);

void check_worst_case(double worst_score, Faults& faults);

}  // namespace lifesim
