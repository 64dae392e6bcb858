#include "sim/commands/setup/study.h"

#include "sim/stats/intervals.h"

namespace lifesim {

Json blank_results(const Study& study) {
  std::vector<Tally> tallies;
  tallies.reserve(study.jobs.size());
  for (const Job& job : study.jobs) tallies.emplace_back(job.shape);
  return study.conclude(tallies, kUsualAlpha);
}

void stop_at_precision(Job& job, const RunLength& length, std::function<double(const Tally&)> reach) {
  constexpr double kGrowthBetweenLooks = 1.15;
  if (length.precision == 0) return;
  job.looks = looks_up_to(length.games, kGrowthBetweenLooks);
  job.enough = [length, measure = std::move(reach)](const Tally& tally) { return measure(tally) <= length.precision; };
}

void note_precision(Json& results, const RunLength& length, double reach) {
  if (length.precision == 0) return;
  results["precision"] = {{"target", length.precision}, {"reached", reach <= length.precision}};
}

double games_in_seconds(const MatchSetup& table, double seconds) {
  constexpr double kSpinsPerSecond = 1e8;
  constexpr int kPilotGames = 16;
  constexpr int kPilotMoves = 200'000;
  MatchSetup pilot = table;
  pilot.seed = 0;
  double slowdown = 1;
  for (StrategySource& source : pilot.lineup) slowdown += 20.0 * std::exchange(source.rollouts, 0);
  const std::unique_ptr<Match> match = make_match(pilot, {Engine::scalar});
  double moves = 0;
  int games = 0;
  for (Outcome outcome; games < kPilotGames && moves < kPilotMoves; ++games) {
    match->play(games, {&outcome, 1});
    moves += outcome.moves + 10;  // setting up and counting a game costs about ten moves
  }
  return seconds * kSpinsPerSecond * games / (moves * table.edition->spec->move_cost * slowdown);
}

}  // namespace lifesim
