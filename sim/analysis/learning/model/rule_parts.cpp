#include "sim/analysis/learning/model/rule_parts.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/language/expression.h"

namespace lifesim::learning {
namespace {

// From the loosest to the tightest.
enum class Binding { choice, either, both, negation, comparison, sum, product, sign, whole };

struct Spelling {
  std::string_view form;
  Binding binding = Binding::whole;
};

Spelling spelling_of(Op op) {
  switch (op) {
    case Op::roll: return {"(({})/2 + 0.5)"};
    case Op::floor: return {"floor({})"};
    case Op::round: return {"round({})"};
    case Op::abs: return {"abs({})"};
    case Op::remainder: return {"mod({}, {})"};
    case Op::power: return {"(({}) ^ ({}))"};
    case Op::min: return {"min({}, {})"};
    case Op::max: return {"max({}, {})"};
    case Op::negate: return {"-{}", Binding::sign};
    case Op::multiply: return {"{}*{}", Binding::product};
    case Op::divide: return {"{}/{}", Binding::product};
    case Op::add: return {"{} + {}", Binding::sum};
    case Op::subtract: return {"{} - {}", Binding::sum};
    case Op::less: return {"{} < {}", Binding::comparison};
    case Op::less_equal: return {"{} <= {}", Binding::comparison};
    case Op::greater: return {"{} > {}", Binding::comparison};
    case Op::greater_equal: return {"{} >= {}", Binding::comparison};
    case Op::equal: return {"{} == {}", Binding::comparison};
    case Op::not_equal: return {"{} != {}", Binding::comparison};
    case Op::logical_not: return {"not {}", Binding::negation};
    case Op::logical_and: return {"{} and {}", Binding::both};
    case Op::logical_or: return {"{} or {}", Binding::either};
    default: return {"{} ? {} : {}", Binding::choice};
  }
}

struct Branch {
  Op op = Op::constant;
  std::string text;
  Binding binding = Binding::whole;
  std::vector<Branch> operands;
  bool is_constant = true;

  std::string bracketed() const { return binding == Binding::whole ? text : "(" + text + ")"; }
};

Branch leaf_of(const Term& term, const std::map<std::string, double>& parameters) {
  if (term.op == Op::random) return {.op = term.op, .text = "random", .is_constant = false};
  if (term.op == Op::spin) return {.op = Op::name, .text = "(spinner/2 + 0.5)", .is_constant = false};
  if (term.op == Op::holds) return {.op = Op::name, .text = holds_fact(term), .is_constant = false};
  if (term.op == Op::word) return {Op::constant, term.name};
  if (term.aggregate) return {.op = Op::name, .text = "count()", .is_constant = false};  // which no rule can use
  const auto parameter = parameters.find(term.name);
  if (term.op == Op::name && parameter == parameters.end())
    return {.op = term.op, .text = term.name, .is_constant = false};
  const double number = term.op == Op::name ? parameter->second : term.number;
  return {Op::constant, fmt::format("{}", number), number < 0 ? Binding::sign : Binding::whole};
}

Branch joined(Op op, std::vector<Branch> operands) {
  const Spelling spelling = spelling_of(op);
  const bool chains = operands.size() == 2 && spelling.binding != Binding::comparison;
  std::array<std::string, 3> texts;
  for (std::size_t place = 0; place < operands.size(); ++place) {
    const Branch& operand = operands[place];
    const bool stands_bare = spelling.binding == Binding::whole || operand.binding > spelling.binding ||
                             (operand.binding == spelling.binding && place == 0 && chains);
    texts[place] = stands_bare ? operand.text : operand.bracketed();
  }
  const bool is_constant = std::ranges::all_of(operands, &Branch::is_constant);
  return {op, fmt::format(fmt::runtime(spelling.form), texts[0], texts[1], texts[2]), spelling.binding,
          std::move(operands), is_constant};
}

Branch tree_of(const Expression& expression, const std::map<std::string, double>& parameters) {
  std::vector<Branch> stack;
  for (const Term& term : expression) {
    const auto first = stack.end() - operands_of(term.op);
    std::vector<Branch> operands(std::make_move_iterator(first), std::make_move_iterator(stack.end()));
    stack.erase(first, stack.end());
    stack.push_back(operands.empty() ? leaf_of(term, parameters) : joined(term.op, std::move(operands)));
  }
  return std::move(stack.back());
}

// Above 0 where a condition holds.
Branch margin_of(const Branch& condition) {
  if (condition.op == Op::greater || condition.op == Op::greater_equal)
    return condition.operands[1].text == "0" ? condition.operands[0] : joined(Op::subtract, condition.operands);
  if (condition.op == Op::less || condition.op == Op::less_equal)
    return joined(Op::subtract, {condition.operands[1], condition.operands[0]});
  return joined(Op::subtract, {joined(Op::not_equal, {condition, {.text = "0"}}), {.text = "0.5"}});
}

void collect_parts(const Branch& branch, std::vector<std::string>& parts) {
  if (branch.is_constant || branch.operands.empty()) return;
  const bool is_scaled =
      branch.binding == Binding::product &&
      (branch.operands[1].is_constant || (branch.op == Op::multiply && branch.operands[0].is_constant));
  const bool splits =
      is_scaled || branch.op == Op::negate || (branch.binding >= Binding::either && branch.binding <= Binding::sum);
  if (!splits || branch.binding == Binding::comparison) parts.push_back(branch.bracketed());
  if (!splits) return;
  for (const Branch& operand : branch.operands) collect_parts(operand, parts);
}

// Empty when the statements move no money.
std::string money_of(const Statements& statements) {
  std::string sum;
  for (const Statement& statement : statements) {
    if (statement.verb == Verb::collect || statement.verb == Verb::pay) {
      sum += fmt::format(" {} {}{}", statement.verb == Verb::pay ? '-' : '+', tree_of(statement.value, {}).bracketed(),
                         statement.each_rival ? "*(players - 1)" : "");
    } else if (statement.verb == Verb::if_else) {
      const std::string then = money_of(statement.body);
      const std::string otherwise = money_of(statement.otherwise);
      if (!then.empty() || !otherwise.empty())
        sum += fmt::format(" + ({} ? 0{} : 0{})", tree_of(statement.value, {}).bracketed(), then, otherwise);
    }
  }
  return sum;
}

}  // namespace

std::string amount_text(const Expression& expression) {
  const Branch tree = tree_of(expression, {});
  const bool is_inequality = tree.op >= Op::less && tree.op <= Op::greater_equal;
  return (is_inequality ? margin_of(tree) : tree).bracketed();
}

std::string payout_text(const Statement& choice, bool is_condition) {
  std::string named;
  std::string unnamed;
  for (const Option& option : choice.options) {
    const std::string money = money_of(option.body);
    if (is_condition) {
      named += fmt::format("{} (0{}) ", option.name.text == "yes" ? "+" : "-", money);
    } else if (option.name.empty()) {
      unnamed = money;
    } else {
      named += fmt::format("{} ? 0{} : ", option.name.text, money);
    }
  }
  return is_condition ? fmt::format("(0 {})", named) : fmt::format("({}0{})", named, unnamed);
}

RuleParts parts_of_rule(const std::string& rule, const std::map<std::string, double>& parameters, bool is_condition) {
  Expression expression;
  try {
    expression = parse_expression(rule);
  } catch (const InputError&) {
    return {rule};  // a card's id, such as 2nd-home
  }
  const Branch tree = tree_of(expression, parameters);
  const auto is_parameter = [&](const Term& term) { return parameters.contains(term.name); };
  RuleParts result{std::ranges::any_of(expression, is_parameter) ? tree.text : rule};
  if (tree.is_constant || std::ranges::count(expression, Op::random, &Term::op) > 0) return result;
  result.score = (is_condition ? margin_of(tree) : tree).bracketed();
  collect_parts(tree, result.parts);
  return result;
}

}  // namespace lifesim::learning
