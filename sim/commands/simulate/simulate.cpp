#include "sim/commands/simulate/simulate.h"

#include "sim/commands/estimates/distribution.h"
#include "sim/commands/setup/amounts.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/simulate/detail_results.h"

namespace lifesim {
namespace {

double widest_share(const Tally& tally, Seating seating) {
  const ArmMeans means(tally, 0, seating);
  double reach = 0;
  for (int index = 0; index < means.players(); ++index) {
    reach = std::max(
        {reach, reach_of(estimate_share(means.player_win(index))), reach_of(estimate_share(means.seat_win(index)))});
  }
  return reach;
}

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

Json table_results(const MatchSetup& table, const Tally& tally, double alpha) {
  const ArmMeans means(tally, 0, table.seating);
  const Estimator estimate{alpha};
  Json results{{"games", tally.games}, {"seats", Json::array()}, {"players", Json::array()}};
  for (int index = 0; index < means.players(); ++index) {
    results["seats"].push_back(
        {{"win_share", estimate.share(means.seat_win(index))}, {"score", estimate.mean(means.seat_score(index))}});
    results["players"].push_back({{"strategy", table.lineup[index].name},
                                  {"win_share", estimate.share(means.player_win(index))},
                                  {"score", estimate.mean(means.player_score(index))}});
  }
  results["moves"] = estimate.mean(means.per_game(means.tally().moves));
  results["turns"] = estimate.mean(means.per_game(means.tally().turns));
  results["tie_rate"] = estimate.share(means.per_game(means.tally().ties));
  results["unfinished_rate"] = estimate.share(means.per_game(means.tally().unfinished));
  return results;
}

Study simulate_study(const MatchSetup& table, const RunLength& length, bool detail) {
  Job job = job_of({table}, length.games);
  job.shape.score_unit = table.edition->has_own_rules
                             ? 1
                             : money_unit(*table.edition->spec, table.edition->data);  // effects can make any amount
  if (detail) {
    const int halfway = make_match(table, {Engine::scalar})->halfway_round();
    job.detail = std::make_shared<DetailLayout>(*table.edition, job.shape.players, halfway);
    job.shape.detail_counters = job.detail->size();
  }
  stop_at_precision(job, length,
                    [seating = table.seating](const Tally& tally) { return widest_share(tally, seating); });

  Study study{stored_table(table, length), {job}};
  if (detail) study.setup["detail"] = true;
  study.conclude = [table, length, layout = job.detail](const std::vector<Tally>& tallies, double alpha) {
    const Tally& tally = tallies.front();
    Json results = table_results(table, tally, alpha);
    note_precision(results, length, widest_share(tally, table.seating));
    results["notable_games"] = notable_games(tally.arms.front());
    add_distributions(results, tally.arms.front(), alpha);
    if (layout) results["detail"] = detail_results(*table.edition, *layout, tally, alpha);
    return results;
  };
  return study;
}

Study simulate_study(Options& options) {
  const RunLength length = options.run_length();
  return simulate_study(options.table(), length, options.has("detail"));
}

Study stored_simulate_study(const JsonReader& setup) {
  const MatchSetup table = read_stored_table(setup);
  check_table(table, setup["lineup"].where());
  return simulate_study(table, read_stored_length(setup), setup.has("detail"));
}

}  // namespace lifesim
