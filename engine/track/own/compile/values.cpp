// Steps, variables and expressions.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/language/decimal.h"
#include "engine/track/own/compile/routine_compiler.h"

namespace lifesim::own {
namespace {

constexpr std::size_t kMostTerms = 1000;  // the compiler recurses once for each

}  // namespace

int RoutineCompiler::emit(Instruction step) {
  // The machine may come twice to a step that it stops for, so none of those begins a branch.
  if (branch_to_mark_ >= 0 && step.code >= Code::result) emit({.code = Code::jump, .number = here() + 1});
  step.branch = std::exchange(branch_to_mark_, -1);
  routine_.code.push_back(step);
  for (const Variable& variable : variables_) {
    if (book_.has_secrets && step.code >= Code::ask && variable.type == Variable::Type::card)
      routine_.cards_by_step.emplace_back(here(), variable.slot.index);
  }
  return here() - 1;
}

void RoutineCompiler::land(const Jumps& jumps) {
  for (const int jump : jumps) routine_.code[jump].number = here();
}

Slot RoutineCompiler::constant(double number) {
  if (std::isnan(number)) fail(statement_at_, "this comes to no number at all. Use smaller ones.");
  const auto [entry, fresh] = all_.constant_slots.try_emplace(number, static_cast<int>(book_.constants.size()));
  if (fresh) book_.constants.push_back(number);
  if (entry->second > UINT16_MAX)
    fail(statement_at_, "the effects are past the limit of 65,536 different numbers. Use columns.");
  return {Area::constants, static_cast<std::uint16_t>(entry->second)};
}

Slot RoutineCompiler::working() {
  if (workings_in_use_ == kFirstWorking + kMaxWorkings)
    fail(statement_at_, "the expression is too involved. Split it with 'let'.");
  return {Area::scratch, static_cast<std::uint16_t>(workings_in_use_++)};
}

Slot RoutineCompiler::hidden_variables(int count) {
  const int first = std::exchange(variables_in_use_, variables_in_use_ + count);
  if (variables_in_use_ > kMaxVariables) {
    fail(statement_at_,
         fmt::format("the effect is past the limit of {} variables, of which a loop takes up to 5. Move a part to "
                     "a kind of its own, and 'do' it.",
                     kMaxVariables));
  }
  routine_.variables = std::max(routine_.variables, variables_in_use_);
  return {Area::variables, static_cast<std::uint16_t>(first)};
}

// A variable may hide a fact, so that a fact added later cannot break an edition.
RoutineCompiler::Variable& RoutineCompiler::declare(const Word& name, Variable::Type type, Slot slot, int deck) {
  const bool is_card = name.text == "card" && type == Variable::Type::card;
  if (!is_plain_name(name.text) || (is_word_of_effects(name.text) && !is_card)) {
    fail(name.at, fmt::format("'{}' cannot name a variable. Call it something else.", name.text));
  }
  std::string holder = variable_named(name.text) != nullptr ? "an earlier variable of this effect" : "";
  for (const std::string_view section : {kCounters, kShared, kValues}) {
    if (all_.data.section(section).has(name.text)) holder = fmt::format("{}.{}", section, name.text);
  }
  if (!holder.empty())
    fail(name.at, fmt::format("the name '{}' is taken by {}. Call this one something else.", name.text, holder));
  return variables_.emplace_back(Variable{name.text, type, slot, deck, ++identities_});
}

const RoutineCompiler::Variable* RoutineCompiler::variable_named(std::string_view name) const {
  const int index = index_by_name(variables_, name);
  return index < 0 ? nullptr : &variables_[index];
}

RoutineCompiler::Variable* RoutineCompiler::variable_named(std::string_view name) {
  const int index = index_by_name(variables_, name);
  return index < 0 ? nullptr : &variables_[index];
}

Routine RoutineCompiler::expression(bool is_move) {
  is_move_ = is_move;
  Doubts doubts;
  const Expression parsed = parse_expression(text_, Scanner::Language::effect, &doubts);
  all_.report(place_, text_, doubts);
  emit({.code = Code::result, .b = value(parsed)});
  return std::move(routine_);
}

// The root is last.
std::vector<RoutineCompiler::Node> RoutineCompiler::tree_of(const Expression& expression) const {
  if (expression.size() > kMostTerms)
    fail(statement_at_, "the expression is past the limit of 1,000 terms. Split it with 'let'.");
  std::vector<Node> nodes(expression.size());
  std::vector<const Node*> waiting;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const int count = operands_of(expression[index].op);
    nodes[index].term = &expression[index];
    std::copy(waiting.end() - count, waiting.end(), nodes[index].operands.begin());
    waiting.resize(waiting.size() - count);
    waiting.push_back(&nodes[index]);
    nodes[index].is_exact = is_exact(nodes[index]);
  }
  return nodes;
}

bool RoutineCompiler::is_exact(const Node& node) const {
  const Term& term = *node.term;
  if (term.op == Op::constant) return are_exact({&term.number, 1});
  if (term.aggregate) return tree_of(term.aggregate->value).back().is_exact;
  if (term.op == Op::name) {
    const Fact* fact = fact_in(term.name);
    return !inexact_variables_.contains(term.name) && (fact == nullptr || are_exact(fact->values));
  }
  const auto exact_at = [&](int side) { return side >= operands_of(term.op) || node.operands[side]->is_exact; };
  if (term.op == Op::select) return exact_at(1) && exact_at(2);
  if (!is_arithmetic(term.op) && term.op != Op::negate && term.op != Op::abs && term.op < Op::min) return true;
  return exact_at(0) && exact_at(1) && stays_exact(term.op, term.op == Op::divide ? node.operands[1]->term->number : 0);
}

// The fact that a name stands for, be it the player's own or another's.
const Fact* RoutineCompiler::fact_in(std::string_view name) const {
  auto found = all_.fact_named.find(name);
  if (found == all_.fact_named.end()) found = all_.fact_named.find(name.substr(name.find('.') + 1));
  return found == all_.fact_named.end() ? nullptr : &book_.facts[found->second];
}

void RoutineCompiler::check_conditions(const Expression& expression, TakenAs use) {
  const auto known = [&](const std::string& name) -> Known {
    if (variable_named(name) != nullptr)
      return {.never_zero = dice_.contains(name) && !beyond_dice_.contains(name), .is_own = !truths_.contains(name)};
    const Fact* const fact = fact_in(name);
    if (fact != nullptr && fact->reading == kNoReading && all_.fact_named.contains(name)) return {fact->values.front()};
    return {.never_zero = counts_from_one(name), .is_own = fact == nullptr || fact->reading >= kReadShared};
  };
  all_.report(place_, text_, doubts_of_conditions(expression, use, known));
}

Slot RoutineCompiler::value(const Expression& expression, bool is_money) {
  in_amount_ = is_money;
  const Slot slot = value_of(tree_of(expression).back()).slot;
  in_amount_ = false;
  check_conditions(expression, is_money ? TakenAs::money : TakenAs::number);
  return slot;
}

RoutineCompiler::Jumps RoutineCompiler::unless(const Expression& condition) {
  Jumps jumps;
  if (!condition.empty()) branch(tree_of(condition).back(), false, jumps);
  check_conditions(condition, TakenAs::condition);
  return jumps;
}

RoutineCompiler::Operand RoutineCompiler::value_of(const Node& node) {
  const Term& term = *node.term;
  switch (term.op) {
    case Op::constant: return {constant(term.number), term.number};
    case Op::word:
    case Op::name:
      if (!is_word(term)) return named({term.name, term.at});
      fail(term.at,
           fmt::format("{} is a word, not a number. Compare it with another, as in x.colour == \"red\".", term.name));
    case Op::aggregate: return aggregate(term);
    case Op::random: fail(term.at, "'random' belongs to strategies. Write spin() or roll(6) for luck.");
    case Op::spin:
    case Op::roll: return roll(node);
    case Op::holds: return holds(term);
    case Op::select:
    case Op::logical_and:
    case Op::logical_or: return by_branching(node);
    default: return operation(node);
  }
}

// Two players, cards, spaces or words are no numbers, but may be asked whether they are the same.
std::pair<RoutineCompiler::Operand, RoutineCompiler::Operand> RoutineCompiler::operands_of_pair(const Node& node) {
  if (node.term->op == Op::equal || node.term->op == Op::not_equal) {
    const Term& one = *node.operands[0]->term;
    const Term& other = *node.operands[1]->term;
    const Word first{one.name, one.at};
    const Word second{other.name, other.at};
    const auto both_are = [&](Variable::Type type) { return is_a(first, type) && is_a(second, type); };
    if (both_are(Variable::Type::player)) {
      if (first.text.ends_with(".owner") || second.text.ends_with(".owner"))
        return {{seat_of(first)}, {seat_of(second)}};
      return {{player(first)}, {player(second)}};
    }
    if (both_are(Variable::Type::card)) return {{card(first)}, {card(second)}};
    if (both_are(Variable::Type::space)) return {{space(first, false)}, {space(second, false)}};
    if (is_word(one) || is_word(other)) return {{word(one, other)}, {word(other, one)}};
  }
  const Operand left = value_of(*node.operands[0]);
  return {left, operands_of(node.term->op) == 2 ? value_of(*node.operands[1]) : left};
}

RoutineCompiler::Operand RoutineCompiler::operation(const Node& node) {
  const Op op = node.term->op;
  const int workings = workings_in_use_;
  const bool in_amount = std::exchange(in_amount_, in_amount_ && !is_comparison(op));
  const auto [left, right] = operands_of_pair(node);
  in_amount_ = in_amount;
  workings_in_use_ = workings;
  const Node& last = *node.operands[operands_of(op) - 1];
  return compute(op, left, right, node.operands[0]->is_exact && last.is_exact);
}

// An edition without decimals has only the plain steps, which are quicker.
RoutineCompiler::Operand RoutineCompiler::compute(Op op, Operand left, Operand right, bool are_both_exact) {
  const bool in_decimal = is_arithmetic(op) && !are_both_exact;
  if (left.constant && right.constant) {
    const double plain = apply(op, *left.constant, *right.constant);
    const double folded = in_decimal ? apply_in_decimal(op, *left.constant, *right.constant) : plain;
    if (folded != plain) book_.spec.corrections |= kDecimalsCorrected;
    return {constant(folded), folded};
  }
  if (in_decimal) book_.spec.corrections |= kDecimalsCorrected;
  const Code code = in_decimal           ? Code::compute
                    : op == Op::add      ? Code::add
                    : op == Op::subtract ? Code::subtract
                    : op == Op::multiply ? Code::multiply
                                         : Code::compute;
  const Slot result = working();
  emit({code, result, left.slot, right.slot, in_decimal ? 1 : 0, op});
  return {result};
}

// Only the side that is needed is worked out, so a spin on the other side is never made.
RoutineCompiler::Operand RoutineCompiler::by_branching(const Node& node) {
  const bool selects = node.term->op == Op::select;
  const Slot result = working();
  const int outer_branch = branch_in_hand_;
  const bool counts_sides = selects && in_amount_ && pass_ != Pass::deciding;
  const auto give = [&](int side, double truth) {
    branch_in_hand_ = outer_branch;
    if (counts_sides) {
      begin_branch(node.term->at, side == 1 ? "the amount after '?'" : "the amount after ':'");
      book_.spec.branches.back().stake = most_of(*node.operands[side]) * all_.data.rules.real("max_players");
    }
    emit({Code::copy, result, selects ? value_of(*node.operands[side]).slot : constant(truth)});
    workings_in_use_ = result.index + 1;
  };
  Jumps to_otherwise;
  branch(selects ? *node.operands[0] : node, false, to_otherwise);
  give(1, 1);
  const int to_end = emit({Code::jump});
  land(to_otherwise);
  give(2, 0);
  land({to_end});
  branch_in_hand_ = outer_branch;
  return {result};
}

// Jumps when the node's truth is `when`.
void RoutineCompiler::branch(const Node& node, bool when, Jumps& jumps) {
  const Op op = node.term->op;
  const int workings = workings_in_use_;
  const bool in_amount = std::exchange(in_amount_, false);
  if (op == Op::logical_not) {
    branch(*node.operands[0], !when, jumps);
  } else if (op == Op::logical_and || op == Op::logical_or) {
    const bool settles = op == Op::logical_or;
    Jumps past;
    branch(*node.operands[0], settles, settles == when ? jumps : past);
    branch(*node.operands[1], when, jumps);
    land(past);
  } else if (!branch_on_comparison(node, when, jumps)) {
    const Slot truth = value_of(node).slot;
    jumps.push_back(emit({.code = when ? Code::jump_if : Code::jump_unless, .b = truth}));
  }
  in_amount_ = in_amount;
  workings_in_use_ = workings;
}

bool RoutineCompiler::branch_on_comparison(const Node& node, bool when, Jumps& jumps) {
  const Op op = node.term->op;
  const bool is_equality = op == Op::equal || op == Op::not_equal;
  if (!is_comparison(op) || (when && !is_equality)) return false;
  const std::pair<Operand, Operand> operands = operands_of_pair(node);
  Slot left = operands.first.slot;
  Slot right = operands.second.slot;
  if (op == Op::greater || op == Op::greater_equal) std::swap(left, right);
  Code code = op == Op::less || op == Op::greater ? Code::jump_unless_less : Code::jump_unless_less_equal;
  if (is_equality) code = (op == Op::equal) != when ? Code::jump_unless_equal : Code::jump_unless_not_equal;
  jumps.push_back(emit({.code = code, .b = left, .c = right}));
  return true;
}

RoutineCompiler::Operand RoutineCompiler::roll(const Node& node) {
  const bool spins = node.term->op == Op::spin;
  const std::size_t place = node.term->at + kMaxEffectLength * (1 + static_cast<std::size_t>(node.term->number));
  if (pass_ == Pass::revealing && memory_.contains(place) && open_loops_ == 0) return {recalled(place)};
  if (pass_ == Pass::deciding && open_loops_ > 0)
    fail(node.term->at,
         "in 'together', a loop before a decision cannot roll. Roll first, and keep the number in a counter.");
  const bool in_amount = std::exchange(in_amount_, false);
  const Operand sides = spins ? Operand{constant(book_.spinner)} : value_of(*node.operands[0]);
  in_amount_ = in_amount;
  if (sides.constant && rounded(*sides.constant) < 1)
    fail(node.term->at, "a die needs a side. Write one such as roll(6).");
  const RollKind for_effect = spins ? kSpinForEffect : kRollForEffect;
  const Slot result = working();
  emit({.code = Code::roll,
        .a = result,
        .b = sides.slot,
        .number = !is_move_       ? for_effect
                  : rolls_++ == 0 ? kFirstOfMove
                                  : kMoreOfMove});
  if (pass_ == Pass::deciding) remember(place, result);
  return {result};
}

// Like a `for`, with a running total. An empty group comes to 0.
RoutineCompiler::Operand RoutineCompiler::aggregate(const Term& term) {
  constexpr double kBeyondAll = 1e15;
  const Aggregate& over = *term.aggregate;
  const Group group = all_.resolved(over.group);
  const Slot none = constant(over.op == Op::add ? 0 : over.op == Op::max ? -kBeyondAll : kBeyondAll);
  const Slot total = working();
  const int variables = variables_in_use_;
  const bool in_amount = in_amount_;
  const Jumps outer = std::exchange(without_owner_, {});
  emit({Code::copy, total, none});
  each_member(group, [&](Slot /*member*/) {
    const Slot part = value(over.value, in_amount);
    emit({Code::copy, total,
          compute(over.op, {total}, {part}, over.op != Op::add || tree_of(over.value).back().is_exact).slot});
  });
  variables_.pop_back();
  if (is_offer(group)) emit({Code::withdraw});
  land(std::exchange(without_owner_, outer));
  if (over.op != Op::add) {
    const int found = emit({.code = Code::jump_unless_equal, .b = total, .c = none});
    emit({Code::copy, total, constant(0)});
    land({found});
  }
  in_amount_ = in_amount;
  variables_in_use_ = variables;
  workings_in_use_ = total.index + 1;
  return {total};
}

}  // namespace lifesim::own
