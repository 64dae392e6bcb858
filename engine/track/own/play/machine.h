// Runs compiled effects, without allocating. It can stop at any question, since all that lasts is in the state.
#pragma once

#include <cmath>

#include "engine/track/own/play/stage.h"

namespace lifesim::own {

class Machine {
 public:
  explicit Machine(const Stage& stage);

  // Runs a routine for the mover, on a space, when no other is running. True when that was all: it has ended, and moves
  // nobody. Otherwise `resume` carries on.
  bool perform(int routine, int space) {
    State& own = stage_.own;
    Frame& frame = own.frames.items[0];  // whose other members are always zero
    frame.routine = routine;
    frame.setting = {static_cast<std::int16_t>(space), no_card_};
    frame.mover = static_cast<std::int16_t>(stage_.table.mover);
    own.frames.size = 1;
    turn_to(stage_.table.mover);
    scratch_[kMover.index] = scratch_[kActor.index];
    area(Area::variables) = own.variables.data();
    area(Area::space) = area(Area::self) = as_operands(stage_.book.row_cells(space));
    run(stage_.book.routines[routine].code.data());
    return (own.frames.size | own.queued.size) == 0;
  }

  // Does for a working mover all that the tariff's effect would, unless it takes a loan, rounding or a message.
  bool settle(const Tariff& tariff) const {
    if (!tariff.exists || stage_.listening) return false;
    const auto& counters = stage_.own.counters[stage_.table.mover];
    const double count = counters[tariff.counter];
    const double amount = (tariff.base + tariff.rate * count) * tariff.due_when[counters[tariff.gate] != 0];
    Money& cash = stage_.pawn().cash;
    const double after = static_cast<double>(cash) + amount;
    if (!((count >= 0) & (std::abs(amount) <= kMaxAmount) & (after >= 0) & (after <= kMaxScore))) return false;
    cash = static_cast<Money>(after);
    return true;
  }

  // Runs until every effect has ended or a question is asked (null), or past a step that the flow of turns must carry
  // out. A `loop` step means that the game is caught in a circle.
  const Instruction* resume();
  // The value of a routine that is an expression.
  double evaluate(int routine, int space);
  int steps_of(int routine, int space);
  void answer(int option);

  void check_limits(int seat) const;
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  // The compiler never makes a step write to a table of the rulebook.
  static double* as_operands(const double* table) { return const_cast<double*>(table); }
  double*& area(Area which) { return areas_[static_cast<int>(which)]; }
  double& at(Slot slot) const { return areas_[static_cast<int>(slot.area)][slot.index]; }
  int whole(Slot slot) const { return static_cast<int>(at(slot)); }

  void turn_to(int seat) {
    stage_.table.mover = seat;
    actor_ = stage_.pawns[seat];
    scratch_[kActor.index] = seat;
    area(Area::counters) = stage_.own.counters[seat].data();
  }

  // In machine.cpp. Where `run` stops, the frame is left at the step that stopped it.
  const Instruction* run(const Instruction* next) { return stage_.listening ? run<true>(next) : run<false>(next); }
  template <bool kListening>
  const Instruction* run(const Instruction* next);
  const Instruction* stop_at(const Instruction& step, const Instruction* reason);
  const Instruction* code_in_hand() const { return stage_.book.routines[stage_.own.frames.top().routine].code.data(); }
  bool push_frame(int routine, Setting setting, int most_variables = kMaxVariablesInPlay);
  const Instruction* enter_frame();
  bool leave_frame();
  const Instruction* call(const Instruction& step);
  void add_option(const Instruction& step);
  const Instruction* settle_choice(const Instruction& step);
  int take_option(int option);

  // In machine_steps.cpp. Those that give a truth give false when there is no more, or no room.
  bool change(const Instruction& step);
  int roll(const Instruction& step);
  bool next_player_among(unsigned seats, const Instruction& step);
  bool next_player(const Instruction& step);
  bool next_player_with(const Instruction& step);
  bool next_card(const Instruction& step);
  int copies_held(const Instruction& step) const;

  int source(const Instruction& payment) const;
  double within(double value, double least, double most, std::string_view what) const;
  [[noreturn]] void fail_on(double value, double least, double most, std::string_view what) const;
  void collect_from_bank(const Instruction& step);
  void pay_bank(const Instruction& step);
  void pay(int payer, int payee, const Instruction& step);
  void set_column(const Instruction& step);
  void say(const Instruction& step) const;
  void set_counter(double& counter, int seat, const std::string& name, double value);
  void set_fact(int seat, const Settable& fact, double value);

  bool offer(const Instruction& step);
  void begin_walk(Slot walk, int deck, int place);
  void move_card(int card, int place);

  std::array<double*, static_cast<int>(Area::count)> areas_{};
  Stage stage_;
  Pawn* actor_ = nullptr;
  std::int16_t no_card_;
  std::array<double, kFirstWorking + kMaxWorkings> scratch_;
};

}  // namespace lifesim::own
