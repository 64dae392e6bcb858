// How a game runs its course: how long each player plays, and whether the lead half way decides it.
#pragma once

#include "sim/analysis/estimates/metric.h"
#include "sim/run/job.h"

namespace lifesim {

// Adds to a job with --detail the turns that players take before they retire.
Job counting_turns(Job job);
Estimate turns_per_player(const DetailLayout& layout, const Tally& tally, double alpha);

// Follows the leader: whoever is best placed to win, by all that shows on the table. A stage is so many tenths of a
// game of mean length, rounded up to the end of a round.
inline constexpr int kHalfWay = 5;
inline constexpr int kTenths = 10;
Job lead_job(MatchSetup match, bool at_every_stage);

struct Lead {
  int round = 0;     // 0 when no game was seen there
  Estimate reached;  // games still going
  Estimate wins;
};
Lead lead_at(int stage, const Tally& tally, double alpha);

}  // namespace lifesim
