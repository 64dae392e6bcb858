// What --detail counts in each game: money by source, landings, cards, options, the lead over time and what ran.
#pragma once

#include <vector>

#include "sim/games/match.h"
#include "sim/ledger/ledger_layout.h"
#include "sim/stats/moments.h"

namespace lifesim {

// Gives each thing counted its place in one flat list, which users store in checkpoints and shards.
class DetailLayout {
 public:
  enum OptionCounter { kOffered, kTaken, kPassed, kOptionCounters };
  enum RoundCounter { kReached, kLeaderWins, kRoundCounters };

  DetailLayout(const Edition& edition, int players, int halfway_round, bool counts_turns = false);

  const LedgerLayout& ledger() const { return ledger_; }
  std::size_t size() const { return size_; }
  int players() const { return players_; }
  const std::vector<std::string>& option_groups(int decision) const { return ledger_.decisions[decision].groups; }
  // Long games are sampled every few rounds.
  int stages() const { return ledger_.stages; }
  int rounds_per_stage() const { return ledger_.rounds_per_stage; }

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
  // A tally that was stored without these has fewer games of them.
  std::size_t games_of_branches() const { return branches_; }
  std::size_t ran(int branch) const { return branches_ + 1 + branch; }
  // With `counts_turns`: the turns that all players have before they retire.
  std::size_t working_turns() const { return size_ - 1; }

  // The game is the unit of error, so each counter's moments take one value from each game of the batch.
  void add(const Ledger& batch, std::span<const Outcome> outcomes, std::vector<Moments>& totals) const;

 private:
  void add_options(const Ledger& batch, int decision, std::vector<Moments>& totals) const;
  void add_lead(const Ledger& batch, std::span<const Outcome> outcomes, std::vector<Moments>& totals) const;

  LedgerLayout ledger_;
  int players_;
  int sources_;
  bool counts_turns_;
  std::size_t landings_ = 0;
  std::size_t rounds_ = 0;
  std::size_t branches_ = 0;
  std::size_t size_ = 0;
  std::vector<std::size_t> decks_;
  std::vector<std::size_t> decisions_;
};

}  // namespace lifesim
