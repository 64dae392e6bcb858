#include "sim/analysis/learning/tables.h"

#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/cost.h"
#include "sim/analysis/learning/model/cuts.h"

namespace lifesim {
namespace {

template <class Measure>
Mean over_sizes(const std::vector<Tally>& by_size, int strategy, Measure measure) {
  Mean sum{0, 0};
  for (const Tally& tally : by_size) sum = sum + measure(ArmMeans(tally, strategy, Seating::balanced));
  return sum.scaled(1.0 / static_cast<double>(by_size.size()));
}

}  // namespace

Mean Tryout::share(int strategy) const {
  return over_sizes(by_size, strategy, [](const ArmMeans& means) { return means.player_win(0); });
}

Mean Tryout::gain(int strategy) const {
  return over_sizes(by_size, strategy, [](const ArmMeans& means) { return means.win_gap(); });
}

std::uint64_t Tryout::games() const {
  std::uint64_t games = 0;
  for (const Tally& tally : by_size) games += tally.games;
  return games;
}

std::vector<MatchSetup> Tables::seat(const StrategySource& player, const StrategySource& stand_in) const {
  std::vector<MatchSetup> seated;
  for (const int size : sizes) {
    std::vector<StrategySource>& lineup = seated.emplace_back(match).lineup;
    lineup.insert(lineup.begin(), player);
    lineup.resize(size, has_rivals() ? match.lineup.back() : stand_in);
  }
  return seated;
}

Tryout Tables::try_out(const std::vector<StrategySource>& players, const StrategySource& stand_in,
                       std::uint64_t first_game, std::uint64_t games, Runner& runner, const RunExtras& extras) const {
  std::vector<std::vector<MatchSetup>> arms(sizes.size());
  for (const StrategySource& player : players) {
    std::vector<MatchSetup> seated = seat(player, stand_in);
    for (std::size_t size = 0; size < sizes.size(); ++size) arms[size].push_back(std::move(seated[size]));
  }
  std::vector<Job> jobs;
  for (std::size_t size = 0; size < sizes.size(); ++size) {
    const std::uint64_t round = sizes[size];
    const std::uint64_t rounds = std::max<std::uint64_t>(2, games / players.size() / sizes.size() / round);
    Job& job = jobs.emplace_back(job_of(std::move(arms[size]), rounds * round));
    job.first_game = (first_game + round - 1) / round * round;
    job.forgives_limits = true;
    first_game = job.first_game + job.games;
  }
  return {runner.run(jobs, extras)};
}

std::uint64_t Tables::games_in(double seconds, StrategySource player) const {
  player.learned_on.emplace();
  double each = 0;
  // A short game of one's own is mostly decisions, whose learned rules cost more than its moves.
  const double least = match.edition->has_own_rules ? 20e-6 : 0;
  for (const MatchSetup& table : seat(player, player)) each += std::max(least, 1 / games_in_seconds(table, 1));
  return static_cast<std::uint64_t>(
      learning::to_significant_digits(seconds * static_cast<double>(sizes.size()) / each, 2));
}

}  // namespace lifesim
