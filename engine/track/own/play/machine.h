// Runs compiled effects, without allocating. It can stop at any question, since all that lasts is in the state.
#pragma once

#include "engine/track/own/play/stage.h"

namespace lifesim::own {

class Machine {
 public:
  explicit Machine(const Stage& stage);

  // Begins a routine for the mover. False when effects have set one another off too deeply.
  bool begin(int routine, Setting setting);
  // Runs until every effect has ended or a question is asked (null), or up to a step that the flow of turns must carry
  // out. A `loop` step means that the game is caught in a circle.
  const Instruction* run();
  // The value of a routine that is an expression.
  double evaluate(int routine, Setting setting);
  int steps_of(int routine, Setting setting);
  void answer(int option);

  // The source that the running effect's money is credited to.
  int source() const;
  void check_limits(int seat) const;
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  double& at(Slot slot) const { return areas_[static_cast<int>(slot.area)][slot.index]; }
  int whole(Slot slot) const { return static_cast<int>(at(slot)); }

  const Instruction* enter_frame();
  void leave_frame();
  void turn_to(int seat);
  // What the steps that are not arithmetic do. They give false when the game is caught in a circle.
  bool change(const Instruction& step);
  bool call(const Instruction& step);

  int roll(const Instruction& step);
  bool next_player(const Instruction& step);
  bool next_card(const Instruction& step);
  int copies_held(const Instruction& step) const;

  double within(double value, double least, double most, std::string_view what) const;
  void pay(int payer, int payee, double amount);
  void set_counter(double& counter, int seat, const std::string& name, double value);
  void set_fact(int seat, const Settable& fact, double value);

  int draw(int deck, int place);
  bool is_dealt(int deck) const;
  bool offer(const Instruction& step);
  void begin_walk(Slot walk, int deck, int place);
  void withdraw(int kept_card);
  void move_card(int card, int place);
  void tell_card(EventKind kind, int seat, int card) const;

  void add_option(const Instruction& step);
  int step_after_choice(const Instruction& step);
  int take_option(int option);

  Stage stage_;
  std::array<double*, static_cast<int>(Area::count)> areas_{};
  std::array<double, kFirstWorking + kMaxWorkings> scratch_;
};

}  // namespace lifesim::own
