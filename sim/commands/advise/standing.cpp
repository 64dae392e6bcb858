#include "sim/commands/advise/standing.h"

#include <algorithm>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/studies/chances.h"

namespace lifesim {
namespace {

double widest_win_chance(const Tally& tally) {
  const ArmMeans means(tally, 0, Seating::fixed);
  double reach = 0;
  for (int seat = 0; seat < means.players(); ++seat)
    reach = std::max(reach, reach_of(estimate_share(means.player_win(seat))));
  return reach;
}

// Any seat could have come first, so every pair counts as tested. One seat's win is another's loss, so their errors
// may add up in full.
bool is_clearly_ahead(const ArmMeans& means, int leader, int rival) {
  const Mean ahead = means.player_win(leader);
  const Mean behind = means.player_win(rival);
  const double error = std::sqrt(ahead.variance) + std::sqrt(behind.variance);
  const int pairs = means.players() * (means.players() - 1) / 2;
  const Mean lead{ahead.value - behind.value, error * error, ahead.games};
  return side_of(estimate_share_difference(lead, kUsualAlpha / pairs), 0) > 0;
}

std::string standing_verdict(const ArmMeans& means, int leader, const std::vector<int>& close) {
  const std::string wins = share_phrase(means.player_win(leader));
  if (!(means.player_win(leader).value > 0)) return "Nobody won any of these games.";
  if (close.empty()) return fmt::format("Seat {} is ahead, and wins {}.", leader + 1, wins);
  return fmt::format(
      "Seat {} seems to lead and wins {}, but these games cannot tell it from {}.", leader + 1, wins,
      close.size() == 1 ? fmt::format("seat {}", close.front() + 1) : fmt::format("{} other seats", close.size()));
}

}  // namespace

Json who_is_ahead(const MatchSetup& match, const RunLength& length, Runner& runner) {
  Job job = play_on_job(match, length.games);
  stop_at_precision(job, length, widest_win_chance);
  const Tally tally = runner.run_one(job);
  const ArmMeans means(tally, 0, Seating::fixed);
  int leader = 0;
  Json players = Json::array();
  for (int seat = 0; seat < means.players(); ++seat) {
    if (means.player_win(seat).value > means.player_win(leader).value) leader = seat;
    players.push_back({{"seat", seat + 1},
                       {"strategy", match.lineup[seat].name},
                       {"win_share", Estimator{}.share(means.player_win(seat))},
                       {"score", Estimator{}.mean(means.player_score(seat))}});
  }
  std::vector<int> close;
  for (int seat = 0; seat < means.players(); ++seat) {
    if (seat != leader && !is_clearly_ahead(means, leader, seat)) close.push_back(seat);
  }
  const Mean unfinished = unfinished_share(tally, 0);
  Json results{{"games", tally.games},
               {"verdict", standing_verdict(means, leader, close) + unfinished_warning(unfinished)},
               {"seat", match.start->common().mover + 1},
               {"leader", leader + 1},
               {"clear", close.empty()},
               {"unfinished_rate", Estimator{}.share(unfinished)},
               {"players", std::move(players)}};
  note_precision(results, length, widest_win_chance(tally));
  return results;
}

}  // namespace lifesim
