#include "engine/language/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "engine/language/decimal.h"

namespace lifesim {
namespace {

constexpr std::size_t kLargestFoldedTable = 4200;  // a full board, and small enough to stay in cache

struct Dimension {
  int reading = kNoReading;
  int size = 0;
};

// Either every value over its dimensions (none for a constant), or the steps that work one out.
struct Operand {
  std::vector<Dimension> dimensions;
  std::vector<double> values;
  std::vector<Step> steps;
  bool is_exact = true;    // in binary
  bool has_error = false;  // it may not be the double nearest to the true value

  bool is_folded() const { return steps.empty(); }
  bool is_constant() const { return is_folded() && dimensions.empty(); }

  // How far apart its values lie along a reading.
  int stride_of(int reading) const {
    if (dimensions.empty()) return 0;
    if (dimensions.back().reading == reading) return 1;
    return dimensions.front().reading == reading ? dimensions.back().size : 0;
  }
};

Operand operand_of(const Fact& fact) {
  if (fact.reading == kNoReading) return {{}, fact.values};
  if (fact.values.empty()) return {.steps = {{.op = Op::reading, .reading = fact.reading}}};
  Operand table{{{fact.reading, static_cast<int>(fact.values.size()) / fact.columns}}, fact.values};
  if (fact.column_reading != kNoReading) table.dimensions.push_back({fact.column_reading, fact.columns});
  return table;
}

class Compiler {
 public:
  Compiler(std::string_view text, const Scope& scope) : text_(text), scope_(scope) {}

  Program compile(bool is_amount) {
    Operand value = value_of(parse_expression(text_));
    if (is_amount && value.has_error) value = corrected(Op::round, {&value, 1});
    program_.steps = steps_of(value);
    for (const Step& step : program_.steps) {
      for (const int reading : {step.reading, step.column_reading})
        program_.readings |= reading >= 0 && reading < kMostFourReadings ? ReadingSet{1} << reading : 0;
    }
    return std::move(program_);
  }

 private:
  Operand value_of(const Expression& expression) {
    std::vector<Operand> stack;
    for (const Term& term : expression) {
      const int count = operands_of(term.op);
      Operand result = term.aggregate ? aggregate(term)
                       : count == 0   ? leaf(term)
                                      : operation(term.op, std::span(stack).last(count));
      if (count == 0 && !term.aggregate) result.is_exact = are_exact(result.values);
      stack.resize(stack.size() - count);
      stack.push_back(std::move(result));
    }
    return std::move(stack.back());
  }

  template <class... Operands>
  Operand of(Op op, Operands... given) {
    std::array<Operand, sizeof...(given)> operands{std::move(given)...};
    return operation(op, operands);
  }

  // It is written out for each possible member. An empty group comes to 0.
  Operand aggregate(const Term& term) {
    constexpr std::size_t kMostMembers = 4096;
    constexpr double kBeyondAll = 1e15;
    const auto& [op, value, group] = *term.aggregate;
    if (!scope_.members) {
      throw TextError(text_, term.at,
                      "a strategy cannot go through a group. Use a total such as houses.price, or name the number in "
                      "the effect with 'let'.");
    }
    const auto holder = members_.find(group.holder.text);
    if (!group.holder.empty() && holder == members_.end())
      throw TextError(text_, group.holder.at,
                      "no player is called so here. Write 'my', or name one in an outer group.");
    const Operand none{{}, {op == Op::add ? 0 : op == Op::max ? -kBeyondAll : kBeyondAll}};
    Operand total = none;
    for (const Member& member : scope_.members(group, group.holder.empty() ? 0 : holder->second.place)) {
      if (++members_seen_ > kMostMembers)
        throw TextError(text_, term.at,
                        "its groups are past the limit of 4,096 members. Keep the number in a counter.");
      members_[group.variable.text] = member;
      Operand part = of(Op::select, operand_of(member.is_in), value_of(value), none);
      if (!group.where.empty()) part = of(Op::select, value_of(group.where), std::move(part), none);
      if (!part.is_constant() || part.values != none.values) total = of(op, std::move(total), std::move(part));
    }
    members_.erase(group.variable.text);
    return op == Op::add ? total : of(Op::select, of(Op::equal, total, none), Operand{{}, {0}}, total);
  }

  Operand leaf(const Term& term) const {
    if (term.op == Op::constant) return {{}, {term.number}};
    const std::size_t dot = term.name.find('.');
    if (const auto member = members_.find(term.name.substr(0, dot)); member != members_.end()) {
      if (const auto fact = member->second.fact(term.name.substr(dot + 1)); fact && term.op == Op::name)
        return operand_of(*fact);
      throw TextError(
          text_, term.at,
          fmt::format("'{}' is not one of the numbers of this group. Name a column, or a player's fact.", term.name));
    }
    if (term.op == Op::random) return {.steps = {{Op::random}}};
    // Parameters come first, so that a fact added in a later release cannot change a stored strategy.
    if (const auto found = scope_.parameters.find(term.name); found != scope_.parameters.end())
      return {{}, {found->second}};
    const std::string name = term.op == Op::holds ? holds_fact(term) : term.name;
    const auto applies = [&](const Fact& fact) { return (fact.decisions & decisions(scope_.decision)) != 0; };
    for (const Fact& fact : scope_.facts) {
      if (!applies(fact) || fact.name != name) continue;
      if (fact.secrecy != Secrecy::hidden) return operand_of(fact);
      throw TextError(
          text_, term.at,
          fmt::format("'{}' rests on secret cards that this player cannot see. Leave it out: a strategy may "
                      "know only how many a rival holds.",
                      name));
    }
    if (term.op == Op::word)
      throw TextError(text_, term.at, fmt::format("no row has the word {}. Spell it as its column does.", name));
    std::vector<std::string> names{"yes", "no", "random"};
    for (const Fact& fact : scope_.facts) {
      if (applies(fact) && fact.secrecy != Secrecy::hidden) names.emplace_back(fact.name);
    }
    const bool known_elsewhere = std::ranges::count(scope_.facts, name, &Fact::name) > 0;
    for (const auto& parameter : scope_.parameters) names.push_back(parameter.first);
    throw TextError(
        text_, term.at,
        known_elsewhere
            ? fmt::format("'{}' is a fact of other decisions. `lifesim strategy show` lists this one's.", name)
            : fmt::format("there is no fact or parameter '{}'. {}", name, suggest_name(name, names)));
  }

  static bool can_fold(std::span<Operand> operands, std::vector<Dimension>& over) {
    std::size_t size = 1;
    for (const Operand& operand : operands) {
      if (!operand.is_folded()) return false;
      for (const Dimension& own : operand.dimensions) {
        if (std::any_of(over.begin(), over.end(), [&](const Dimension& seen) { return seen.reading == own.reading; }))
          continue;
        over.push_back(own);
        size *= own.size;
      }
    }
    return over.size() <= 2 && size <= kLargestFoldedTable;
  }

  static Operand fold(Op op, std::span<Operand> operands, const std::vector<Dimension>& over) {
    const Dimension rows = over.size() < 2 ? Dimension{kNoReading, 1} : over.front();
    const Dimension columns = over.empty() ? rows : over.back();
    const auto reader_of = [&](std::size_t index) {
      const Operand& operand = operands[std::min(index, operands.size() - 1)];
      return [values = operand.values.data(), down = operand.stride_of(rows.reading),
              along = operand.stride_of(columns.reading)](int row, int column) {
        return values[row * down + column * along];
      };
    };
    const std::array read{reader_of(0), reader_of(1), reader_of(2)};
    Operand result{over, std::vector<double>(static_cast<std::size_t>(rows.size) * columns.size)};
    with_function_of<double>(op, [&](auto function) {
      double* next = result.values.data();
      for (int row = 0; row < rows.size; ++row) {
        for (int column = 0; column < columns.size; ++column)
          *next++ = function(read[0](row, column), read[1](row, column), read[2](row, column));
      }
    });
    return result;
  }

  Operand operation(Op op, std::span<Operand> operands) {
    const std::span<Operand> numbers = op == Op::select ? operands.subspan(1) : operands;
    const bool all_exact = std::ranges::all_of(numbers, &Operand::is_exact);
    const bool has_error =
        std::ranges::any_of(numbers, &Operand::has_error) || (is_arithmetic(op) && !all_exact) || op == Op::power;
    const bool rounds = op == Op::floor || op == Op::round;
    const bool is_whole = rounds || op == Op::logical_not || (op >= Op::less && op <= Op::logical_or);
    const bool keeps_exact = stays_exact(op, operands.back().is_constant() ? operands.back().values[0] : 0);
    const bool corrects = rounds || op == Op::remainder || (is_comparison(op) && scope_.compares_decimals);
    Operand result = corrects && has_error ? corrected(op, operands) : combine(op, operands);
    result.is_exact = is_whole || (all_exact && keeps_exact);
    result.has_error = has_error && !is_whole;
    return result;
  }

  // Rounds to about a millionth first. It is spelt in ordinary steps, so that every engine can run it.
  Operand corrected(Op op, std::span<Operand> operands) {
    constexpr double kMillion = 1e6;
    constexpr double kBinaryMillion = 0x1p20;  // which scales any number without error
    program_.corrects_decimals = true;
    const auto plainly = [&](Op step, std::vector<Operand> given) { return combine(step, given); };
    const auto number = [](double value) { return Operand{{}, {value}}; };
    const auto in_parts = [&](const Operand& value, double parts) {
      return plainly(Op::round, {plainly(Op::multiply, {value, number(parts)})});
    };
    if (op == Op::remainder) {
      return plainly(Op::divide, {plainly(op, {in_parts(operands[0], kMillion), in_parts(operands[1], kMillion)}),
                                  number(kMillion)});
    }
    if (!is_comparison(op))
      return plainly(op, {plainly(Op::divide, {in_parts(operands[0], kBinaryMillion), number(kBinaryMillion)})});
    return plainly(op, {in_parts(plainly(Op::subtract, {operands[0], operands[1]}), kBinaryMillion), number(0)});
  }

  Operand combine(Op op, std::span<Operand> operands) {
    if (std::vector<Dimension> over; can_fold(operands, over)) return fold(op, operands, over);
    if (op == Op::select && operands[0].is_constant()) return std::move(operands[operands[0].values[0] != 0 ? 1 : 2]);
    if ((op == Op::add || op == Op::multiply) && operands[0].is_constant()) std::swap(operands[0], operands[1]);

    Step last{op};
    if (operands.size() == 2 && operands[1].is_constant()) {
      last = {.op = op, .immediate = true, .number = operands[1].values[0]};
      operands = operands.first(1);
    }
    Operand result{.steps = steps_of(operands[0])};
    for (Operand& operand : operands.subspan(1)) {
      const std::vector<Step> steps = steps_of(operand);
      result.steps.insert(result.steps.end(), steps.begin(), steps.end());
    }
    result.steps.push_back(last);
    return result;
  }

  std::vector<Step> steps_of(Operand& operand) {
    if (!operand.is_folded()) return std::move(operand.steps);
    if (operand.is_constant()) return {{.op = Op::constant, .number = operand.values[0]}};
    Step step{.op = Op::table,
              .reading = operand.dimensions[0].reading,
              .table = store(operand.values),
              .size = static_cast<int>(operand.values.size())};
    if (operand.dimensions.size() == 2) {
      step.column_reading = operand.dimensions[1].reading;
      step.columns = operand.dimensions[1].size;
    }
    return {step};
  }

  // A large fact that is named many times is stored once.
  int store(const std::vector<double>& values) {
    for (const auto& [start, size] : stored_) {
      if (size == values.size() && std::memcmp(values.data(), &program_.tables[start], size * sizeof(double)) == 0)
        return start;
    }
    stored_.emplace_back(static_cast<int>(program_.tables.size()), values.size());
    program_.tables.insert(program_.tables.end(), values.begin(), values.end());
    return stored_.back().first;
  }

  std::string_view text_;
  const Scope& scope_;
  Program program_;
  std::map<std::string, Member> members_;  // by the variables of the aggregates in hand
  std::size_t members_seen_ = 0;
  std::vector<std::pair<int, std::size_t>> stored_;
};

}  // namespace

Program compile_expression(std::string_view text, const Scope& scope) { return Compiler(text, scope).compile(false); }

Program compile_amount(std::string_view text, const Scope& scope) { return Compiler(text, scope).compile(true); }

}  // namespace lifesim
