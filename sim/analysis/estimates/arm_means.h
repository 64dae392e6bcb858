// The means that one arm of a tally holds. Wins are shares from 0 to 1.
#pragma once

#include "sim/run/tally.h"
#include "sim/stats/intervals.h"
#include "sim/text/json.h"

namespace lifesim {

class ArmMeans {
 public:
  ArmMeans(const Tally& tally, int arm, Seating seating);

  int players() const { return players_; }
  const ArmTally& tally() const { return arm_; }

  Mean player_win(int player) const { return wins(line(arm_.seats, player * players_, 1)); }
  Mean player_score(int player) const { return scores(line(arm_.seats, player * players_, 1)); }
  Mean seat_win(int seat) const { return wins(line(arm_.seats, seat, players_)); }
  Mean seat_score(int seat) const { return scores(line(arm_.seats, seat, players_)); }
  Mean per_game(const Moments& moments) const { return mean_of(moments, games_); }

  // The focus player's result in this arm minus that in the first.
  Mean win_gap() const { return wins(arm_.gaps); }
  Mean score_gap() const { return scores(arm_.gaps); }
  Mean win_gap(int seat) const { return wins({arm_.gaps[seat]}); }
  Mean score_gap(int seat) const { return scores({arm_.gaps[seat]}); }
  bool differs_from_first() const;
  // The share of games in which what this arm and the first would force came up. Wins and scores are of those games.
  Mean frequency() const;
  // The focus player's wins in the first arm, in those games.
  Mean baseline_win(const ArmMeans& first) const;

 private:
  std::vector<SeatTally> line(const std::vector<SeatTally>& cells, int first, int stride) const;
  Mean wins(const std::vector<SeatTally>& cells) const;
  Mean scores(const std::vector<SeatTally>& cells) const;
  Mean over(const std::vector<SeatTally>& cells, Moments SeatTally::* member, int unit) const;

  const ArmTally& arm_;
  std::uint64_t games_;
  int players_ = 1;
  bool seats_are_planned_;
};

// {"value", "se", "low", "high"}, with null for what cannot be estimated.
Json estimate_json(const Estimate& estimate);
Estimate estimate_from(const Json& json);

// A share, a mean and a difference of shares as JSON, at one confidence.
struct Estimator {
  double alpha = kUsualAlpha;

  Json share(const Mean& mean) const { return estimate_json(estimate_share(mean, alpha)); }
  Json mean(const Mean& mean) const { return estimate_json(estimate_mean(mean, alpha)); }
  Json gap(const Mean& mean) const { return estimate_json(estimate_share_difference(mean, alpha)); }
};

}  // namespace lifesim
