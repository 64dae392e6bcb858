// An edition as the page shows and edits it.
#pragma once

#include "sim/games/edition.h"

namespace lifesim::workbench {

// Its board's picture, every value as the text of a --set word, and what its strategies are made of.
Json outline_of(const Edition& edition);

Json games_to_start_from();

}  // namespace lifesim::workbench
