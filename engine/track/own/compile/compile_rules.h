#pragma once

#include <memory>

#include "engine/track/own/rulebook.h"

namespace lifesim::own {

// The edition must have passed its game's own check. With an error among `faults`, the rulebook cannot be played.
std::shared_ptr<const Rulebook> compile_rules(const EditionData& data, const Track& track, Terms terms, Faults& faults);
// The rulebook, if this is one of the last few editions that the thread has compiled. A study plays each many times.
std::shared_ptr<const Rulebook> compiled_lately(const GameSpec& game, const EditionData& data);

}  // namespace lifesim::own
