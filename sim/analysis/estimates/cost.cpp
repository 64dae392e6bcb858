#include "sim/analysis/estimates/cost.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lifesim {

constexpr int kMoveCostOfOwnRules = 20;  // at worst

int move_cost_of(const Edition& edition) {
  return std::max(edition.spec->move_cost, edition.has_own_rules ? kMoveCostOfOwnRules : 0);
}

double games_in_seconds(const MatchSetup& match, double seconds) {
  constexpr double kSpinsPerSecond = 1e8;
  constexpr int kCostOfLearnedRules = 4;  // times that of the rest of a move
  constexpr double kCostOfARollout = 20;  // in games, since search plays them for each option of each decision
  constexpr int kPilotGames = 16;
  constexpr int kPilotMoves = 200'000;
  // Own rules may play a whole game without a move, so its turns and questions count too.
  struct Steps final : Listener {
    void decided(const Situation& /*situation*/, int /*option*/) override { ++questions; }
    int questions = 0;
  };
  MatchSetup pilot = match;
  pilot.seed = 0;
  double slowdown = 1;
  for (StrategySource& source : pilot.lineup) slowdown += kCostOfARollout * std::exchange(source.rollouts, 0);
  const std::unique_ptr<Match> bound = make_match(pilot, {Engine::scalar});
  const bool has_own_rules = match.edition->has_own_rules;
  double moves = 0;
  int games = 0;
  for (; games < kPilotGames && moves < kPilotMoves; ++games) {
    Steps steps;
    const Outcome outcome = bound->watch(games, steps);
    moves += has_own_rules ? std::max({outcome.moves, outcome.turns, steps.questions}) : outcome.moves;
    moves += 10;  // setting up and counting a game
  }
  const bool is_learned =
      std::ranges::any_of(match.lineup, [](const StrategySource& source) { return source.learned_on.has_value(); });
  const int of_game = match.edition->spec->move_cost;
  const int move_cost = std::max({move_cost_of(*match.edition), match.is_experiment() ? kMoveCostOfOwnRules : 0,
                                  is_learned ? std::min(of_game * kCostOfLearnedRules, kMoveCostOfOwnRules) : 0});
  return seconds * kSpinsPerSecond * games / (moves * move_cost * slowdown);
}

std::uint64_t in_whole_rounds(double games) {
  const double round = games >= 720 ? 720 : 24;
  return static_cast<std::uint64_t>(round * std::max(1.0, std::round(games / round)));
}

}  // namespace lifesim
