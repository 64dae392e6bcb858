// What --vary lets a search change.
#pragma once

#include "sim/analysis/search/parameters.h"

namespace lifesim {

// With no words, every number of the edition. One that is given no range may go from a half to `most_times` today's.
search::Space read_parameters(const EditionPtr& edition, const std::vector<std::string>& words, double most_times);

}  // namespace lifesim
