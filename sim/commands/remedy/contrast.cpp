#include "sim/commands/remedy/contrast.h"

#include <algorithm>
#include <memory>

#include "sim/commands/estimates/arm_means.h"
#include "sim/commands/estimates/unfinished.h"
#include "sim/input/editions/edition.h"

namespace lifesim {
namespace {

// It refers to the trial and the pair, which must outlive it.
Job contrast_job(const ContrastTrial& trial, const Contrast::Pair& pair) {
  const auto arms = [&trial, &pair] {
    std::vector<MatchSetup> matches{pair.better};
    if (!trial.contrast.seats) matches.insert(matches.begin(), pair.worse);
    if (trial.changes.empty()) return matches;
    const auto changed = std::make_shared<const Edition>(change_edition(*pair.better.edition, trial.changes));
    for (MatchSetup& match : matches) match.edition = changed;
    return matches;
  };
  return {.arms = arms,
          .shape = {static_cast<int>(pair.better.lineup.size()), trial.contrast.seats ? 1 : 2},
          .forgives_limits = true};
}

Mean gap_in(const Contrast& contrast, const Tally& tally) {
  const Seating seating = contrast.pairs.front().better.seating;
  if (!contrast.seats) return ArmMeans(tally, 1, seating).win_gap();
  const std::vector<Mean> seats = as_rivals(seat_shares(tally, seating));
  return seats[contrast.seats->first] + seats[contrast.seats->second].scaled(-1);
}

// On a large board, each match in play takes megabytes.
std::vector<Tally> play_a_few_at_a_time(const std::vector<Job>& jobs, std::size_t spaces, Runner& runner,
                                        const RunExtras& extras) {
  const auto at_once = static_cast<std::ptrdiff_t>(4 * static_cast<std::size_t>(kMaxSpaces) / spaces);
  std::vector<Tally> tallies;
  for (auto next = jobs.begin(); next != jobs.end();) {
    const auto end = next + std::min(at_once, jobs.end() - next);
    for (Tally& tally : runner.run({next, end}, extras)) tallies.push_back(std::move(tally));
    next = end;
  }
  return tallies;
}

}  // namespace

Contrast Contrast::at_table_of(int players) const {
  Contrast sized = *this;
  for (Pair& pair : sized.pairs) {
    for (MatchSetup* match : {&pair.better, &pair.worse})
      match->lineup.resize(players, StrategySource(match->lineup.back()));
  }
  return sized;
}

std::vector<GapReading> read_gaps(const std::vector<ContrastTrial>& trials, std::uint64_t first_game,
                                  std::uint64_t games, Runner& runner, const RunExtras& extras) {
  if (trials.empty()) return {};
  std::vector<Job> jobs;
  for (const ContrastTrial& trial : trials) {
    for (const Contrast::Pair& pair : trial.contrast.pairs) {
      jobs.push_back(contrast_job(trial, pair));
      jobs.back().first_game = first_game;
      jobs.back().games = games;
    }
  }
  const std::vector<Tally> tallies =
      play_a_few_at_a_time(jobs, trials.front().contrast.edition().data.board.size(), runner, extras);
  std::vector<GapReading> readings;
  auto tally = tallies.begin();
  for (const ContrastTrial& trial : trials) {
    GapReading& reading = readings.emplace_back(
        GapReading{{0, 0, 0}, mean_of(tally->arms.front().turns, tally->games).value, most_unfinished(*tally).value});
    for (std::size_t pair = 0; pair < trial.contrast.pairs.size(); ++pair, ++tally) {
      reading.gap = reading.gap + gap_in(trial.contrast, *tally);
      reading.gap.games = static_cast<double>(tally->games);
    }
  }
  return readings;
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

}  // namespace lifesim
