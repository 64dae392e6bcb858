// How a game runs its course: how long each player plays, and whether the lead half way decides it.
#pragma once

#include "sim/commands/estimates/metric.h"
#include "sim/run/job.h"

namespace lifesim {

// The match's games with all that --detail counts, and the turns that players take before they retire.
Job course_job(const MatchSetup& match, std::uint64_t games);
Estimate turns_per_player(const DetailLayout& layout, const Tally& tally, double alpha);

struct HalfwayLead {
  int round = 0;  // 0 when no game was seen there
  Estimate wins;
};

// The leader after the first round that ends at least half way through a game of mean length. Any tally of --detail
// will do.
HalfwayLead halfway_lead(const DetailLayout& layout, const Tally& tally, double alpha);

}  // namespace lifesim
