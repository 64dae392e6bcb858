// A mean score can hang on a prize that hardly any game has shown, and that the spread of the scores knows nothing of.
#pragma once

#include "sim/analysis/experiments/probe.h"

namespace lifesim {

// The probe, with the interval of each mean score widened by what such payments could add to it or take from it.
Probe allowing_for_rare_payments(const Probe& probe);

}  // namespace lifesim
