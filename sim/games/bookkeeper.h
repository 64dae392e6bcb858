// Laying out an edition's ledger, and filling it from the scalar engine's events.
#pragma once

#include "sim/games/edition.h"
#include "sim/games/listener.h"
#include "sim/ledger/ledger.h"

namespace lifesim {

// With a `halfway_round` it also follows the play: landings, cards and the standings.
LedgerLayout ledger_layout(const Edition& edition, int players, int halfway_round = 0);

// Enters one game. The lanes' Clerk must enter the same.
class Bookkeeper final : public Listener {
 public:
  Bookkeeper(Ledger& ledger, int game) : ledger_(ledger), layout_(ledger.layout()), game_(game) {}

  void game_begins(const SeatOrder& order) override;
  void on(const Event& event) override;
  void decided(const Situation& situation, int option) override;
  void round_ended(int round, const BySeat<Money>& standings) override;

 private:
  std::int64_t& of_seat(int cell, int seat) { return ledger_.at(cell + order_[seat], game_); }
  void gain(const Event& event);
  void set(const Event& event);

  Ledger& ledger_;
  const LedgerLayout& layout_;
  int game_;
  SeatOrder order_{};
  BySeat<bool> retired_{};
  std::vector<int> groups_offered_;  // in the question at hand
};

}  // namespace lifesim
