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

BySeat<int> wins_of(const Outcome& outcome, int players) {
  return outcome.unfinished ? BySeat<int>{} : share_win(outcome.scores, players);
}

void add_notable(ArmTally& tally, const Outcome& outcome, const BySeat<int>& wins, int players, std::uint64_t game) {
  Money top_score = outcome.scores[0];
  Money halfway_lead = outcome.halfway[0];
  for (int seat = 1; seat < players; ++seat) {
    top_score = std::max(top_score, outcome.scores[seat]);
    halfway_lead = std::max(halfway_lead, outcome.halfway[seat]);
  }
  Money deficit = 0;
  for (int seat = 0; seat < players; ++seat)
    deficit = std::max(deficit, (halfway_lead - outcome.halfway[seat]) * (wins[seat] > 0));
  tally.longest += {outcome.turns, game};
  tally.highest_score += {top_score, game};
  tally.biggest_comeback += {deficit, game};
}

void add_pairs(ArmTally& tally, const Outcome& outcome, const BySeat<int>& wins, int players) {
  for (int seat = 0; seat < players; ++seat) {
    for (int other = 0; other < players; ++other) {
      if (outcome.order[seat] >= outcome.order[other]) continue;
      PairTally& pair = tally.pairs[pair_index(outcome.order[seat], outcome.order[other])];
      pair.win.add(wins[seat] - wins[other]);
      pair.ahead.add(1 + (outcome.scores[seat] > outcome.scores[other]) -
                     (outcome.scores[seat] < outcome.scores[other]));
    }
  }
}

void add_gaps(ArmTally& tally, const Outcome& outcome, const BySeat<int>& wins, const Outcome& base,
              const TallyShape& shape) {
  int seat = 0;
  for (int other = 1; other < shape.players; ++other) seat += other * (outcome.order[other] == shape.focus);
  tally.gaps[seat].add(wins[seat] - wins_of(base, shape.players)[seat], outcome.scores[seat] - base.scores[seat]);
  tally.moves_gap.add(outcome.moves - base.moves);
  tally.turns_gap.add(outcome.turns - base.turns);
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
  merge_each(detail, other.detail);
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
  ArmTally& tally = arms[arm];
  const int players = shape.players;
  if (arm == 0) games += outcomes.size();
  for (std::size_t index = 0; index < outcomes.size(); ++index) {
    const Outcome& outcome = outcomes[index];
    const BySeat<int> wins = wins_of(outcome, players);
    int largest_win = 0;
    for (int seat = 0; seat < players; ++seat) {
      tally.seats[outcome.order[seat] * players + seat].add(wins[seat], outcome.scores[seat]);
      largest_win = std::max(largest_win, wins[seat]);
    }
    tally.moves.add(outcome.moves);
    tally.turns.add(outcome.turns);
    if (outcome.unfinished) tally.unfinished.add(1);
    if (largest_win > 0 && largest_win < kWholeWin) tally.ties.add(1);
    if (shape.score_unit > 0) {
      for (int seat = 0; seat < players; ++seat) tally.histograms[outcome.order[seat]].add(outcome.scores[seat]);
      tally.histograms.back().add(outcome.turns);
      add_notable(tally, outcome, wins, players, first + index);
    }
    if (shape.pairs) add_pairs(tally, outcome, wins, players);
    if (arm > 0) add_gaps(tally, outcome, wins, baseline[index], shape);
  }
}

Tally& Tally::operator+=(const Tally& other) {
  if (other.arms.empty()) return *this;
  if (arms.empty()) return *this = other;
  games += other.games;
  merge_each(arms, other.arms);
  return *this;
}

}  // namespace lifesim
