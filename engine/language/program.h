// An expression compiled for one edition: a flat list of steps that runs without allocation.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "engine/core/facts.h"
#include "engine/language/expression.h"

namespace lifesim {

// Each level of nesting can leave one operand waiting for each level of precedence, and two for a conditional.
inline constexpr int kMaxStack = 8 * (kMaxExpressionNesting + 1);

struct Step {
  Op op = Op::constant;
  bool immediate = false;  // the right operand is `number`
  int reading = kNoReading;
  int column_reading = kNoReading;
  int columns = 1;
  int table = 0;  // an offset into Program::tables
  int size = 0;   // of that table
  double number = 0;

  bool operator==(const Step&) const = default;
};

struct Program {
  std::vector<Step> steps;
  std::vector<double> tables;
  bool corrects_decimals = false;

  bool operator==(const Program&) const = default;
  bool is_only(Op op) const { return steps.size() == 1 && steps.front().op == op; }

  template <class View>
  double look_up(const Step& step, View& view, int option) const {
    auto index = static_cast<std::int64_t>(view.read(step.reading, option));
    if (step.column_reading != kNoReading)
      index = index * step.columns + static_cast<std::int64_t>(view.read(step.column_reading, option));
    return tables[step.table + index];
  }

  // `lucky` is the option that `random` picked.
  template <class View>
  double run(View& view, int option, int lucky) const {
    std::array<double, kMaxStack> stack;
    int depth = 0;
    double top = 0;
    for (const Step& step : steps) {
      if (step.immediate) {
        top = apply(step.op, top, step.number);
      } else if (operands_of(step.op) == 0) {
        stack[depth++] = top;
        top = fetch(step, view, option, lucky);
      } else if (operands_of(step.op) == 2) {
        top = apply(step.op, stack[--depth], top);
      } else if (step.op == Op::select) {
        depth -= 2;
        top = apply(Op::select, stack[depth], stack[depth + 1], top);
      } else {
        top = apply(step.op, top);
      }
    }
    return top;
  }

 private:
  template <class View>
  double fetch(const Step& step, View& view, int option, int lucky) const {
    if (step.op == Op::reading) return static_cast<double>(view.read(step.reading, option));
    if (step.op == Op::table) return look_up(step, view, option);
    return step.op == Op::random ? option == lucky : step.number;
  }
};

// The names that an expression may use.
struct Scope {
  const std::vector<Fact>& facts;
  int decision = 0;
  const std::map<std::string, double>& parameters;
  bool compares_decimals = false;  // comparisons overlook rounding error, as floor, round and mod always do
};

// Whatever depends only on the edition, or on one or two small readings such as a card and a space, is worked out here
// for every case, with the same arithmetic, and becomes a single look-up.
Program compile_expression(std::string_view text, const Scope& scope);
// The same, for a value that its user will round to a whole number.
Program compile_amount(std::string_view text, const Scope& scope);

}  // namespace lifesim
