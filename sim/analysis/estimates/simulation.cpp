#include "sim/analysis/estimates/simulation.h"

#include "sim/analysis/estimates/amounts.h"
#include "sim/analysis/estimates/detail_results.h"
#include "sim/analysis/estimates/distribution.h"
#include "sim/analysis/estimates/metric.h"

namespace lifesim {
namespace {

Json notable_games(const ArmTally& tally) {
  const auto entry = [](const NotableGame& notable, const char* measure) {
    return notable.value == NotableGame::kNone ? Json() : Json{{"game", notable.game}, {measure, notable.value}};
  };
  return {{"longest", entry(tally.longest, "turns")},
          {"highest_score", entry(tally.highest_score, "score")},
          {"biggest_comeback", tally.biggest_comeback.value > 0 ? entry(tally.biggest_comeback, "deficit") : Json()}};
}

void add_distributions(Json& results, const ArmTally& tally, double alpha) {
  const std::span<const Histogram> scores(tally.histograms.data(), tally.histograms.size() - 1);
  for (std::size_t player = 0; player < scores.size(); ++player) {
    results["players"][player]["score_quantiles"] = quantiles_json(scores[player], alpha);
  }
  results["turns_quantiles"] = quantiles_json(tally.histograms.back(), alpha);
  results["score_distribution"] = distribution_json(scores);
  results["turns_distribution"] = distribution_json({&tally.histograms.back(), 1});
}

}  // namespace

Job simulation_job(const MatchSetup& match, std::uint64_t games, bool detail) {
  Job job = job_of({match}, games);
  job.shape.score_unit = match.edition->has_own_rules
                             ? 1
                             : money_unit(*match.edition->spec, match.edition->data);  // effects can make any amount
  if (detail) {
    const int halfway = make_match(match, {Engine::scalar})->halfway_round();
    job.detail = std::make_shared<DetailLayout>(*match.edition, job.shape.players, halfway);
    job.shape.detail_counters = job.detail->size();
  }
  return job;
}

Json simulation_results(const MatchSetup& match, const Job& job, const Tally& tally, double alpha) {
  Json results = basic_results(match, tally, alpha);
  results["notable_games"] = notable_games(tally.arms.front());
  add_distributions(results, tally.arms.front(), alpha);
  if (job.detail) results["detail"] = detail_results(*match.edition, *job.detail, tally, alpha);
  return results;
}

}  // namespace lifesim
