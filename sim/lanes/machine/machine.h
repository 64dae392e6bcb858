// Runs routines over lists of games. What is done to a vector is in steps.h, once for each instruction set.
//
// A game that passes a guard is spoiled. It stays safe to play until it is dropped, and the scalar engine then plays it
// afresh.
#pragma once

#include "engine/core/luck.h"
#include "sim/lanes/field.h"
#include "sim/lanes/machine/code.h"

namespace lifesim::lanes {

// Work that is done one game at a time.
struct Errand {
  int what = 0;
  int number = 0;
  std::span<const std::int32_t> places;  // in the list, of the games that it is for
  std::array<const std::int32_t*, 4> operands{};
  std::int32_t* results = nullptr;
  std::int32_t* frame = nullptr;
};

class Helper {
 public:
  virtual void help(const Errand& errand) = 0;

 protected:
  ~Helper() = default;
};

class Machine;

// One call of a routine, at one of its blocks.
struct Run {
  std::int32_t* registers = nullptr;
  const std::int32_t* entries = nullptr;
  int lanes = 0;  // the count, in whole vectors. Spare lanes repeat the first game of their vector, as in Batch::visit
  int count = 0;
  int option = 0;
  int options = 0;
  std::array<std::span<std::int32_t>, static_cast<int>(Area::count)> areas;
  double* real_frame = nullptr;
  std::int32_t* waiting = nullptr;  // how many at each block
  std::int32_t* queues = nullptr;
  int queue_room = 0;
  Machine* machine = nullptr;
};

struct Steps {
  int lanes = 0;
  // Moves out the entries whose key is the first one's, and gives how many they are. The rest close up.
  int (*take_alike)(std::int32_t* entries, std::int32_t* keys, int count, std::int32_t* alike) = nullptr;
  void (*run_lines)(const Line* first, Run& run) = nullptr;  // up to a `stop`
};

class Machine {
 public:
  static constexpr int kOptionRows = 520;
  static constexpr int kDeepest = 32;  // calls

  // What a game's lanes lend. `spoiled` and `work` are columns of the batch.
  struct Lent {
    std::span<std::int32_t> batch;
    std::span<std::int32_t> own;
    std::span<std::int32_t> cards;
    std::int32_t* spoiled = nullptr;
    std::int32_t* work = nullptr;
    int most_work = 0;
    Helper* helper = nullptr;
  };

  // A thread may have only one at a time.
  Machine(const Code& code, const Steps& steps, GameId first, const Lent& lent);

  // A whole vector must be there to load from any of the entries.
  void run(int routine, std::span<const std::int32_t> entries);
  // As a line would call them: each entry's own routine, or the one given. Both lists are used up.
  void run_each(std::span<std::int32_t> entries, std::int32_t* routines);
  // For a routine written with Builder::go_along_rows, and those that follow it.
  void run_along_rows(int routine, int games);
  // For a routine of one block whose inputs the caller has filled.
  std::int32_t* registers() const { return free_.registers; }
  void run_lines(const Routine& routine, int lanes) const;

  std::int32_t* options() const { return free_.options; }
  GameId first() const { return first_; }
  void spoil(std::int32_t entry) const { lent_.spoiled[lane_of(entry)] = 1; }
  // No game has been round more loops, or through more calls, than this plus its own `work`.
  int work_of_all() const { return work_of_all_; }
  void add_work_of_all(int work) { work_of_all_ += work; }

  static void call_each(const Line* line, Run& run);
  static void call_one(const Line* line, Run& run);
  static void in_decimal(const Line* line, Run& run);
  static void help(const Line* line, Run& run);
  static void help_at(const Line* line, const Run& run, std::span<const std::int32_t> places);

 private:
  // Room is taken and given back in the order of a stack.
  struct Room {
    std::int32_t* registers;
    std::int32_t* lists;
    std::int32_t* waiting;
    std::int32_t* options;
    int frame_columns = 0;
    int depth = 0;
  };

  void enter(int number, std::span<const std::int32_t> entries);
  void run_block(const Routine& routine, const Block& block, std::span<const std::int32_t> entries, Run& run) const;
  void call(int routine, std::int32_t* entries, int count);
  void call(std::int32_t* routines, std::int32_t* entries, int count);
  int count_work(std::int32_t* entries, int count, int work);

  const Code& code_;
  const Steps& steps_;
  GameId first_;
  Lent lent_;
  struct Memory& memory_;
  Room free_;
  int work_of_all_ = 0;
  int work_of_run_ = 0;
};

}  // namespace lifesim::lanes
