#include "sim/commands/simulate/simulate.h"

#include "sim/commands/core/common_options.h"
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

Study simulate_study(const MatchSetup& match, const RunLength& length, bool detail) {
  Job job = job_of({match}, length.games);
  job.shape.score_unit = match.edition->has_own_rules
                             ? 1
                             : money_unit(*match.edition->spec, match.edition->data);  // effects can make any amount
  if (detail) {
    const int halfway = make_match(match, {Engine::scalar})->halfway_round();
    job.detail = std::make_shared<DetailLayout>(*match.edition, job.shape.players, halfway);
    job.shape.detail_counters = job.detail->size();
  }
  stop_at_precision(job, length,
                    [seating = match.seating](const Tally& tally) { return widest_share(tally, seating); });

  Study study{stored_match(match, length), {job}};
  if (detail) study.setup["detail"] = true;
  study.conclude = [match, length, layout = job.detail](const std::vector<Tally>& tallies, double alpha) {
    const Tally& tally = tallies.front();
    Json results = basic_results(match, tally, alpha);
    note_precision(results, length, widest_share(tally, match.seating));
    results["notable_games"] = notable_games(tally.arms.front());
    add_distributions(results, tally.arms.front(), alpha);
    if (layout) results["detail"] = detail_results(*match.edition, *layout, tally, alpha);
    return results;
  };
  return study;
}

Study simulate_study(Options& options) {
  const RunLength length = options.run_length();
  Study study = simulate_study(options.match(), length, options.has("detail"));
  study.jobs.front().tags.resize(1);  // its games may be rows
  return study;
}

Study stored_simulate_study(const JsonReader& setup) {
  const MatchSetup match = read_stored_match(setup);
  check_lineup(match, setup["lineup"].where());
  return simulate_study(match, read_stored_length(setup), setup.has("detail"));
}

Command simulate_command() {
  using namespace option;
  return {.name = "simulate",
          .summary = "Who wins, how often, with how much, and how long does it take?",
          .options = resumable({kLineup,
                                kSeating,
                                kGames,
                                {"precision", "P",
                                 "Play until every win share is within ±P, as in 0.5%; --games is then the cap (100M)"},
                                {"detail", "", "Also count money by source, landings, cards, decisions and the lead"},
                                kGamesOut,
                                kColumns}),
          .examples = {"simulate --lineup college,career,college,career --games 10M",
                       "simulate --edition classic --lineup college:stock=yes,career --precision 0.5%",
                       "simulate --set rules.start_cash=600 --detail --out run.html --out run.json"},
          .featured = true,
          .study = simulate_study,
          .stored_study = stored_simulate_study,
          .title = "Simulation",
          .describe = describe::simulate};
}

}  // namespace lifesim
