// An expression compiled for one edition: a flat list of steps that runs without allocation.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "engine/core/facts.h"
#include "engine/core/four.h"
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

template <class View>
concept ReadsFourOptions = requires(View& view, FourReadings& readings) { view.read_four(ReadingSet{}, 0, readings); };

[[gnu::always_inline]] inline FourReals apply(Op op, FourReals a, FourReals b = 0, FourReals c = 0) {
  return with_function_of<TwoReals>(
      op, [&](auto function) { return FourReals(function(a.low, b.low, c.low), function(a.high, b.high, c.high)); });
}

struct Program {
  std::vector<Step> steps;
  std::vector<double> tables;
  bool corrects_decimals = false;
  ReadingSet readings = 0;

  bool operator==(const Program&) const = default;
  bool is_only(Op op) const { return steps.size() == 1 && steps.front().op == op; }

  template <class Read>
  double look_up(const Step& step, Read read) const {
    auto index = static_cast<std::int64_t>(read(step.reading));
    if (step.column_reading != kNoReading)
      index = index * step.columns + static_cast<std::int64_t>(read(step.column_reading));
    return tables[step.table + index];
  }

  // `lucky` is the option that `random` picked.
  template <class View>
  double run(View& view, int option, int lucky) const {
    const auto read = [&](int reading) { return static_cast<double>(view.read(reading, option)); };
    return evaluate(read, [&](const Step& step) { return look_up(step, read); }, option == lucky ? 1.0 : 0.0);
  }

  // The values of the options from `first`. Past the `last`, that one is repeated.
  template <ReadsFourOptions View>
  FourReals run_four(View& view, int first, int last, int lucky) const {
    FourReadings read;
    view.read_four(readings, first, read);
    const auto look_up_each = [&](const Step& step) {
      return FourReals::each(
          [&](int place) { return look_up(step, [&](int reading) { return read[reading][place]; }); });
    };
    const FourInts options = FourInts{0, 1, 2, 3} + first;
    return evaluate([&](int reading) { return read[reading]; }, look_up_each,
                    FourReals::of(-(lucky == last ? options >= last : options == lucky)));
  }

 private:
  template <class Read, class LookUp, class Number>
  Number evaluate(Read read, LookUp look_up, Number is_lucky) const {
    std::array<Number, kMaxStack> stack;
    int depth = 0;
    Number top = 0;
    for (const Step& step : steps) {
      if (step.immediate) {
        top = apply(step.op, top, step.number);
      } else if (operands_of(step.op) == 0) {
        stack[depth++] = top;
        top = step.op == Op::reading  ? read(step.reading)
              : step.op == Op::table  ? look_up(step)
              : step.op == Op::random ? is_lucky
                                      : step.number;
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
};

// One who may be in a group.
struct Member {
  Fact is_in;
  std::function<std::optional<Fact>(const std::string& name)> fact;
  int place = 0;  // of a player, after the one whom the expression is about
};

// The names that an expression may use.
struct Scope {
  const std::vector<Fact>& facts;
  int decision = 0;
  const std::map<std::string, double>& parameters;
  bool compares_decimals = false;  // comparisons overlook rounding error, as floor, round and mod always do
  // Where aggregates are allowed: all who may be in the group, given its holder's place. Throws TextError.
  std::function<std::vector<Member>(const Group&, int place)> members;
};

// Whatever depends only on the edition, or on one or two small readings such as a card and a space, is worked out here
// for every case, with the same arithmetic, and becomes a single look-up.
Program compile_expression(std::string_view text, const Scope& scope);
// The same, for a value that its user will round to a whole number.
Program compile_amount(std::string_view text, const Scope& scope);

}  // namespace lifesim
