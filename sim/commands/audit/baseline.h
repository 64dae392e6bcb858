// What moved between an older edition and the one audited. Both play the same games in the same batches, and the
// spread of the batches' differences gives the error, so the luck that they share cancels.
#pragma once

#include "sim/analysis/balance/survey.h"

namespace lifesim {

inline constexpr std::uint64_t kBaselineBatches = 24;

// Leaves only the experiments that are compared.
Survey baseline_survey(Survey survey);

struct PlayedSurvey {
  const Survey& survey;
  const std::vector<Survey::Tallies>& batches;
};

// Every figure that both have: those that clearly moved first, and the largest move first.
Json what_moved(const PlayedSurvey& before, const PlayedSurvey& after, const SectionNames& sections);

}  // namespace lifesim
