// Turns one routine of own rules into the machine's. Its methods lie in two files: the flow of control, and the steps.
//
// A block holds games that may be at different steps, each marked by a truth. Arithmetic and tests are worked out for
// them all. Any other step is packed: the block ends, and only the games that have come there run the next.
#pragma once

#include <map>
#include <set>

#include "sim/lanes/effects/flow_code.h"
#include "sim/lanes/effects/liveness.h"

namespace lifesim::lanes {

class EffectWriter {
 public:
  EffectWriter(TableCode& code, FlowCode& flow, int routine);
  // False if its loops would unroll too far.
  bool write();

 private:
  using Instruction = own::Instruction;

  // In effect_writer.cpp.
  void write_once();
  int next_meeting(int first) const;
  const Locals& live_at(int at) const { return at == end_ ? live_.back() : live_[at]; }
  int last_under_truth() const;
  bool is_all_along_rows() const;
  void begin_block_at(int at);
  void close_block();
  int label_at(int at);
  void go(int target, Value truth);
  void branch(const Instruction& step, Value jumps);
  bool unrolls(int top) const;
  void leave();
  Value read(int local);
  void write(int local, Value value);
  Column column_of(int local);
  bool begins_loop_over_players(int at) const;

  // In effect_steps.cpp.
  void write_step(const Instruction& step);
  Value value(own::Slot slot);
  Value whole(own::Slot slot, Range allowed = {});
  Player player(own::Slot slot);
  Value card_in_play() {
    return bits(code_.checked(read(kSetting), {}), kCardShift, kCardShift).within({0, 1.0 * book_.no_card()});
  }
  Value cell(own::Area row, int column);
  Value compute(const Instruction& step);
  Value roll(const Instruction& step);
  void begin_loop_over_players(int first_place);
  void next_player(const Instruction& step);
  bool leaves_cards(int top) const;
  void begin_walk(const Instruction& step, Value head);
  Value follow_link(const Instruction& step);
  void pay(const Instruction& step);
  void change(const Instruction& step);
  Value errand(const Instruction& step, std::optional<Value> b = {}, std::optional<Value> c = {}, Range range = {},
               std::optional<Value> d = {});
  void call(const Instruction& step);

  // In effect_choices.cpp.
  const own::Choice& choice_ahead() const;
  bool has_no_conditions(const Instruction& settles) const;
  void list(Value place, Value item, int written);
  void store_options();
  Value listed(int rows, Value option);
  void clear_options();
  bool lists_few_cards(int at) const;
  void list_cards(const Instruction& step);
  void add_option(const Instruction& step);
  void settle_choice(const Instruction& step);
  Value read_question(const own::Choice& choice, const own::QuestionFact& fact, Value item, Value written);
  Value read_at_choice(const own::Choice& choice, int reading, Value option, Value item, Value written);

  TableCode& code_;
  FlowCode& flow_;
  const own::Rulebook& book_;
  int number_;
  const own::Routine& routine_;
  int first_ = 0;  // of the steps in hand
  int end_ = 0;
  std::vector<Locals> live_;
  std::vector<int> open_offers_;      // before each step
  std::map<int, int> ends_of_loops_;  // by their first steps
  std::set<int> real_locals_;
  std::map<int, int> frame_columns_;  // of the locals that are no variables
  struct Label {
    int number = 0;
    std::map<int, Range> ranges;  // of the whole locals, where all ways there have one
  };
  std::map<int, Label> labels_;
  std::set<int> unrolled_;     // the loops, by their first steps
  std::map<int, int> places_;  // of the next player in each loop over players
  int rounds_unrolled_ = 0;

  // Of the block in hand.
  int at_ = 0;
  Value is_here_;
  Value is_idle_;  // along the rows, for the games that do not run the effect
  int under_truth_until_ = -1;
  Player actor_;
  std::vector<Player> players_;   // whose places may be known
  std::map<int, Value> waiting_;  // where its other games are, by step
  std::map<int, Value> locals_;
  std::map<int, Range> ranges_;  // of the locals in the frame
  Locals changed_;
  // Options stay in registers while they are few, and all listed in this block. A later one overwrites its place.
  struct Listed {
    Value place;
    std::optional<Value> item;
    std::optional<Value> written;
  };
  std::vector<Listed> listed_;
  bool is_all_listed_here_ = false;
};

}  // namespace lifesim::lanes
