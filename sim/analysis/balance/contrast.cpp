#include "sim/analysis/balance/contrast.h"

#include <algorithm>

namespace lifesim {

Contrast::Contrast(Side better, Side worse) {
  if (better.experiment->topic == Topic::seats) {
    parts_ = {*better.experiment};
    seats_ = {better.arm, worse.arm};
  } else if (better.experiment == worse.experiment) {
    parts_ = {better.experiment->with_arms({std::min(better.arm, worse.arm), std::max(better.arm, worse.arm)})};
    sign_ = better.arm > worse.arm ? 1 : -1;
  } else {
    parts_ = {better.experiment->with_arms({0, better.arm}), worse.experiment->with_arms({0, worse.arm})};
  }
}

Mean Contrast::gap(std::span<const Tally> tallies) const {
  if (seats_) {
    const std::vector<Mean> seats = as_rivals(seat_shares(tallies.front(), parts_.front().baseline.match.seating));
    return gap_between(seats[seats_->first], seats[seats_->second]);
  }
  const Mean first = parts_.front().means(tallies.front(), 1).win_gap().scaled(sign_);
  return parts_.size() == 1 ? first : gap_between(first, parts_.back().means(tallies.back(), 1).win_gap());
}

std::pair<Mean, Mean> Contrast::shares(std::span<const Tally> tallies) const {
  const ArmMeans first = parts_.front().means(tallies.front(), seats_ ? 0 : 1);
  if (seats_) return {first.seat_win(seats_->first), first.seat_win(seats_->second)};
  const Mean other = parts_.size() == 1 ? first.baseline_win(parts_.front().means(tallies.front(), 0))
                                        : parts_.back().means(tallies.back(), 1).player_win(0);
  return sign_ > 0 ? std::pair(first.player_win(0), other) : std::pair(other, first.player_win(0));
}

Contrast Contrast::on_edition(const EditionPtr& edition) const {
  Contrast moved = *this;
  for (Experiment& part : moved.parts_) part = part.on_edition(edition);
  return moved;
}

Contrast Contrast::at_table_of(int players) const {
  Contrast sized = *this;
  for (Experiment& part : sized.parts_) {
    for (MatchSetup* match : {&part.baseline.match, &part.variations.front().match})
      match->lineup.resize(players, StrategySource(match->lineup.back()));
  }
  return sized;
}

std::vector<Mean> seat_shares(const Tally& tally, Seating seating) {
  const ArmMeans means(tally, 0, seating);
  std::vector<Mean> seats(means.players());
  for (int seat = 0; seat < means.players(); ++seat) seats[seat] = means.seat_win(seat);
  return seats;
}

std::vector<Mean> as_rivals(std::vector<Mean> seats) {
  const auto players = static_cast<double>(seats.size());
  for (Mean& seat : seats) seat.variance *= players / (players - 1);
  return seats;
}

Mean gap_between(const Mean& a, const Mean& b) {
  return {a.value - b.value, a.variance + b.variance, std::min(a.games, b.games)};
}

}  // namespace lifesim
