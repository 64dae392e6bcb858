#include "sim/lanes/machine/machine.h"

#include <cstring>
#include <numeric>
#include <utility>

#include "engine/language/decimal.h"
#include "sim/lanes/kept.h"

namespace lifesim::lanes {
namespace {

// Effects within this, and Machine::kDeepest, are within the scalar engine's limits too.
constexpr int kFrameColumns = 256;
// A call on the machine counts this much work for the whole batch, and only any more game by game.
constexpr int kWorkCountedTogether = 256;

constexpr auto kAllLanes = [] {
  std::array<std::int32_t, kGamesPerBatch> lanes{};
  std::iota(lanes.begin(), lanes.end(), 0);
  return lanes;
}();

}  // namespace

// It is kept from batch to batch.
struct Memory {
  static Memory& fitted_to(const Code& code) {
    thread_local Memory memory;
    thread_local std::array<Kept<std::int32_t>, 4> words;
    thread_local Kept<double> doubles;
    std::size_t blocks = 0;
    for (const Routine& routine : code.routines) blocks = std::max(blocks, routine.blocks.size());
    memory.registers = words[0].fit(std::size_t{8} * (code.most_registers + 64) * kRegisterWords);
    memory.lists = words[1].fit(std::size_t{4} * (blocks + 64) * kColumnLength);
    memory.waiting.assign((Machine::kDeepest + 1) * blocks, 0);
    memory.options = words[2].fit(std::size_t{Machine::kOptionRows} * kColumnLength);
    memory.frames = words[3].fit(std::size_t{kFrameColumns} * kColumnLength);
    memory.real_frames = doubles.fit(std::size_t{kFrameColumns} * kColumnLength);
    return memory;
  }

  std::span<std::int32_t> registers;
  std::span<std::int32_t> lists;
  std::vector<std::int32_t> waiting;  // a routine leaves its counts at zero
  std::span<std::int32_t> options;
  std::span<std::int32_t> frames;
  std::span<double> real_frames;
};

Machine::Machine(const Code& code, const Steps& steps, GameId first, const Lent& lent)
    : code_(code),
      steps_(steps),
      first_(first),
      lent_(lent),
      memory_(Memory::fitted_to(code)),
      free_{memory_.registers.data(), memory_.lists.data(), memory_.waiting.data(), memory_.options.data()} {}

void Machine::run_lines(const Routine& routine, int lanes) const {
  Run run{.registers = free_.registers, .lanes = lanes, .count = lanes};
  steps_.run_lines(routine.lines.data(), run);
}

void Machine::run(int routine, std::span<const std::int32_t> entries) {
  if (free_.depth == 0) work_of_run_ = 0;
  if (routine != kNoRoutine && !entries.empty()) enter(routine, entries);
}

void Machine::run_each(std::span<std::int32_t> entries, std::int32_t* routines) {
  work_of_run_ = 0;
  call(routines, entries.data(), static_cast<int>(entries.size()));
}

void Machine::run_along_rows(int routine, int games) {
  for (work_of_run_ = 0; routine != kNoRoutine; routine = code_.routines[routine].then) {
    work_of_all_ += code_.routines[routine].work;
    work_of_run_ += code_.routines[routine].work;
    enter(routine, std::span(kAllLanes).first(games));
  }
}

inline void Machine::run_block(const Routine& routine, const Block& block, std::span<const std::int32_t> entries,
                               Run& run) const {
  run.entries = entries.data();
  run.count = static_cast<int>(entries.size());
  run.lanes = (run.count + steps_.lanes - 1) & -steps_.lanes;
  steps_.run_lines(&routine.lines[block.first_line], run);
}

// Gives how many of the entries are left, without those that have run out of time.
int Machine::count_work(std::int32_t* entries, int count, int work) {
  work_of_run_ += work;
  if (work_of_run_ <= kWorkCountedTogether) {
    work_of_all_ += work;
    return count;
  }
  const auto is_spent = [&](std::int32_t entry) {
    lent_.work[lane_of(entry)] += work;
    if (lent_.work[lane_of(entry)] + work_of_all_ <= lent_.most_work) return false;
    spoil(entry);
    return true;
  };
  return static_cast<int>(std::remove_if(entries, entries + count, is_spent) - entries);
}

void Machine::enter(int number, std::span<const std::int32_t> entries) {
  const Routine& routine = code_.routines[number];
  const auto blocks = static_cast<int>(routine.blocks.size());
  const int queue_room = static_cast<int>(entries.size()) + kWidestVector;
  const Room before = free_;
  free_.registers += std::ptrdiff_t{routine.registers} * kRegisterWords;
  free_.frame_columns += routine.frame_columns;
  // A game's own decision has one block and no frame, and must find room within any effect.
  const bool is_simple = blocks == 1 && routine.frame_columns == 0;
  const bool has_room =
      std::to_address(memory_.registers.end()) - free_.registers >=
          (is_simple ? 0 : 2 * code_.most_registers) * std::ptrdiff_t{kRegisterWords} &&
      std::to_address(memory_.lists.end()) - free_.lists >= (is_simple ? 0 : (blocks + 16) * kColumnLength);
  if (++free_.depth > kDeepest + is_simple || free_.frame_columns > kFrameColumns || !has_room) {
    for (const std::int32_t entry : entries) spoil(entry);
    free_ = before;
    return;
  }
  const std::size_t frame = std::size_t{kColumnLength} * before.frame_columns;
  Run run{.registers = before.registers,
          .entries = entries.data(),  // with any member left out, g++ clears them all slowly
          .lanes = 0,
          .count = 0,
          .option = 0,
          .options = 0,
          .areas = {lent_.batch, lent_.own, lent_.cards, memory_.options,
                    memory_.frames.subspan(frame, std::size_t{kColumnLength} * routine.frame_columns)},
          .real_frame = memory_.real_frames.data() + frame,
          .waiting = before.waiting,
          .queues = before.lists,
          .queue_room = queue_room,
          .machine = this};
  if (blocks > 1) free_.lists += std::ptrdiff_t{blocks} * queue_room;
  free_.waiting += blocks;
  run_block(routine, routine.blocks.front(), entries, run);
  for (int index = 1; index < blocks; ++index) {
    if (run.waiting[index] == 0) continue;
    const Block& block = routine.blocks[index];
    std::int32_t* const queue = run.queues + std::ptrdiff_t{index} * queue_room;
    int count = std::exchange(run.waiting[index], 0);
    if (block.loops_to >= 0) count = count_work(queue, count, routine.work);
    if (count > 0) run_block(routine, block, {queue, queue + count}, run);
    if (block.loops_to >= 0 && run.waiting[block.loops_to] > 0) index = block.loops_to - 1;
  }
  free_ = before;
}

void Machine::call(int routine, std::int32_t* entries, int count) {
  count = count_work(entries, count, routine == kNoRoutine ? 1 : code_.routines[routine].work);
  if (routine != kNoRoutine && count > 0) enter(routine, {entries, entries + count});
}

void Machine::call(std::int32_t* routines, std::int32_t* entries, int count) {
  while (count > 0) {
    std::array<std::int32_t, kGamesPerBatch + kWidestVector> alike;
    const int routine = *routines;
    const int taken = steps_.take_alike(entries, routines, count, alike.data());
    call(routine, alike.data(), taken);
    count -= taken;
  }
}

void Machine::call_one(const Line* line, Run& run) {
  std::int32_t* const entries = run.registers + line->result;
  std::memcpy(entries, run.registers + line->operands[0], run.count * sizeof(std::int32_t));
  run.machine->call(static_cast<int>(line->number), entries, run.count);
}

// The line's own register has room for the entries and their routines.
void Machine::call_each(const Line* line, Run& run) {
  std::int32_t* const entries = run.registers + line->result;
  std::int32_t* const routines = entries + kGamesPerBatch;
  std::memcpy(entries, run.registers + line->operands[0], run.lanes * sizeof(std::int32_t));
  std::memcpy(routines, run.registers + line->operands[1], run.lanes * sizeof(std::int32_t));
  run.machine->call(routines, entries, run.count);
}

void Machine::in_decimal(const Line* line, Run& run) {
  for (int word = 0; word < 2 * run.lanes; word += 2) {
    std::array<double, 2> given{};
    for (const int side : {0, 1})
      std::memcpy(&given[side], run.registers + line->operands[side] + word, sizeof(double));
    const double result = apply_in_decimal(static_cast<Op>(line->pair[0]), given[0], given[1]);
    std::memcpy(run.registers + line->result + word, &result, sizeof(double));
  }
}

void Machine::help_at(const Line* line, const Run& run, std::span<const std::int32_t> places) {
  Errand errand{line->pair[0], line->pair[1], places};
  for (std::size_t side = 0; side < errand.operands.size(); ++side)
    errand.operands[side] = run.registers + line->operands[side];
  errand.results = run.registers + line->result;
  errand.frame = run.areas[static_cast<int>(Area::frame)].data();
  run.machine->lent_.helper->help(errand);
}

void Machine::help(const Line* line, Run& run) {
  help_at(line, run, std::span(kAllLanes).first(run.count));
  std::int32_t* const results = run.registers + line->result;
  if (line->number != 0)
    std::fill_n(results + run.count, kWidestVector, +results[run.lanes - run.machine->steps_.lanes]);
}

}  // namespace lifesim::lanes
