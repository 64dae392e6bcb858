#include "sim/lanes/plans/peg_ranks.h"

#include <cmath>

#include "engine/trouble/view.h"

namespace lifesim::trouble {
namespace {

constexpr int kLongestRankedLoop = 400;  // a longer one would slow the making of a match

struct ImaginedCar {
  int pegs;
  int steps_home;

  int read(int reading, int /*option*/) const { return reading == kReadCarPegs ? pegs : steps_home; }
};

// By steps home, if they matter, and then by pegs. Empty when the score cannot be ranked.
std::vector<double> scores_of(const Chooser& chooser, int loop) {
  bool by_steps = false;
  for (const Step& step : chooser.program.steps) {
    by_steps |= step.reading == kReadCarStepsHome;
    if (step.reading != kNoReading && step.reading != kReadCarPegs && step.reading != kReadCarStepsHome) return {};
  }
  if (chooser.needs_luck || (by_steps && loop > kLongestRankedLoop)) return {};
  std::vector<double> scores;
  for (int steps = 0; steps <= (by_steps ? loop : 0); ++steps) {
    for (int pegs = 0; pegs < PegRanks::kPegs; ++pegs) {
      ImaginedCar car{pegs, steps};
      scores.push_back(chooser.program.run(car, 0, 0));
      if (std::isnan(scores.back())) return {};
    }
  }
  return scores;
}

}  // namespace

PegRanks::PegRanks(const Rules& rules, Decision decision, const lanes::DecisionPlan& deciders, int most_pegs)
    : firsts(std::vector<std::int32_t>(kSeats)),
      strides(firsts),
      peg_limits(std::vector<std::int32_t>(kSeats, most_pegs)) {
  std::vector<std::int32_t> all;
  const auto append = [&](const std::vector<double>& scores) {
    for (const std::int32_t rank : lanes::Ranking(scores).ranks)
      all.push_back(decision == kRemovePeg && all.size() % kPegs == 0 ? 0 : (rank + 1) * kMaxCars);
  };
  if (!deciders.all_alike) append(std::vector<double>(kPegs));  // for players who take the first option
  for (const lanes::SharedChooser& shared : deciders.choosers) {
    if (shared.chooser->kind == Chooser::Kind::random) continue;
    const std::vector<double> scores = scores_of(*shared.chooser, rules.size);
    by_steps |= scores.size() > kPegs;
    for (int player = 0; player < kSeats; ++player) {
      if ((shared.players >> player & 1) == 0) continue;
      firsts.values[player] = scores.empty() ? 0 : static_cast<int>(all.size());
      strides.values[player] = scores.size() > kPegs ? kPegs : 0;
      peg_limits.values[player] = scores.empty() ? 0 : kPegs;
    }
    append(scores);
  }
  ranks = lanes::LookUp(all);
}

}  // namespace lifesim::trouble
