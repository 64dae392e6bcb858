// Whether a checkpoint belongs to a study, though it was saved by an older release or with other --games.
#pragma once

#include "sim/commands/setup/study.h"

namespace lifesim {

// Tells the checkpoint its fingerprints, and gives the games_version that the study must play to carry on from it.
// Where it can be told why a checkpoint does not fit, it is refused here, with the fix.
int fit_checkpoint(Checkpoint& checkpoint, std::string_view kind, const Study& study, const Shard& shard);

}  // namespace lifesim
