#include "sim/lanes/own/script.h"

namespace lifesim::own::listed {
namespace {

bool asks(Code code) { return code == Code::ask || code == Code::pick; }
bool opens_offer(Code code) { return code >= Code::offer && code <= Code::offer_for_sifting; }
bool ends_block(const Instruction& step) {
  return step.jumps() || asks(step.code) || step.code == Code::leave || step.code == Code::result;
}

std::vector<int> blocks_by_step(const Rulebook& book, const std::vector<Instruction>& code) {
  std::vector<bool> begins(code.size() + 1);
  for (int at = 0; at < std::ssize(code); ++at) {
    const Instruction& step = code[at];
    if (ends_block(step)) begins[at + 1] = true;
    if (step.jumps()) begins[at + 1 + step.number] = true;
    if (!asks(step.code)) continue;
    begins[book.choices[step.number].step_if_none] = true;
    for (const Choice::Branch& option : book.choices[step.number].options) begins[option.step] = true;
  }
  std::vector<int> blocks(code.size());
  for (std::size_t at = 1; at < code.size(); ++at) blocks[at] = blocks[at - 1] + begins[at];
  return blocks;
}

class ScriptWriter {
 public:
  ScriptWriter(const Rulebook& book, const Routine& routine)
      : book_(book),
        code_(routine.code),
        script_{.block_of_step = blocks_by_step(book, code_), .variables = routine.variables} {}

  Script write() {
    for (int at = 0; at < std::ssize(code_); ++at) {
      const int block = script_.block_of_step[at];
      if (block == std::ssize(script_.blocks)) {
        if (at > 0 && !ends_block(code_[at - 1])) script_.lines.push_back({.code = Code::jump, .number = block});
        script_.blocks.push_back(static_cast<int>(script_.lines.size()));
      }
      add(at);
    }
    return std::move(script_);
  }

 private:
  void add(int at) {
    const Instruction& step = code_[at];
    Line line{step.code,          step.op,    step.counter, address(step.a, 0), address(step.b, 1),
              address(step.c, 2), step.number};
    if (step.jumps()) line.number = script_.block_of_step[at + 1 + step.number];
    const bool is_test = step.code >= Code::jump_if && step.code <= Code::jump_unless_not_equal;
    if (is_test && step.number == 0) line.code = Code::jump;
    if (step.code == Code::leave) return leave();
    add_line(line);
    if (opens_offer(step.code)) offered_decks_.push_back(step.number);
    if (step.code == Code::withdraw) offered_decks_.pop_back();
    script_.reads_space |= step.code >= Code::ask && step.code <= Code::call_pay_day;
    script_.may_interrupt |=
        is_call(step.code) || step.code == Code::queue || step.code == Code::spin_again || step.code >= Code::end_turn;
  }

  void add_line(Line line) {
    line.offers = static_cast<int>(offered_decks_.size());
    line.deck = offered_decks_.empty() ? 0 : offered_decks_.back();
    script_.lines.push_back(line);
  }

  // `done` may leave from inside an offer.
  void leave() {
    const std::vector<int> open = offered_decks_;
    for (; !offered_decks_.empty(); offered_decks_.pop_back()) add_line({Code::withdraw});
    add_line({Code::leave});
    offered_decks_ = open;
  }

  // The machine's own three workings have stores here, so their columns are free to take the operands' cells.
  Address address(Slot slot, unsigned operand) {
    script_.reads_mover |= slot == kMover;
    if (slot == kActor) return {kTheActor};
    if (slot == kMover) return {kTheMover};
    if (slot == kCardInPlay) return {kTheCard};
    script_.scratch = std::max(script_.scratch, slot.area == Area::scratch ? slot.index + 1 : kFirstWorking);
    switch (slot.area) {
      case Area::constants: return {kInConstants, slot.index};
      case Area::scratch: return {kInScratch, slot.index * kGameColumn};
      case Area::variables: return {kInVariables, slot.index * kGameColumn};
      case Area::counters: return {kInCounters, slot.index * kPawnColumn};
      case Area::shared: return {kInShared, slot.index * kGameColumn};
      default: break;
    }
    const Store row = slot.area == Area::space ? kTheSpace : slot.area == Area::card ? kTheCard : kTheSelf;
    const Address cell{kInScratch, operand * kGameColumn};
    script_.reads_space |= row != kTheCard;
    add_line({.code = Code::column, .a = cell, .b = {row}, .number = slot.index});
    return cell;
  }

  const Rulebook& book_;
  const std::vector<Instruction>& code_;
  Script script_;
  std::vector<int> offered_decks_;
};

}  // namespace

Script script_of(const Rulebook& book, const Routine& routine) { return ScriptWriter(book, routine).write(); }

}  // namespace lifesim::own::listed
