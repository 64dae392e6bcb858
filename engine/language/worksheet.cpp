#include "engine/language/worksheet.h"

#include <algorithm>

namespace lifesim {

Worksheet::Cell Worksheet::add_constant(double number) {
  constants_.push_back(FourReals::all(number));
  return {kConstants, static_cast<int>(constants_.size()) - 1};
}

std::optional<Worksheet> Worksheet::of(const Program& program) {
  Worksheet sheet;
  std::vector<Cell> stack;
  for (const Step& step : program.steps) {
    if (step.op == Op::table || step.reading >= kMostFourReadings) return std::nullopt;
    if (step.op == Op::constant || step.immediate) stack.push_back(sheet.add_constant(step.number));
    if (step.op == Op::random) stack.push_back({kWorkings, kLuckyPlace});
    if (step.op == Op::reading) {
      sheet.wanted_ |= ReadingSet{1} << step.reading;
      stack.push_back({kReadings, step.reading});
    }
    if (const int operands = operands_of(step.op); operands > 0) {
      Line& line = sheet.lines_.emplace_back(Line{step.op, 1 + stack.size() - operands});
      std::copy(stack.end() - operands, stack.end(), line.operands.begin());
      stack.resize(line.result);
      stack.back() = {kWorkings, static_cast<int>(line.result)};
    }
  }
  sheet.result_ = stack.back();
  return sheet;
}

}  // namespace lifesim
