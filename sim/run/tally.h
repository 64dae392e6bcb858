// All that is kept of many games. It is whole numbers only, so one exact merge serves threads, checkpoints, shards
// and MPI ranks.
#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

#include "engine/core/outcome.h"
#include "sim/stats/histogram.h"
#include "sim/stats/moments.h"

namespace lifesim {

// One player's games in one seat. Wins are in sixtieths.
struct SeatTally {
  std::uint64_t games = 0;
  Moments win;
  Moments score;

  void add(int won, Money scored) {
    ++games;
    win.add(won);
    score.add(scored);
  }
  SeatTally& operator+=(const SeatTally& other);
  template <class Archive>
  void fields(Archive& archive) {
    archive(games, win, score);
  }
};

// The first game with the greatest value.
struct NotableGame {
  static constexpr std::int64_t kNone = std::numeric_limits<std::int64_t>::min();

  std::int64_t value = kNone;
  std::uint64_t game = 0;

  NotableGame& operator+=(const NotableGame& other) {
    if (other.value > value || (other.value == value && other.game < game)) *this = other;
    return *this;
  }
  template <class Archive>
  void fields(Archive& archive) {
    archive(value, game);
  }
};

// Two players at the same table: the first's win minus the second's, and 2, 1 or 0 for finishing ahead, level or
// behind.
struct PairTally {
  Moments win;
  Moments ahead;

  PairTally& operator+=(const PairTally& other);
  template <class Archive>
  void fields(Archive& archive) {
    archive(win, ahead);
  }
};

// An arm is one lineup under one edition. The arms of a job play the same games.
struct ArmTally {
  std::vector<SeatTally> seats;  // by player, then seat
  Moments moves;
  Moments turns;
  Moments ties;
  Moments unfinished;
  NotableGame longest;
  NotableGame highest_score;
  NotableGame biggest_comeback;
  std::vector<Histogram> histograms;  // each player's score, then the turns
  std::vector<PairTally> pairs;       // (0, 1), (0, 2), (1, 2), (0, 3) and so on
  std::vector<Moments> detail;        // as DetailLayout says

  // This arm minus the first, game by game; `gaps` is the focus player's, by seat.
  std::vector<SeatTally> gaps;
  Moments moves_gap;
  Moments turns_gap;

  ArmTally& operator+=(const ArmTally& other);
  template <class Archive>
  void fields(Archive& archive) {
    archive(seats, moves, turns, ties, unfinished, longest, highest_score, biggest_comeback, histograms, pairs, detail,
            gaps, moves_gap, turns_gap);
  }
};

constexpr std::size_t pair_index(int first, int second) { return second * (second - 1) / 2 + first; }

struct TallyShape {
  int players = 0;
  int arms = 1;
  int focus = 0;         // the player whose results are compared between arms
  Money score_unit = 0;  // above 0: keep histograms
  bool pairs = false;
  std::size_t detail_counters = 0;
};

struct Tally {
  std::uint64_t games = 0;
  std::vector<ArmTally> arms;

  Tally() = default;
  explicit Tally(const TallyShape& shape);

  // Counts one arm's games from `first`, against the first arm's `baseline`.
  void add(const TallyShape& shape, int arm, std::uint64_t first, std::span<const Outcome> outcomes,
           std::span<const Outcome> baseline);
  // Throws InputError when the shapes differ, which only a damaged file can bring about.
  Tally& operator+=(const Tally& other);

  template <class Archive>
  void fields(Archive& archive) {
    archive(games, arms);
  }
};

// As decimal numbers between spaces. Users store these in checkpoints and shards.
std::string tally_text(const Tally& tally);
Tally read_tally(std::string_view text);

}  // namespace lifesim
