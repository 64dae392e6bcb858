// A match of the blank game, laid out for lists of games.
#pragma once

#include "engine/blank/game.h"
#include "engine/track/own/play/game.h"
#include "sim/lanes/own/script.h"
#include "sim/lanes/target.h"

namespace lifesim::own::listed {

using BlankGame = Game<blank::Game>;

// A Tariff, with its counters as offsets. One that does not exist is never within the limits.
struct Charge {
  double base = 0;
  double rate = 0;
  std::array<Money, 2> due_when{};  // masks
  unsigned counter = 0;
  unsigned gate = 0;
};

// Where a pawn with some steps to go comes before anything can happen.
struct Stride {
  static constexpr int kWidth = 18;  // for no steps, for each length of a leap, and for any more

  std::int16_t space = 0;
  std::uint8_t steps = 0;
  // At most one of these: the move ends there, or it has not begun since its first step needs thought.
  std::uint8_t halts : 1 = 0;
  std::uint8_t waits : 1 = 0;
};

struct NextTurn {
  PawnId first_pawn = 0;
  std::uint16_t turns = 0;  // with those of retired players
};

struct Plan {
  static constexpr int kSeatSets = 1 << kMaxPlayers;

  Plan(const BlankGame::Rules& edition, const LaneSetup& lane_setup, lanes::DrawWords draw);

  double cell(int column, int row) const { return cells[column * rows + row]; }
  NextTurn turn_after(unsigned seat, unsigned working) const { return next_turns[seat * kSeatSets + working]; }

  const BlankGame::Rules& rules;
  const Rulebook& book;
  LaneSetup setup;
  lanes::DrawWords draw_words;
  int players;
  BlankGame::State start;  // with any card that is dealt held back for the first seat

  std::vector<Script> scripts;
  int scratch = kFirstWorking;
  std::vector<double> cells;  // column by column: a row for each card, and then for each space
  int first_space_row;
  int rows;

  std::vector<Charge> for_cards;

  // By space.
  std::vector<Stride> strides;
  std::vector<Charge> for_passing;
  std::vector<Charge> for_landing;
  std::vector<std::uint16_t> spins_again;
  std::vector<std::uint16_t> bumps;
  std::vector<int> on_landing;  // one past the last routine for retirement

  bool closes_branches = false;
  std::array<NextTurn, kMaxPlayers * kSeatSets> next_turns{};
  DecisionSet lucky_decisions = 0;  // in which someone's choice rests on luck

 private:
  void lay_out_cells();
  void lay_out_course();
  void lay_out_turns();
};

}  // namespace lifesim::own::listed
