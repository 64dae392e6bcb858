// From a block's values to its lines: what is needed, in what order, and in which registers.
#include "sim/lanes/machine/builder.h"

namespace lifesim::lanes {

void Builder::begin_routine(int inputs) {
  routine_ = {};
  inputs_ = inputs;
  is_along_rows_ = false;
  block_of_label_.clear();
  entries_.clear();
  std::ranges::fill(newest_in_bucket_, -1);
  memory_.clear();
}

void Builder::begin_block(int label) {
  end_block();
  is_along_rows_ = false;
  block_of_label_[label] = static_cast<int>(routine_.blocks.size());
}

void Builder::end_routine(int number, int frame_columns, int work) {
  end_block();
  for (int block = 0; Line & line : routine_.lines) {
    const Do what = Form::numbered(line.form).what;
    block += what == Do::stop;
    for (std::int32_t& target : line.pair) {
      if ((what != Do::send && what != Do::split) || target < 0) continue;
      target = block_of_label_[target];
      if (target >= 0 && target <= block) routine_.blocks[block].loops_to = target;
    }
  }
  routine_.work = work;
  routine_.frame_columns = frame_columns;
  code_.most_registers = std::max(code_.most_registers, routine_.registers);
  code_.routines[number] = std::move(routine_);
}

// A word that is loaded for the sake of one field needs no line to take it out.
void Builder::fuse_loads() {
  std::vector<int> uses(entries_.size());
  for (const Entry& entry : entries_) {
    for (const int operand : entry.node.operands) {
      if (entry.is_needed && operand >= 0) ++uses[operand];
    }
  }
  std::vector<int> replacements(entries_.size());
  for (int index = 0; Entry & entry : entries_) {
    for (int& operand : entry.node.operands) operand = operand < 0 ? operand : replacements[operand];
    const int word = entry.node.operands[0];
    replacements[index] = index;
    if (entry.is_needed && entry.node.form.what == Do::bits && uses[word] == 1 &&
        (entries_[word].node.form.what == Do::load || entries_[word].node.form.what == Do::load_listed)) {
      entries_[word].node.immediate.shift = entry.node.immediate.shift;
      entries_[word].node.immediate.bits = entry.node.immediate.bits;
      uses[word] = 0;
      entry.is_needed = false;
      replacements[index] = word;
    }
    ++index;
  }
}

// What all options share comes before their loop.
std::vector<int> Builder::needed_in_order() {
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    for (const int operand : entry->node.operands) {
      if (entry->is_needed && operand >= 0) entries_[operand].is_needed = true;
    }
  }
  fuse_loads();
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
  schedule(order);
  return order;
}

// A result takes some lines to come back from memory, so lines that need not wait for it are brought forward.
void Builder::schedule(std::vector<int>& order) const {
  constexpr int kLatency = 3;
  constexpr int kWindow = 12;
  std::vector<int> ready_at(entries_.size(), INT32_MAX);
  for (int place = 0; place < std::ssize(order); ++place) {
    int chosen = place;
    int soonest = INT32_MAX;
    bool has_passed_change = false;
    for (int next = place; next < std::min<int>(place + kWindow, std::ssize(order)) && soonest > place; ++next) {
      const Node& node = entries_[order[next]].node;
      const Do what = node.form.what;
      const bool reads = what == Do::load || what == Do::load_listed || what == Do::load_by_seat;
      const bool is_pure = what <= Do::look_up || what == Do::input || what == Do::workspace;
      int ready = 0;
      for (const int operand : node.operands) ready = std::max(ready, operand < 0 ? 0 : ready_at[operand]);
      if (ready < soonest && (next == place || is_pure || (reads && !has_passed_change)))
        soonest = ready, chosen = next;
      has_passed_change |= !is_pure && !reads;
      if (what == Do::first_option || what == Do::next_option) break;
    }
    std::rotate(order.begin() + place, order.begin() + chosen, order.begin() + chosen + 1);
    ready_at[order[place]] = entries_[order[place]].node.form.what > Do::count ? 0 : place + kLatency;
  }
}

// A register is used again once its value is done with, but never by the line that last reads it.
void Builder::end_block() {
  const std::vector<int> order = needed_in_order();
  std::vector<int> last_use(entries_.size(), -1);
  for (int place = static_cast<int>(order.size()) - 1, loop_end = -1; place >= 0; --place) {
    const Node& node = entries_[order[place]].node;
    loop_end = node.form.what == Do::next_option ? place : node.form.what == Do::first_option ? -1 : loop_end;
    for (const int operand : node.operands) {
      if (operand >= 0)
        last_use[operand] = std::max({last_use[operand], place, entries_[operand].varies ? -1 : loop_end});
    }
  }

  const auto first_line = static_cast<int>(routine_.lines.size());
  if (inputs_ == 0) routine_.lines.push_back({{}, Form{Do::begin}.number()});
  std::vector<int> registers(entries_.size());
  std::vector<int> busy_until(inputs_ == 0 ? kPartsOfEntries : inputs_, INT32_MAX);
  for (int place = 0, loop = 0; place < std::ssize(order); ++place) {
    const Node& node = entries_[order[place]].node;
    const auto free = std::ranges::find_if(busy_until, [&](int until) { return until < place; }) - busy_until.begin();
    registers[order[place]] = node.form.what == Do::input ? node.immediate.pair[0] : static_cast<int>(free);
    if (node.form.what != Do::input)
      (free < std::ssize(busy_until) ? busy_until[free] : busy_until.emplace_back()) = last_use[order[place]];
    if (node.form.what == Do::input) routine_.inputs |= std::uint64_t{1} << node.immediate.pair[0];
    if (node.form.what == Do::input && inputs_ == 0) routine_.lines[first_line].pair[0] |= 1 << node.immediate.pair[0];
    if (node.form.what == Do::result) routine_.result = registers[node.operands[0]] * kRegisterWords;
    if (node.form.what > Do::count) continue;

    Line line{node.immediate, node.form.number(), registers[order[place]] * kRegisterWords};
    for (std::size_t side = 0; side < node.operands.size(); ++side)
      line.operands[side] = node.operands[side] < 0 ? 0 : registers[node.operands[side]] * kRegisterWords;
    if (node.form.what == Do::help) line.number = last_use[order[place]] >= 0;
    if (node.form.what == Do::first_option) loop = static_cast<int>(routine_.lines.size());
    if (node.form.what == Do::next_option) line.pair[0] = static_cast<int>(routine_.lines.size()) - loop;
    routine_.lines.push_back(line);
  }
  routine_.registers = std::max(routine_.registers, static_cast<int>(busy_until.size()));
  routine_.lines.push_back({{}, Form{Do::stop}.number()});
  routine_.blocks.push_back({first_line});
  entries_.clear();
  std::ranges::fill(newest_in_bucket_, -1);
  memory_.clear();
}

}  // namespace lifesim::lanes
