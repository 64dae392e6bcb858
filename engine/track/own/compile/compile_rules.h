#pragma once

#include "engine/track/own/rulebook.h"

namespace lifesim::own {

// The edition must have passed its game's own check. With an error among `faults`, the rulebook cannot be played.
Rulebook compile_rules(const EditionData& data, const Track& track, Terms terms, Faults& faults);

}  // namespace lifesim::own
