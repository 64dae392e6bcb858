// What --detail counts in each game: money by source, landings, cards, options and the lead over time.
#pragma once

#include <vector>

#include "sim/games/match.h"
#include "sim/stats/moments.h"

namespace lifesim {

// Gives each thing counted its place in one flat list.
class DetailLayout {
 public:
  enum OptionCounter { kOffered, kTaken, kPassed, kOptionCounters };
  enum RoundCounter { kReached, kLeaderWins, kRoundCounters };

  DetailLayout(const Edition& edition, int players, int halfway_round, bool counts_turns = false);

  std::size_t size() const { return size_; }
  int players() const { return players_; }
  const std::vector<std::string>& option_groups(int decision) const { return groups_[decision]; }
  // Long games are sampled every few rounds.
  int stages() const { return stages_; }
  int rounds_per_stage() const { return rounds_per_stage_; }

  std::size_t money(int player, int source) const { return player * sources_ + source; }
  std::size_t landings(int row) const { return landings_ + row; }
  std::size_t drawn(int deck, int row) const { return decks_[deck] + 2 * row; }
  std::size_t held(int deck, int row) const { return drawn(deck, row) + 1; }
  std::size_t option(int player, int decision, int group, OptionCounter counter) const {
    return decisions_[decision] + (group * players_ + player) * kOptionCounters + counter;
  }
  std::size_t stage(int stage, RoundCounter counter) const {
    return rounds_ + stage * (kRoundCounters + 2 * players_) + counter;
  }
  std::size_t leads(int at, int player) const { return stage(at, kRoundCounters) + 2 * player; }
  std::size_t standing(int at, int player) const { return leads(at, player) + 1; }
  // The turns that all players take before they retire. Only some layouts have it, as their last counter.
  bool counts_turns() const { return counts_turns_; }
  std::size_t working_turns() const { return size_ - 1; }

 private:
  int players_;
  bool counts_turns_;
  int sources_;
  int stages_ = 0;
  int rounds_per_stage_ = 1;
  std::size_t landings_ = 0;
  std::size_t rounds_ = 0;
  std::size_t size_ = 0;
  std::vector<std::size_t> decks_;
  std::vector<std::size_t> decisions_;
  std::vector<std::vector<std::string>> groups_;
};

// The game is the unit of error, so counts are gathered for one game and then added to the moments.
class DetailCounter final : public Listener {
 public:
  explicit DetailCounter(const DetailLayout& layout);

  void game_begins(const SeatOrder& order) override {
    order_ = order;
    retired_ = {};
  }
  void on(const Event& event) override;
  void decided(const Situation& situation, int option) override;
  void round_ended(int round, const BySeat<Money>& standings) override;
  void finish_game(const Outcome& outcome, std::vector<Moments>& totals);

 private:
  void count(std::size_t counter, std::int64_t amount);

  struct Count {
    std::int64_t value = 0;
    bool touched = false;
    std::uint64_t last_question = 0;
  };

  const DetailLayout& layout_;
  SeatOrder order_{};
  BySeat<bool> retired_{};
  std::uint64_t questions_ = 0;
  std::vector<Count> counts_;
  std::vector<std::size_t> touched_;
  std::vector<BySeat<int>> leaders_;  // sixtieths of the lead at each stage
};

}  // namespace lifesim
