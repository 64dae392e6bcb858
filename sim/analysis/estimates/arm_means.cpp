#include "sim/analysis/estimates/arm_means.h"

#include <algorithm>
#include <cmath>

#include "strategies/play_out.h"

namespace lifesim {
namespace {

double mean_in(const Stratum& stratum) {
  return static_cast<double>(stratum.moments.sum) / static_cast<double>(stratum.games);
}

// A run that ends part way through a round has given some player one seat more often than another. This is how far that
// moved the mean, which the spread within each seat does not show.
double bias_from_uneven_seats(const std::vector<Stratum>& strata) {
  Stratum all;
  double sum_of_means = 0;
  double used = 0;
  bool even = true;
  for (const Stratum& stratum : strata) {
    even &= stratum.games == strata.front().games;
    if (stratum.games == 0) continue;
    sum_of_means += mean_in(stratum);
    all.games += stratum.games;
    all.moments += stratum.moments;
    ++used;
  }
  return even ? 0 : mean_in(all) - sum_of_means / used;
}

}  // namespace

ArmMeans::ArmMeans(const Tally& tally, int arm, Seating seating)
    : arm_(tally.arms[arm]), games_(tally.games), seats_are_planned_(seating != Seating::spin) {
  while (players_ * players_ < static_cast<int>(arm_.seats.size())) ++players_;
}

bool ArmMeans::differs_from_first() const {
  const auto moved = [](const SeatTally& gap) { return gap.win.squares > 0 || gap.score.squares > 0; };
  return arm_.turns_gap.squares > 0 || std::any_of(arm_.gaps.begin(), arm_.gaps.end(), moved);
}

Mean ArmMeans::frequency() const {
  std::uint64_t games = 0;
  for (const SeatTally& gap : arm_.gaps) games += gap.games;
  return mean_of({games, games}, games_);
}

Mean ArmMeans::baseline_win(const ArmMeans& first) const {
  const Mean own = player_win(0);
  const Mean whole = first.player_win(0);
  if (whole.games == win_gap().games) return whole;
  const double share = std::clamp(own.value - win_gap().value, 0.0, 1.0);
  return {share, share * (1 - share) / win_gap().games, win_gap().games};
}

std::vector<SeatTally> ArmMeans::line(const std::vector<SeatTally>& cells, int first, int stride) const {
  std::vector<SeatTally> picked(players_);
  for (int index = 0; index < players_; ++index) picked[index] = cells[first + index * stride];
  return picked;
}

Mean ArmMeans::wins(const std::vector<SeatTally>& cells) const { return over(cells, &SeatTally::win, kWholeWin); }

Mean ArmMeans::scores(const std::vector<SeatTally>& cells) const { return over(cells, &SeatTally::score, 1); }

Mean ArmMeans::over(const std::vector<SeatTally>& cells, Moments SeatTally::* member, int unit) const {
  std::vector<Stratum> strata;
  strata.reserve(cells.size());
  std::uint64_t games = 0;
  for (const SeatTally& cell : cells) games += strata.emplace_back(Stratum{cell.games, cell.*member}).games;
  // Which seats have the games in which something came up is no part of the plan.
  const bool is_planned = seats_are_planned_ && (games >= games_ || cells.size() == 1);
  Mean mean = mean_of(strata, is_planned, unit);
  if (is_planned) mean.variance += std::pow(bias_from_uneven_seats(strata) / unit, 2);
  return mean;
}

Json estimate_json(const Estimate& estimate) {
  // Adding zero turns -0 into 0.
  const auto part = [](std::optional<double> number) {
    return number && std::isfinite(*number) ? Json(*number + 0.0) : Json();
  };
  Json json = Json::object();
  json["value"] = part(estimate.value);
  json["se"] = part(estimate.se);
  json["low"] = part(estimate.low);
  json["high"] = part(estimate.high);
  return json;
}

Estimate estimate_from(const Json& json) {
  const auto part = [&](const char* key) {
    return json.at(key).is_null() ? std::nullopt : std::optional(json.at(key).get<double>());
  };
  return {part("value"), part("se"), part("low"), part("high")};
}

}  // namespace lifesim
