#include "sim/analysis/learning/payoff.h"

#include <cmath>
#include <vector>

namespace lifesim::learning {
namespace {

constexpr double kMostGamesSoftened = 0.3;
constexpr double kMostDeviationsSoftened = 0.45;
constexpr std::size_t kManyMargins = 24;

bool is_won_on_score(const Outcome& outcome) {
  return !outcome.unfinished && outcome.winner == kNobody && outcome.bankrupts == 0;
}

double margin_of(const Outcome& outcome, int seat, int players) {
  Money best = outcome.scores[seat == 0 ? 1 : 0];
  for (int rival = 0; rival < players; ++rival) {
    if (rival != seat) best = std::max(best, outcome.scores[rival]);
  }
  return static_cast<double>(outcome.scores[seat] - best);
}

// How far from level a margin may be and still count as near. It is 0 where the margins take only a few values, since
// a sure win by a little must not look like a near one.
double nearness_in(std::span<const Outcome> outcomes, int seat, int players) {
  std::vector<double> margins;
  margins.reserve(outcomes.size());
  double sum = 0;
  double squares = 0;
  for (const Outcome& outcome : outcomes) {
    if (!is_won_on_score(outcome)) continue;
    const double margin = margin_of(outcome, seat, players);
    margins.push_back(std::abs(margin));
    sum += margin;
    squares += margin * margin;
  }
  if (margins.size() < 2) return 0;
  std::ranges::sort(margins);
  const auto count = static_cast<double>(margins.size());
  const double deviation = std::sqrt(std::max(0.0, squares - sum * sum / count) / count);
  const double nearest = margins[static_cast<std::size_t>(kMostGamesSoftened * count)];
  const auto distinct = static_cast<std::size_t>(std::unique(margins.begin(), margins.end()) - margins.begin());
  return distinct <= std::min(margins.size() / 2, kManyMargins)
             ? 0
             : std::min(nearest, kMostDeviationsSoftened * deviation);
}

}  // namespace

double gain_between(std::span<const Outcome> a, std::span<const Outcome> b, int seat, int players) {
  const double near_in_a = nearness_in(a, seat, players);
  const double nearness = near_in_a == 0 ? 0 : std::min(near_in_a, nearness_in(b, seat, players));
  const auto win_in = [&](const Outcome& outcome) {
    if (nearness == 0 || !is_won_on_score(outcome)) return outcome.wins(players)[seat] / double{kWholeWin};
    return std::clamp(0.5 + margin_of(outcome, seat, players) / (2 * nearness), 0.0, 1.0);
  };
  double gain = 0;
  for (std::size_t game = 0; game < a.size(); ++game) gain += win_in(a[game]) - win_in(b[game]);
  return gain / static_cast<double>(a.size());
}

}  // namespace lifesim::learning
