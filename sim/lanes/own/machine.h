// Runs effects as engine/track/own/play/machine.h does, but each step for a whole list of games before the next.
//
// Each block of a routine has a queue, and the earliest block with games waiting runs next. So games that part at an
// `if` or a loop meet again after it.
#pragma once

#include <optional>

#include "sim/lanes/own/view.h"

namespace lifesim::own::listed {

class Machine {
 public:
  Machine(Table& table, GameId first);

  // Runs an effect on each pawn's own space. A game in which something must happen first becomes kInterrupted, and what
  // was to follow becomes a task, with the game's steps. Gives whether there is any such game.
  bool perform(int routine, List list, std::optional<Task::Kind> then = {});
  // Each game's value of an expression goes to `values`.
  void evaluate(int routine, List list, std::optional<int> space = {});
  // Asks pawns on forks for their branch. `answers` has their tags.
  void ask_branches(List list, bool is_moving);
  int next_tag(unsigned pawn) const { return fork_tag(kMaxSpaces) + table_.since_spin[pawn].questions++; }
  void begin_ending() { is_ending_ = true; }

  // Calls `visit` with each routine, kNoRoutine too, and the part of the list that has it.
  template <class RoutineOf, class Visit>
  void by_routine(List list, RoutineOf routine_of, Visit visit);

  const ListLuck luck;
  ByGame<double> values;

 private:
  static constexpr int kMostFrames = 16;
  static constexpr int kMostBlocks = 2048;
  static_assert(kMostFrames < kMaxFrames - 2 && Table::kFrameColumns <= kMaxVariablesInPlay);

  struct Frame {
    Stores stores;
    double* free;  // the columns of `Table::frames` that no caller uses
    Queue* blocks;
    int depth = 0;
    int first_offer = kFirstOffer;

    Column at(Address address) const {
      return {stores[address.store].values + address.offset, stores[address.store].mask};
    }
    Column new_column() { return {std::exchange(free, free + kGameColumn), kGames - 1}; }
  };

  // In machine.cpp.
  void stand_on_own_space(Frame& frame, List list) const;
  void run(int routine, Frame frame, List list);
  int run_block(const Script& script, const Frame& frame, int block);
  void branch(const Line& line, const Frame& frame, List list, int block) const;
  List call(const Script& script, const Line& line, const Frame& frame, List list);
  void obey(const Line& line, Frame frame, List list);
  void add_options(const Line& line, const Frame& frame, List list) const;
  void settle_choice(const Script& script, const Line& line, const Frame& frame, List list);
  void list_open_branches(List list);

  // In machine_steps.cpp.
  void work_out(const Line& line, const Frame& frame, List list);
  void read_fact(const Line& line, const Frame& frame, List list) const;
  void roll(const Line& line, const Frame& frame, List list) const;
  void next_player(const Line& line, const Frame& frame, List list, int block) const;
  void pay(unsigned payer, unsigned payee, double amount) const;
  void change(const Line& line, const Frame& frame, List list);
  void change_course(const Line& line, unsigned pawn, double amount);
  void interrupt(unsigned pawn);
  List end_games(const Line& line, List list);

  // In machine_cards.cpp.
  void handle_cards(const Line& line, const Frame& frame, List list) const;
  void next_card(const Line& line, const Frame& frame, List list, int block) const;
  template <class PlaceOf>
  void draw(int deck, List list, PlaceOf place_of, Column drawn) const;
  void offer(const Line& line, const Frame& frame, List list) const;
  void draw_from_offer(const Line& line, unsigned pawn, int place, double wanted) const;

  Table& table_;
  const Plan& plan_;
  const Rulebook& book_;
  double no_card_;
  Frame first_frame_;
  std::array<Queue, kMostBlocks> blocks_;
  const Frame* frame_in_hand_ = nullptr;  // of an effect that is asking for a branch

  std::optional<Task::Kind> then_;
  ByGame<PawnId> performers_;  // who `then_` is for
  bool has_interrupted_ = false;
  int halts_ = 0;
  bool is_ending_ = false;
};

// A counting sort.
template <class RoutineOf, class Visit>
void Machine::by_routine(List list, RoutineOf routine_of, Visit visit) {
  Arena::Room room(table_.arena);
  std::uint16_t* const counts = table_.routine_counts.data();
  std::uint16_t* const keys = room.take(list.size());
  std::uint16_t* const met = room.take(list.size());
  std::size_t distinct = 0;
  for (std::size_t index = 0; index < list.size(); ++index) {
    const auto key = static_cast<std::uint16_t>(routine_of(list[index]) - kNoRoutine);
    keys[index] = met[distinct] = key;
    distinct += counts[key]++ == 0;
  }
  int place = 0;
  for (std::size_t group = 0; group < distinct; ++group) place += std::exchange(counts[met[group]], place);
  PawnId* const sorted = room.take(list.size());
  for (std::size_t index = 0; index < list.size(); ++index) sorted[counts[keys[index]]++] = list[index];
  std::uint16_t* const ends = keys;
  for (std::size_t group = 0; group < distinct; ++group) ends[group] = std::exchange(counts[met[group]], 0);
  for (std::size_t group = 0; group < distinct; ++group)
    visit(met[group] + kNoRoutine, List(sorted + (group == 0 ? 0 : ends[group - 1]), sorted + ends[group]));
}

}  // namespace lifesim::own::listed
