#include "sim/commands/studies/chances.h"

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "sim/analysis/estimates/arm_means.h"
#include "sim/text/messages.h"
#include "strategies/play_out.h"

namespace lifesim {
namespace {

struct Moment {
  int turn = 0;  // the last one played
  std::shared_ptr<const Situation> situation;
  std::vector<Mean> chances;  // by seat
  bool is_end = false;

  Json chance_json(std::size_t seat) const {
    return is_end ? estimate_json(known_exactly(chances[seat].value)) : Estimator{}.share(chances[seat]);
  }
};

// Keeps the game as it stands at the start, and then after every turn, or every few of a long game.
std::vector<Moment> moments_of(const Watch& watch, int turns, Outcome& outcome) {
  // A play-out takes as long as the game, so a long one has fewer moments.
  constexpr int kEveryTurnUpTo = 400;
  constexpr int kFewestMoments = 100;
  const int most_moments =
      std::clamp(kEveryTurnUpTo * kEveryTurnUpTo / std::max(turns, 1), kFewestMoments, kEveryTurnUpTo);
  struct Keeper final : Listener {
    void turn_ended(const Situation& situation) override {
      const int turn = situation.common().turns;
      if (turn % stride == 0 && turn < last) moments.push_back({turn, situation.keep()});
    }

    int stride = 1;
    int last = 0;
    std::vector<Moment> moments{{}};
  } keeper;
  keeper.stride = 1 + turns / most_moments;
  keeper.last = turns;
  outcome = watch(keeper);
  return std::move(keeper.moments);
}

// After an interruption, only the moments that were played in full are left.
void play_on_from(std::vector<Moment>& moments, MatchSetup match, std::uint64_t play_outs, Runner& runner) {
  std::vector<Job> jobs;
  for (const Moment& moment : moments) {
    match.start = moment.situation;
    jobs.push_back(play_on_job(match, play_outs));
  }
  const std::vector<Tally> tallies = runner.run(jobs, {"playing on"});
  for (std::size_t index = 0; index < moments.size(); ++index) {
    if (tallies[index].games < play_outs) return moments.resize(index);
    const ArmMeans means(tallies[index], 0, Seating::fixed);
    for (int seat = 0; seat < means.players(); ++seat) moments[index].chances.push_back(means.player_win(seat));
  }
}

struct Swing {
  std::size_t moment = 0;  // at which it ends
  std::size_t seat = 0;
  Mean change;
};

// The largest change to anyone's chance, and of two alike the rise. The moments' play-outs share their luck, so
// taking them as independent overstates the error.
Swing swing_into(const std::vector<Moment>& moments, std::size_t moment) {
  const auto size_of = [](const Mean& change) { return std::abs(change.value) + change.value * 1e-6; };
  Swing largest{moment};
  for (std::size_t seat = 0; seat < moments[moment].chances.size(); ++seat) {
    const Mean change = moments[moment].chances[seat] + moments[moment - 1].chances[seat].scaled(-1);
    if (seat == 0 || size_of(change) > size_of(largest.change)) largest = {moment, seat, change};
  }
  return largest;
}

Json turning_points(const std::vector<Moment>& moments) {
  constexpr std::size_t kMostNamed = 5;
  constexpr double kLeastSwing = 0.1;
  std::vector<Swing> swings;
  for (std::size_t moment = 1; moment < moments.size(); ++moment) {
    const Swing swing = swing_into(moments, moment);
    const auto tests = static_cast<double>((moments.size() - 1) * moments[moment].chances.size());
    const Estimate allowing_for_all = estimate_share_difference(swing.change, kUsualAlpha / tests);
    const bool is_clear = allowing_for_all.low && (*allowing_for_all.low > 0 || *allowing_for_all.high < 0);
    if (is_clear && std::abs(swing.change.value) >= kLeastSwing) swings.push_back(swing);
  }
  std::ranges::stable_sort(swings, {}, [](const Swing& swing) { return -std::abs(swing.change.value); });
  swings.resize(std::min(swings.size(), kMostNamed));
  std::ranges::sort(swings, {}, &Swing::moment);
  Json points = Json::array();
  for (const Swing& swing : swings) {
    const Moment& before = moments[swing.moment - 1];
    const Moment& after = moments[swing.moment];
    points.push_back({{"first_turn", before.turn + 1},
                      {"turn", after.turn},
                      {"seat", swing.seat + 1},
                      {"before", before.chance_json(swing.seat)},
                      {"after", after.chance_json(swing.seat)},
                      {"change", Estimator{}.gap(swing.change)}});
  }
  return points;
}

}  // namespace

Job play_on_job(MatchSetup seated, std::uint64_t games) {
  seated.first_answer = kNoQuestion;
  for (StrategySource& player : seated.lineup) player.rollouts = 0;
  Job job = job_of({std::move(seated)}, games);
  job.first_game = kFirstPlayOut;
  return job;
}

std::uint64_t play_outs_for(double precision) {
  constexpr double kUsualPrecision = 0.02;
  constexpr double kMostPlayOuts = 1e8;
  const double games = std::pow(1 / (precision > 0 ? precision : kUsualPrecision), 2);
  if (games > kMostPlayOuts)
    refuse("--precision", "it needs more than the limit of 100M games from each turn", "Give 0.01% or more.");
  return std::max<std::uint64_t>(std::llround(games), kFewestGamesToJudgeAMean);
}

Json chances_over_game(const MatchSetup& seated, const Watch& watch, int turns, std::uint64_t play_outs,
                       Runner& runner) {
  Outcome outcome;
  std::vector<Moment> moments = moments_of(watch, turns, outcome);
  play_on_from(moments, seated, play_outs, runner);
  if (!runner.stopped() && !outcome.unfinished) {
    Moment& end = moments.emplace_back(Moment{.turn = turns, .is_end = true});
    const BySeat<int> wins = outcome.wins(static_cast<int>(seated.lineup.size()));
    for (const int won : std::span(wins).first(seated.lineup.size()))
      end.chances.push_back({static_cast<double>(won) / kWholeWin, 0, static_cast<double>(play_outs)});
  }
  Json chances = Json::array();
  for (const Moment& moment : moments) {
    Json shares = Json::array();
    for (std::size_t seat = 0; seat < moment.chances.size(); ++seat) shares.push_back(moment.chance_json(seat));
    chances.push_back({{"turn", moment.turn}, {"win_shares", std::move(shares)}});
  }
  return {{"chances", std::move(chances)}, {"turning_points", turning_points(moments)}};
}

}  // namespace lifesim
