#include "sim/run/tally.h"

#include "engine/core/errors.h"
#include "strategies/play_out.h"

namespace lifesim {
namespace {

template <class Item>
void merge_each(std::vector<Item>& items, const std::vector<Item>& others) {
  if (items.size() != others.size()) throw InputError("the stored tallies do not fit this setup. Run it afresh.");
  for (std::size_t index = 0; index < items.size(); ++index) items[index] += others[index];
}

[[gnu::always_inline, gnu::flatten]] inline BySeat<int> wins_of(const Outcome& outcome, int players) {
  return outcome.wins(players);
}

// What every arm counts of every game. It is gathered in short sums, and added to the tally once for many games.
template <int kPlayers>
class Counter {
 public:
  void add(const Outcome& outcome, const BySeat<int>& wins) {
    int largest_win = 0;
#pragma GCC unroll 6
    for (int seat = 0; seat < kPlayers; ++seat) {
      if (outcome.idle) [[unlikely]]
        break;
      Seat& counted = seats_[outcome.order[seat] * kPlayers + seat];
      ++counted.games;
      counted.wins += wins[seat];
      counted.win_squares += wins[seat] * wins[seat];
      counted.score.add(outcome.scores[seat]);
      largest_win = std::max(largest_win, wins[seat]);
    }
    moves_.add(outcome.moves);
    turns_.add(outcome.turns);
    unfinished_ += outcome.unfinished;
    ties_ += (largest_win > 0) & (largest_win < kWholeWin);
  }

  void hand_in(ArmTally& tally) const {
    for (std::size_t index = 0; index < seats_.size(); ++index) {
      const Seat& counted = seats_[index];
      tally.seats[index] += {counted.games, {counted.wins, counted.win_squares}, counted.score.whole()};
    }
    tally.moves += moves_.whole();
    tally.turns += turns_.whole();
    tally.unfinished += {unfinished_, unfinished_};
    tally.ties += {ties_, ties_};
  }

 private:
  struct Seat {
    std::uint32_t games = 0;
    std::uint32_t wins = 0;
    std::uint64_t win_squares = 0;
    FewMoments score;
  };

  std::array<Seat, kPlayers * kPlayers> seats_{};
  FewMoments moves_;
  FewMoments turns_;
  std::uint32_t unfinished_ = 0;
  std::uint32_t ties_ = 0;
};

template <int kPlayers>
void add_histograms(ArmTally& tally, const Outcome& outcome) {
#pragma GCC unroll 6
  for (int seat = 0; seat < kPlayers; ++seat) tally.histograms[outcome.order[seat]].add(outcome.scores[seat]);
  tally.histograms[kPlayers].add(outcome.turns);
}

template <int kPlayers>
void add_notable(ArmTally& tally, const Outcome& outcome, const BySeat<int>& wins, std::uint64_t game) {
  Money top_score = outcome.scores[0];
  Money halfway_lead = outcome.halfway[0];
#pragma GCC unroll 6
  for (int seat = 1; seat < kPlayers; ++seat) {
    top_score = std::max(top_score, outcome.scores[seat]);
    halfway_lead = std::max(halfway_lead, outcome.halfway[seat]);
  }
  Money deficit = 0;
#pragma GCC unroll 6
  for (int seat = 0; seat < kPlayers; ++seat)
    deficit = std::max(
        deficit, (halfway_lead - outcome.halfway[seat]) * (wins[seat] > 0 && outcome.halfway[seat] != kOutOfGame));
  tally.longest += {outcome.turns, game};
  tally.highest_score += {top_score, game};
  tally.biggest_comeback += {deficit, game};
}

void add_pairs(ArmTally& tally, const Outcome& outcome, const BySeat<int>& wins, int players) {
  const BySeat<Money> standings = outcome.standings();
  for (int seat = 0; seat < players; ++seat) {
    for (int other = 0; other < players; ++other) {
      if (outcome.order[seat] >= outcome.order[other]) continue;
      PairTally& pair = tally.pairs[pair_index(outcome.order[seat], outcome.order[other])];
      pair.win.add(wins[seat] - wins[other]);
      const auto place = [&](int of) { return std::pair(of == outcome.winner, standings[of]); };
      pair.ahead.add(1 + (place(seat) > place(other)) - (place(seat) < place(other)));
    }
  }
}

void add_gaps(ArmTally& tally, const Outcome& outcome, const BySeat<int>& wins, const Outcome& base,
              const TallyShape& shape) {
  int seat = 0;
  for (int other = 1; other < shape.players; ++other) seat += other * (outcome.order[other] == shape.focus);
  if (!outcome.idle && !base.idle)
    tally.gaps[seat].add(wins[seat] - wins_of(base, shape.players)[seat], outcome.scores[seat] - base.scores[seat]);
  tally.moves_gap.add(outcome.moves - base.moves);
  tally.turns_gap.add(outcome.turns - base.turns);
}

// With the number of players fixed, the loops over seats unroll. `baseline` is empty for the first arm.
template <int kPlayers = 1>
void add_games(ArmTally& tally, const TallyShape& shape, std::uint64_t first, std::span<const Outcome> outcomes,
               std::span<const Outcome> baseline) {
  if constexpr (kPlayers < kMaxPlayers) {
    if (shape.players > kPlayers) return add_games<kPlayers + 1>(tally, shape, first, outcomes, baseline);
  }
  for (std::size_t index = 0; index < outcomes.size();) {
    Counter<kPlayers> counter;
    for (const std::size_t end = std::min(outcomes.size(), index + FewMoments::kMostValues); index < end; ++index) {
      const Outcome& outcome = outcomes[index];
      const BySeat<int> wins = wins_of(outcome, kPlayers);
      counter.add(outcome, wins);
      if (shape.score_unit > 0) {
        add_histograms<kPlayers>(tally, outcome);
        add_notable<kPlayers>(tally, outcome, wins, first + index);
      }
      if (shape.pairs) add_pairs(tally, outcome, wins, kPlayers);
      if (!baseline.empty()) add_gaps(tally, outcome, wins, baseline[index], shape);
    }
    counter.hand_in(tally);
  }
}

}  // namespace

SeatTally& SeatTally::operator+=(const SeatTally& other) {
  games += other.games;
  win += other.win;
  score += other.score;
  return *this;
}

PairTally& PairTally::operator+=(const PairTally& other) {
  win += other.win;
  ahead += other.ahead;
  return *this;
}

ArmTally& ArmTally::operator+=(const ArmTally& other) {
  merge_each(seats, other.seats);
  moves += other.moves;
  turns += other.turns;
  ties += other.ties;
  unfinished += other.unfinished;
  longest += other.longest;
  highest_score += other.highest_score;
  biggest_comeback += other.biggest_comeback;
  merge_each(histograms, other.histograms);
  merge_each(pairs, other.pairs);
  // A stored tally may lack the counts of what ran, which come last.
  std::vector<Moments> others = other.detail;
  if (!detail.empty() && !others.empty()) {
    detail.resize(std::max(detail.size(), others.size()));
    others.resize(detail.size());
  }
  merge_each(detail, others);
  merge_each(gaps, other.gaps);
  moves_gap += other.moves_gap;
  turns_gap += other.turns_gap;
  return *this;
}

Tally::Tally(const TallyShape& shape) : arms(shape.arms) {
  for (ArmTally& arm : arms) {
    arm.seats.resize(static_cast<std::size_t>(shape.players) * shape.players);
    if (shape.score_unit > 0) {
      arm.histograms.assign(shape.players, Histogram(shape.score_unit));
      arm.histograms.emplace_back();
    }
    if (shape.pairs) arm.pairs.resize(pair_index(0, shape.players));
    arm.detail.resize(shape.detail_counters);
    if (&arm != &arms.front()) arm.gaps.resize(shape.players);
  }
}

void Tally::add(const TallyShape& shape, int arm, std::uint64_t first, std::span<const Outcome> outcomes,
                std::span<const Outcome> baseline) {
  if (arm == 0) games += outcomes.size();
  add_games(arms[arm], shape, first, outcomes, baseline.first(arm == 0 ? 0 : outcomes.size()));
}

Tally& Tally::operator+=(const Tally& other) {
  if (other.arms.empty()) return *this;
  if (arms.empty()) return *this = other;
  games += other.games;
  merge_each(arms, other.arms);
  return *this;
}

}  // namespace lifesim
