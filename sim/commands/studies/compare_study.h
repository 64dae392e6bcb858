// The games of `compare`, which a check may play too.
#pragma once

#include "sim/commands/setup/study.h"

namespace lifesim {

Study compare_study(Options& options);
Study stored_compare_study(const JsonReader& setup);

// Whether the two must play the very same games.
bool plays_alike(const MatchSetup& a, const MatchSetup& b);

}  // namespace lifesim
