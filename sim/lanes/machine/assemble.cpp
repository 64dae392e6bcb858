// From a block's values to its lines: what is needed, in what order, and in which registers.
#include <numeric>

#include "sim/lanes/machine/builder.h"

namespace lifesim::lanes {

void Builder::begin_routine(int inputs) {
  routine_ = {.registers = inputs};
  inputs_ = inputs;
  block_of_label_.clear();
  entries_.clear();
  shared_.clear();
  memory_.clear();
}

void Builder::begin_block(int label) {
  end_block();
  block_of_label_[label] = static_cast<int>(routine_.blocks.size());
}

void Builder::end_routine(int number, int frame_columns) {
  end_block();
  for (int index = 0; Block& block : routine_.blocks) {
    for (Line& line : std::span(routine_.lines).subspan(block.first_line, block.end_line - block.first_line)) {
      if (Form::numbered(line.form).what != Do::send) continue;
      line.pair[0] = block_of_label_[line.pair[0]];
      if (line.pair[0] <= index) block.loops_to = line.pair[0];
    }
    ++index;
  }
  routine_.frame_columns = frame_columns;
  code_.most_registers = std::max(code_.most_registers, routine_.registers);
  code_.routines[number] = std::move(routine_);
}

// What all options share comes before their loop.
std::vector<int> Builder::needed_in_order() {
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    for (const int operand : entry->node.operands) {
      if (entry->is_needed && operand >= 0) entries_[operand].is_needed = true;
    }
  }
  std::vector<int> order;
  std::ptrdiff_t loop = 0;
  for (int node = 0; node < std::ssize(entries_); ++node) {
    const Do what = entries_[node].node.form.what;
    if (what == Do::first_option) loop = std::ssize(order);
    if (what == Do::next_option) {
      std::stable_partition(order.begin() + loop, order.end(), [&](int inside) {
        return !entries_[inside].varies && entries_[inside].node.form.what != Do::first_option;
      });
    }
    if (entries_[node].is_needed) order.push_back(node);
  }
  return order;
}

// A register is used again once its value is done with, but never by the line that last reads it.
void Builder::end_block() {
  const std::vector<int> order = needed_in_order();
  std::vector<int> last_use(entries_.size(), -1);
  for (int place = static_cast<int>(order.size()) - 1, loop_end = -1; place >= 0; --place) {
    const Node& node = entries_[order[place]].node;
    loop_end = node.form.what == Do::next_option ? place : node.form.what == Do::first_option ? -1 : loop_end;
    for (const int operand : node.operands) {
      if (operand >= 0) last_use[operand] = std::max({last_use[operand], place, entries_[operand].varies ? -1 : loop_end});
    }
  }

  const auto first_line = static_cast<int>(routine_.lines.size());
  std::vector<int> registers(entries_.size());
  std::vector<int> busy_until(inputs_, INT32_MAX);
  for (int place = 0, loop = 0; place < std::ssize(order); ++place) {
    const Node& node = entries_[order[place]].node;
    const auto free = std::ranges::find_if(busy_until, [&](int until) { return until < place; }) - busy_until.begin();
    registers[order[place]] = node.form.what == Do::input ? node.immediate.pair[0] : static_cast<int>(free);
    if (node.form.what != Do::input) (free < std::ssize(busy_until) ? busy_until[free] : busy_until.emplace_back()) = last_use[order[place]];
    if (node.form.what == Do::input) routine_.inputs |= std::uint64_t{1} << node.immediate.pair[0];
    if (node.form.what == Do::result) routine_.result = registers[node.operands[0]] * kRegisterWords;
    if (node.form.what > Do::count) continue;

    Line line{node.immediate, node.form.number(), registers[order[place]] * kRegisterWords};
    for (std::size_t side = 0; side < node.operands.size(); ++side)
      line.operands[side] = node.operands[side] < 0 ? 0 : registers[node.operands[side]] * kRegisterWords;
    if (node.form.what == Do::first_option) loop = static_cast<int>(routine_.lines.size());
    if (node.form.what == Do::next_option) line.pair[0] = static_cast<int>(routine_.lines.size()) - loop;
    routine_.lines.push_back(line);
  }
  routine_.registers = std::max(routine_.registers, static_cast<int>(busy_until.size()));
  routine_.blocks.push_back({first_line, static_cast<int>(routine_.lines.size())});
  entries_.clear();
  shared_.clear();
  memory_.clear();
}

}  // namespace lifesim::lanes
