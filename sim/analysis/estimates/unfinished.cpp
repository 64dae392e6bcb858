#include "sim/analysis/estimates/unfinished.h"

#include <algorithm>

#include "sim/analysis/estimates/metric.h"

namespace lifesim {

Mean unfinished_share(const Tally& tally, std::size_t arm) { return mean_of(tally.arms[arm].unfinished, tally.games); }

Mean most_unfinished(const Tally& tally) {
  const auto most = std::ranges::max_element(tally.arms, {}, [](const ArmTally& arm) { return arm.unfinished.sum; });
  return mean_of(most->unfinished, tally.games);
}

Mean most_unfinished(std::span<const Tally> tallies) {
  return most_unfinished(*std::ranges::max_element(
      tallies, {}, [](const Tally& tally) { return tally.games == 0 ? -1 : most_unfinished(tally).value; }));
}

std::uint64_t fewest_games(std::span<const Tally> tallies) {
  return std::ranges::min_element(tallies, {}, &Tally::games)->games;
}

Mean pooled_unfinished(std::span<const Tally> tallies) {
  Stratum all;
  for (const Tally& tally : tallies) {
    all.games += tally.games;
    all.moments += tally.arms.front().unfinished;
  }
  return mean_of(all.moments, all.games);
}

bool is_mostly_unfinished(std::string_view metric, double unfinished) {
  return unfinished > 0.5 && metric_at(metric).role != Metric::Role::unfinished_games;
}

Estimate allowing_for_unfinished(std::string_view metric, Estimate estimate, double unfinished) {
  if (is_mostly_unfinished(metric, unfinished)) return {estimate.value};
  if (estimate.high && metric_at(metric).is_share() && metric_at(metric).role != Metric::Role::unfinished_games)
    estimate.high = std::min(1.0, *estimate.high + unfinished);
  if (estimate.low && metric_at(metric).unit == Unit::points) estimate.low = std::max(-1.0, *estimate.low - unfinished);
  return estimate;
}

}  // namespace lifesim
