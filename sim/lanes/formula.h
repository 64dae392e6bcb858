// A strategy's expression recast for the lanes: lines that each work out one value for many options of many games.
//
// It gives exactly the scores of its Program. Knowing the range of each reading lets it drop what cannot matter, and
// keep whole numbers in 32 bits, where a vector holds twice as many.
#pragma once

#include <span>

#include "engine/language/program.h"
#include "sim/lanes/tables.h"

namespace lifesim::lanes {

struct Range {
  double low = INT32_MIN;
  double high = INT32_MAX;
};

struct Formula {
  static constexpr int kReadings = 64;
  static constexpr int kLuckyReading = kReadings - 1;  // 1 for the option that `random` picked

  // A sheet is an array of vectors. Each reading has kMostSlots of them, and the workings follow, two for each slot.
  static constexpr int kMostSlots = 16;
  static constexpr int kFirstWorking = kReadings * kMostSlots;
  static constexpr int kWorkings = 1024;
  static constexpr int kWordsPerConstant = 2 * kWidestVector;

  enum class Form : std::uint8_t {
    whole,              // `op` on whole numbers
    real,               // `op` on doubles
    to_real,            // a
    add_whole_product,  // a + b * c
    add_product,        // a + b * c, where b is whole and c is a constant
    add_quotient,       // a + b / c, likewise, where c is not 0
  };

  struct Cell {
    int first = 0;   // a vector of the sheet, or a word of `constants`
    int stride = 0;  // in vectors, from slot to slot; 0 for a constant
  };

  struct Line {
    Form form = Form::whole;
    Op op = Op::constant;
    Cell result;
    std::array<Cell, 3> operands;
  };

  Formula() = default;
  // `ranges` is by reading. The program must look up no table.
  Formula(const Program& program, std::span<const Range> ranges);

  bool wants(int reading) const { return (wanted >> reading & 1U) != 0; }

  std::uint64_t wanted = 0;
  int slots = kMostSlots;  // fewer when the workings are many
  std::vector<Line> lines;
  Cell result;
  bool is_whole = false;
  std::vector<std::int32_t> constants;
};

}  // namespace lifesim::lanes
