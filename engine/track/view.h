// What a player of any track game may see, and the facts that the games name alike.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "engine/core/facts.h"
#include "engine/track/state.h"

namespace lifesim {

enum TrackReading {
  kReadOption,
  kReadCard,  // the card behind the option
  kReadSpace,
  kReadCareer,
  kReadCash,
  kReadTiles,
  kReadDegree,
  kReadSeat,
  kReadPlayers,
  kReadWorth,
  kReadOutlook,
  kReadRank,
  kReadBestRivalWorth,
  kReadBestRivalOutlook,
  kReadRivalsWorking,
  kReadCollegeRivals,
  kReadStepsLeft,
  kReadBranch,
  kReadLanding,
  kTrackReadings,
};

std::vector<Fact> track_facts(const Track& track, int fork_decision = kFork);

// 1 for the first of that many options, and 0 for the rest.
inline std::vector<double> keep_table(int options) {
  std::vector<double> table(options);
  table.front() = 1;
  return table;
}

// Worth plus the pay that is sure to come. `worth` and `salary_of` are each game's own.
template <class Rules, class Player>
Money outlook(const Rules& rules, const Player& player) {
  return worth(rules, player) + salary_of(rules, player) * rules.track.sure_pay_days()[player.space];
}

// `measure` takes a seat. A player with no rival left is their own best.
template <class Measure>
auto best_of_rivals(const CommonState& table, int seat, Measure measure) {
  std::optional<decltype(measure(seat))> best;
  for (int place = 1; place < table.players; ++place) {
    const int rival = table.seat_after(seat, place);
    if (table.is_bankrupt(rival)) continue;
    const auto value = measure(rival);
    best = std::max(best.value_or(value), value);
  }
  return best ? *best : measure(seat);
}

template <class State, class Measure>
std::int64_t best_rival(const State& state, int seat, Measure measure) {
  return best_of_rivals(state, seat, [&](int rival) -> std::int64_t { return measure(state.seats[rival]); });
}

template <class State, class Test>
int count_rivals(const State& state, int seat, Test test) {
  int count = 0;
  for (int place = 1; place < state.players; ++place) {
    const int rival = state.seat_after(seat, place);
    count += state.is_bankrupt(rival) ? 0 : test(state.seats[rival]);
  }
  return count;
}

template <class Rules, class State>
std::int64_t read_track(const Rules& rules, const State& state, int seat, int reading, int option) {
  const auto& player = state.seats[seat];
  const auto worth_of = [&](const auto& someone) { return worth(rules, someone); };
  switch (reading) {
    case kReadOption: return option;
    case kReadSpace: return player.space;
    case kReadCareer: return player.career;
    case kReadCash: return player.cash;
    case kReadTiles: return player.tiles;
    case kReadDegree: return player.degree;
    case kReadSeat: return seat + 1;
    case kReadPlayers: return state.players;
    case kReadWorth: return worth_of(player);
    case kReadOutlook: return outlook(rules, player);
    case kReadRank:
      return 1 + count_rivals(state, seat, [&](const auto& rival) { return worth_of(rival) > worth_of(player); });
    case kReadBestRivalWorth: return best_rival(state, seat, worth_of);
    case kReadBestRivalOutlook:
      return best_rival(state, seat, [&](const auto& rival) { return outlook(rules, rival); });
    case kReadRivalsWorking: return count_rivals(state, seat, [](const auto& rival) { return !rival.retired; });
    case kReadCollegeRivals: return count_rivals(state, seat, [](const auto& rival) { return rival.college; });
    case kReadStepsLeft: return state.steps;
    case kReadBranch: return rules.track.next(player.space)[option];
    default:  // own rules can bring a pawn to a fork with no steps, or with more than the spinner has
      return rules.track
          .hop(rules.track.branch_path(player.space, option), std::clamp(state.steps, 1, rules.track.spinner()))
          .space();
  }
}

}  // namespace lifesim
