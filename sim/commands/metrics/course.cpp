#include "sim/commands/metrics/course.h"

#include <algorithm>
#include <cmath>

namespace lifesim {

Job course_job(const MatchSetup& match, std::uint64_t games) {
  Job job = job_of({match}, games);
  job.detail = std::make_shared<DetailLayout>(*match.edition, job.shape.players,
                                              make_match(match, {Engine::scalar})->halfway_round(), true);
  job.shape.detail_counters = job.detail->size();
  return job;
}

Estimate turns_per_player(const DetailLayout& layout, const Tally& tally, double alpha) {
  return estimate_mean(mean_of(tally.arms.front().detail[layout.working_turns()], tally.games, layout.players()),
                       alpha);
}

HalfwayLead halfway_lead(const DetailLayout& layout, const Tally& tally, double alpha) {
  const ArmTally& arm = tally.arms.front();
  const Estimate halfway = estimate_mean(mean_of(arm.turns, tally.games, 2 * layout.players()), alpha);
  if (!halfway.value) return {};
  const auto after = [&](double round) -> HalfwayLead {
    const double stage = std::max(1.0, std::ceil(round / layout.rounds_per_stage())) - 1;
    if (stage >= layout.stages()) return {};
    const auto counted = [&](DetailLayout::RoundCounter counter) {
      return arm.detail[layout.stage(static_cast<int>(stage), counter)];
    };
    const auto reached = static_cast<std::uint64_t>(counted(DetailLayout::kReached).sum);
    if (reached == 0) return {};
    return {static_cast<int>(stage + 1) * layout.rounds_per_stage(),
            estimate_share(mean_of(counted(DetailLayout::kLeaderWins), reached, kWholeWin * kWholeWin), alpha)};
  };
  HalfwayLead lead = after(*halfway.value);
  if (!lead.wins.low || !halfway.low) return lead;
  // The mean length is itself uncertain, so half way may be a round sooner or later.
  for (const double round : {*halfway.low, *halfway.high}) {
    const Estimate other = after(round).wins;
    lead.wins.low = std::min(*lead.wins.low, other.low.value_or(0));
    lead.wins.high = std::max(*lead.wins.high, other.high.value_or(1));
  }
  return lead;
}

}  // namespace lifesim
