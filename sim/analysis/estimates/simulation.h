// Games played as they are, and all that they show.
#pragma once

#include "sim/run/job.h"
#include "sim/text/json.h"

namespace lifesim {

Job simulation_job(const MatchSetup& match, std::uint64_t games, bool detail);
Json simulation_results(const MatchSetup& match, const Job& job, const Tally& tally, double alpha);

}  // namespace lifesim
