// The state of a batch of blank games, as columns by game or by pawn.
//
// Whatever would end a game unfinished or with an error, or needs more room than there is here, spoils it. A spoiled
// game stays safe to play until it is dropped, and the scalar engine then plays it afresh.
#pragma once

#include "sim/lanes/own/plan.h"

namespace lifesim::own::listed {

template <class Value>
using ByGame = std::array<Value, kGameColumn>;
template <class Value>
using ByPawn = std::array<Value, kPawnColumn>;

enum Mark : std::uint16_t {
  kSpinsAgain = 1,
  kHasEndedTurn = 2,
  kIsRetired = 4,
  kIsBankrupt = 8,
  kWentToCollege = 16,
  kCanBorrow = 32,
  kSpinIsFresh = 64,
  kMissesTurn = 128,
  kHasYetToStart = 256,
};

enum Status : std::uint16_t {
  kWorkingSeats = Plan::kSeatSets - 1,
  kAllRetired = 64,
  kHasTasks = 128,     // or had, and is yet to be looked at
  kInterrupted = 256,  // in the effect that last ran, so what was to follow is now a task
  kHalted = 512,       // by `end game` or `win`
  kSpoiled = 1024,
};

struct Tasks {
  static constexpr int kMost = 12;

  Stack<Task, kMost> planned;
  Stack<Task, kMost> queued;
};

struct SinceSpin {
  std::int32_t draws;
  std::int32_t questions;
};

// An operand: one number for all, one for each game, or one for each pawn.
struct Column {
  double* values;
  unsigned mask;

  double& operator[](unsigned pawn) const { return values[pawn & mask]; }
  int whole(unsigned pawn) const { return static_cast<int>((*this)[pawn]); }
};

struct Table {
  static constexpr int kFrameColumns = 128;
  static constexpr int kMostArrivals = 1 << 15;

  // Makes room for a match. It keeps what it has, so only the first batch allocates.
  void fit(const Plan& match);
  // Sets out a game that has not begun, or whose turn has just ended.
  void set_out(unsigned game, const BlankGame::State& state, int number, Outcome& outcome);
  void count_up(unsigned game);

  void spoil(unsigned pawn) {
    status[game_of(pawn)] |= kSpoiled;
    work[game_of(pawn)] = kMaxWorkInTurn;
  }
  // A whole game gets the work that the rules allow one turn, so no game that they would stop gets by.
  bool has_time(unsigned pawn) {
    if (++work[game_of(pawn)] < kMaxWorkInTurn) [[likely]]
      return true;
    spoil(pawn);
    return false;
  }

  bool has(unsigned pawn, Mark mark) const { return (marks[pawn] & mark) != 0; }
  void set(unsigned pawn, Mark mark, bool truth) { marks[pawn] = (marks[pawn] & ~mark) | (truth ? mark : 0); }
  void retire(unsigned pawn);
  void add_task(unsigned pawn, Task::Kind kind, int amount = 0);
  // Drops the pawn's tasks of these kinds.
  void drop_tasks(unsigned pawn, Task::Kind first, Task::Kind last);

  // As Machine::within. A value past the limits spoils the game.
  double within(unsigned pawn, double value, double least, double most) {
    if (value >= least && value <= most) [[likely]] {
      const auto whole = static_cast<double>(static_cast<std::int64_t>(value));
      if (whole == value) [[likely]]
        return whole;
    }
    return rounded_within(pawn, value, least, most);
  }
  double rounded_within(unsigned pawn, double value, double least, double most);

  void add_cash(unsigned pawn, Money amount) {
    cash[pawn] += amount;
    if (std::abs(cash[pawn]) <= static_cast<Money>(kMaxScore)) [[likely]]
      return;
    spoil(pawn);
    cash[pawn] = 0;
  }
  void set_loans(unsigned pawn, std::int64_t owed);
  void borrow(unsigned pawn, std::int64_t taken);

  // As Machine::settle, without a branch.
  [[gnu::always_inline]] bool settle(unsigned pawn, const Charge& charge, bool may = true) {
    const double* const own = &counters[pawn];
    const double count = own[charge.counter];
    const auto is_open = std::bit_cast<std::uint64_t>(own[charge.gate]) << 1U != 0;
    constexpr double kFar = 2 * kMaxAmount;
    const double sum = charge.base + charge.rate * count;
    const double below = sum < kFar ? sum : kFar;
    const Money amount = static_cast<Money>(below > -kFar ? below : -kFar) & charge.due_when[is_open];
    const bool settles = may & (std::bit_cast<std::int64_t>(count) >= 0) &
                         (static_cast<std::uint64_t>(amount + kMaxAmount) <= 2 * kMaxAmount) &
                         (static_cast<std::uint64_t>(cash[pawn] + amount) <= static_cast<std::uint64_t>(kMaxScore));
    cash[pawn] += amount & -Money{settles};
    return settles;
  }

  const Plan* plan = nullptr;

  ByPawn<Money> cash;
  ByPawn<std::int64_t> loans;
  ByPawn<std::int16_t> spaces;  // -1 for an empty seat
  ByPawn<std::uint16_t> marks;
  ByPawn<std::int32_t> spins;
  ByPawn<SinceSpin> since_spin;
  ByPawn<std::int16_t> players;  // the place in the lineup
  ByPawn<Traveller> travellers;  // for their forks and missed turns alone
  ByPawn<double> seats;
  std::vector<double> counters;

  ByGame<std::uint16_t> status;
  ByGame<std::uint16_t> bankrupts;
  ByGame<PawnId> turn_of;
  ByGame<std::int32_t> turns;
  ByGame<std::int32_t> next_look;  // the last turn that can begin without a look at the standings or at max_turns
  ByGame<std::int32_t> steps;
  ByGame<std::int32_t> work;
  ByGame<std::int32_t> numbers;  // from the batch's first, for its luck
  ByGame<Outcome*> outcomes;
  ByGame<Tasks> tasks;
  std::vector<double> shared;

  // See cards.h.
  std::vector<std::uint32_t> whereabouts;
  std::vector<std::uint16_t> piles;
  std::vector<std::uint8_t> was_discarded;
  std::array<ByGame<std::int16_t>, kMaxDecks> in_pile;
  std::array<ByGame<std::int16_t>, kMaxDecks> discarded;
  ByGame<std::uint32_t> clocks;
  ByGame<std::int16_t> dealt_seats;
  ByGame<std::int16_t> dealt_cards;

  // What lasts no longer than an effect.
  std::vector<double> scratch;
  std::array<double, kFrameColumns * kGameColumn> frames;
  ByGame<std::int32_t> option_counts;
  ByGame<std::int32_t> answers;
  std::unique_ptr<std::int32_t[]> option_words;  // a column of items and one of options, for each place in the list
  std::vector<std::uint16_t> routine_counts;     // all zero between uses
  Arena arena;
  lanes::WantedWords wanted{};

  std::int32_t& item(unsigned game, int option) const { return option_words[2 * (option * kGameColumn + game)]; }
  std::int32_t& option_as_written(unsigned game, int option) const { return (&item(game, option))[1]; }

 private:
  void set_out_pawn(unsigned pawn, const BlankGame::State& state);
};

}  // namespace lifesim::own::listed
