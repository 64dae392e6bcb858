// Where on the board and in the decks a fault lies.
#pragma once

#include "sim/analysis/experiments/experiments.h"

namespace lifesim {

// `spaces`, by their ids, and for cards the `deck` and perhaps the `card`.
Json places_of(const Edition& edition, Topic topic, const std::string& subject, const std::string& item);

}  // namespace lifesim
