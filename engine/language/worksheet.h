// A program recast for four options at once. The view fills in the readings, and each line then works out one cell.
#pragma once

#include <optional>

#include "engine/core/four.h"
#include "engine/language/program.h"

namespace lifesim {

template <class View>
concept ReadsFourOptions = requires(View& view, FourReadings& readings) { view.read_four(ReadingSet{}, 0, readings); };

class Worksheet {
 public:
  // Nothing when the program looks up a table, or needs a reading past those that a ReadingSet can name.
  static std::optional<Worksheet> of(const Program& program);

  // The values of the options from `first`; past the `last`, that one is repeated. `lucky` is what `random` picked.
  template <ReadsFourOptions View>
  FourReals run(View& view, int first, int last, int lucky) const {
    FourReadings readings;
    std::array<FourReals, 1 + kMaxStack> workings;
    view.read_four(wanted_, first, readings);
    const FourInts options = FourInts{0, 1, 2, 3} + first;
    workings[kLuckyPlace] = FourReals::of(-(lucky == last ? options >= last : options == lucky));
    const std::array<const FourReals*, 3> areas{readings.data(), workings.data(), constants_.data()};
    const auto at = [&](Cell cell) { return areas[cell.area][cell.place]; };
    for (const Line& line : lines_) {
      with_function_of<TwoReals>(line.op, [&](auto function) {
        const FourReals a = at(line.operands[0]), b = at(line.operands[1]), c = at(line.operands[2]);
        workings[line.result] = {function(a.low, b.low, c.low), function(a.high, b.high, c.high)};
      });
    }
    return at(result_);
  }

 private:
  enum Area { kReadings, kWorkings, kConstants };
  static constexpr int kLuckyPlace = 0;

  struct Cell {
    Area area = kWorkings;
    int place = kLuckyPlace;
  };

  struct Line {
    Op op;
    std::size_t result = 0;
    std::array<Cell, 3> operands{};
  };

  Cell add_constant(double number);

  ReadingSet wanted_ = 0;
  std::vector<FourReals> constants_;
  std::vector<Line> lines_;
  Cell result_;
};

}  // namespace lifesim
