#pragma once

#include "sim/run/detail.h"
#include "sim/run/tally.h"

namespace lifesim {

// What --detail adds to a result: money, landings, cards, options and lead.
Json detail_results(const Edition& edition, const DetailLayout& layout, const Tally& tally, double alpha);

}  // namespace lifesim
