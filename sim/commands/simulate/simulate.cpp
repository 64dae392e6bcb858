#include "sim/commands/simulate/simulate.h"

#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/simulation.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/setup/stored_setup.h"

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

}  // namespace

Study simulate_study(const MatchSetup& match, const RunLength& length, bool detail) {
  Job job = simulation_job(match, length.games, detail);
  stop_at_precision(job, length,
                    [seating = match.seating](const Tally& tally) { return widest_share(tally, seating); });

  Study study{stored_match(match, length), {job}};
  if (detail) study.setup["detail"] = true;
  study.conclude = [match, length, job](const std::vector<Tally>& tallies, double alpha) {
    Json results = simulation_results(match, job, tallies.front(), alpha);
    note_precision(results, length, widest_share(tallies.front(), match.seating));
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
