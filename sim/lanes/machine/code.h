// What the vector machine runs: typed register code, in which each line works out one value for a whole list of games.
// Strategies' rules, facts and effects all compile to it.
#pragma once

#include <deque>

#include "engine/language/operators.h"
#include "sim/lanes/tables.h"

namespace lifesim::lanes {

// A register holds a whole number or a double for each game of the list. Register 0 holds the list's entries, whose low
// bits are the game's lane in its batch. The next three hold that lane and the entries' halves.
enum Input { kEntries, kLane, kLowHalf, kHighHalf, kPartsOfEntries };
inline constexpr int kRegisterWords = 2 * kGamesPerBatch + kWidestVector;
inline constexpr int kLaneNumberBits = 11;
static_assert(kGamesPerBatch == 1 << kLaneNumberBits);
constexpr int lane_of(std::int32_t entry) { return entry & (kGamesPerBatch - 1); }

// The memory that lines load from and store to. Each call of a routine has a frame of its own.
enum class Area : std::uint8_t { batch, own, cards, options, frame, count };

// The operands are a, b, c, d and e.
enum class Do : std::uint8_t {
  apply,        // `op`
  add_product,  // c plus or minus a * b, as `op` says
  constant,
  in_decimal,  // the operator in the `pair`, as apply_in_decimal
  checked,     // a as a whole number. Outside the `pair` it spoils the game, and gives the nearer end
  clamp,       // a plus the number, kept within the `pair`
  bits,        // a, shifted down and masked by the `pair`
  count_bits,
  below,        // the top half of a * b
  wrap_halves,  // each 16 bits of a, less those of b where that leaves it positive
  whim,  // the word of luck in game a for the question with the tag b, of the player whose spins and seat are in c
  draw,  // likewise, the b-th word for their effects
  look_up,
  load,  // a `field` of the word at the offset in the `pair`, plus a
  store,
  change_bits,   // sets a `field` of the word to b, or by `op` adds b, and gives what it was. Too much spoils the game
  load_listed,   // by place in the list, in the row of the option in hand
  load_by_seat,  // likewise, in the a-th of some rows. The `pair` has the offset and their count
  store_listed,
  load_uniform,  // one word for the whole list
  first_option,  // the lines from here to `next_option` run once for each of a's options
  option,
  best,  // keeps the option b with the highest score a, which is kept in c
  next_option,
  send,   // the entries a to a block
  split,  // to the first of a `pair` of blocks where b is true, and else to the second. Either may be none
  call,   // runs routine b, which may differ or be none, for the entries a
  help,   // an Errand. With a constant b, it is only for the games where e is true
  begin,  // fills the registers of the entries that the `pair` has bits for
  stop,
  count,
  // These only stand for registers.
  input,
  workspace,
  result,
};

enum class Type : std::uint8_t { whole, real, constant };

// Each form has a loop of its own, so that a line is looked at once for all its games.
struct Form {
  static constexpr int kVariants = 12;
  static constexpr int kOps = static_cast<int>(Op::select) + 1;
  static constexpr int kCount = (2 * kOps + static_cast<int>(Do::count)) * kVariants;

  Do what = Do::apply;
  Op op = Op::constant;
  bool is_real = false;  // it works in doubles
  Type a = Type::whole;
  Type b = Type::whole;

  bool operator==(const Form&) const = default;

  constexpr int number() const {
    const int kind = what <= Do::add_product ? static_cast<int>(what) * kOps + static_cast<int>(op)
                                             : 2 * kOps + static_cast<int>(what);
    return ((kind * 2 + is_real) * 2 + static_cast<int>(a)) * 3 + static_cast<int>(b);
  }
  static constexpr Form numbered(int number) {
    const int kind = number / kVariants;
    const bool has_op = kind < 2 * kOps;
    return {static_cast<Do>(has_op ? kind / kOps : kind - 2 * kOps), static_cast<Op>(has_op ? kind % kOps : 0),
            number / 6 % 2 != 0, static_cast<Type>(number / 3 % 2), static_cast<Type>(number % 3)};
  }
};

// The part of a line that is known when compiling.
struct Immediate {
  double number = 0;
  std::array<std::int32_t, 2> pair{};
  const void* table = nullptr;  // a LookUp, or as many doubles as the `pair` says
  Area area = Area::batch;
  std::uint8_t shift = 0;  // these two are the field
  std::uint8_t bits = kLaneBits;
  Op op = Op::constant;

  bool operator==(const Immediate&) const = default;
};

struct Line : Immediate {
  std::int32_t form = 0;
  std::int32_t result = 0;  // these are the first words of registers
  std::array<std::int32_t, 5> operands{};
};

// Games wait at each block for those that come by other ways. Blocks run in their order, but for loops.
struct Block {
  int first_line = 0;
  int loops_to = -1;
};

inline constexpr int kNoRoutine = -1;

struct Routine {
  std::vector<Line> lines;
  std::vector<Block> blocks;
  int registers = 1;
  int frame_columns = 0;
  int then = kNoRoutine;     // that follows it along the rows
  int work = 1;              // the most that a call, or a round of one of its loops, counts for in the scalar engine
  std::uint64_t inputs = 0;  // the registers that it reads, a bit each
  std::int32_t result = 0;   // the register, if it has one
  bool result_is_real = false;
};

struct Code {
  std::vector<Routine> routines;
  std::deque<LookUp> tables;
  int most_registers = 0;
};

}  // namespace lifesim::lanes
