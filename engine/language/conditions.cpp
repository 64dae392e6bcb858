#include "engine/language/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "engine/language/decimal.h"

namespace lifesim {
namespace {

bool is_equality(Op op) { return op == Op::equal || op == Op::not_equal; }
bool joins(Op op) { return op == Op::logical_and || op == Op::logical_or; }

struct Part {
  const Term* term = nullptr;
  std::vector<const Part*> operands;
  int shape = 0;  // the same for two parts that always have the same value
  Known known;
  bool is_literal = false;  // made of typed numbers alone

  Op op() const { return term->op; }
  bool is_truth() const { return op() == Op::logical_not || is_comparison(op()) || joins(op()); }
  bool is_number() const { return known.constant && !is_truth() && term->name != "yes" && term->name != "no"; }
};

// A comparison of something with a number.
struct Test {
  const Part* subject;
  const Part* bound;
  const Part* whole;
  bool is_negated = false;

  bool passes(double value) const {
    const double number = *bound->known.constant;
    const bool comes_first = whole->operands[0] == subject;
    return (apply(whole->op(), comes_first ? value : number, comes_first ? number : value) != 0) != is_negated;
  }
};

std::optional<Test> test_in(const Part& part) {
  if (!is_comparison(part.op())) return std::nullopt;
  const Part* subject = part.operands[0];
  const Part* bound = part.operands[1];
  if (subject->known.constant) std::swap(subject, bound);
  if (subject->known.constant || !bound->known.constant) return std::nullopt;
  return Test{subject, bound, &part};
}

// The tests among the conditions that `join` links.
void collect_tests(const Part& part, Op join, std::vector<Test>& tests) {
  const bool is_negated = part.op() == Op::logical_not;
  if (part.op() == join) {
    for (const Part* side : part.operands) collect_tests(*side, join, tests);
  } else if (const std::optional<Test> test = test_in(is_negated ? *part.operands[0] : part)) {
    tests.emplace_back(*test).is_negated = is_negated;
  }
}

// The answer that two tests of one thing give together, if it is the same whatever that thing is.
std::optional<bool> foregone_answer(Op join, const Test& a, const Test& b) {
  // A range between two of the edition's values may be made empty on purpose.
  const auto is_fixed = [](const Test& test) { return test.bound->is_literal || is_equality(test.whole->op()); };
  if (a.subject->shape != b.subject->shape || !is_fixed(a) || !is_fixed(b)) return std::nullopt;
  const auto [low, high] = std::minmax(*a.bound->known.constant, *b.bound->known.constant);
  const bool settled = join == Op::logical_or;
  for (const double value : {-HUGE_VAL, low, (low + high) / 2, high, HUGE_VAL}) {
    if ((apply(join, a.passes(value), b.passes(value)) != 0) != settled) return std::nullopt;
  }
  return settled;
}

class ConditionChecker {
 public:
  explicit ConditionChecker(const std::function<Known(const std::string&)>& known) : known_(known) {}

  Doubts check(const Expression& expression, TakenAs use) {
    if (use == TakenAs::money && joins(expression.back().op))
      return {{expression.back().at, "this joins conditions, so the amount would be 1 or 0. To add amounts, write +."}};
    repeat_comparison_ = std::ranges::any_of(expression, is_luck, &Term::op)
                             ? "Name the number first, as in let n = spin(), and then write n == 5 or n == 6"
                             : "Write each comparison in full, as in n == 5 or n == 6";
    std::vector<Part> parts(expression.size());
    std::vector<const Part*> waiting;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      const int count = operands_of(expression[index].op);
      Part& part = parts[index] = {&expression[index], {waiting.end() - count, waiting.end()}};
      waiting.resize(waiting.size() - count);
      waiting.push_back(&part);
      describe(part, index);
      check(part);
    }
    if (use == TakenAs::condition && !parts.empty()) check_condition(parts.back());
    doubts_.resize(std::min<std::size_t>(doubts_.size(), 1));  // the rest tend to follow from the first
    return std::move(doubts_);
  }

 private:
  void describe(Part& part, std::size_t index) {
    const Term& term = *part.term;
    std::string shape = fmt::format("{} {} {} {} {} {}", static_cast<int>(term.op), term.number, term.name,
                                    term.deck.text, term.card.text, is_luck(term.op) || term.aggregate ? index + 1 : 0);
    std::vector<double> values;
    for (const Part* operand : part.operands) {
      shape += fmt::format(" {}", operand->shape);
      if (operand->known.constant) values.push_back(*operand->known.constant);
    }
    part.shape = shapes_.try_emplace(shape, static_cast<int>(shapes_.size())).first->second;
    if (is_luck(term.op)) {
      part.known.never_zero = true;
    } else if (term.op == Op::name) {
      part.known = known_(term.name);
    } else if (term.op == Op::constant || (!values.empty() && values.size() == part.operands.size())) {
      values.resize(3);
      part.known.constant =
          term.op == Op::constant ? term.number : apply_in_decimal(term.op, values[0], values[1], values[2]);
      part.is_literal = std::ranges::all_of(part.operands, &Part::is_literal);
    }
  }

  void check(const Part& part) {
    if (part.op() == Op::logical_not || part.op() == Op::select) check_condition(*part.operands[0]);
    if (joins(part.op())) check_join(part);
    if (const std::optional<Test> test = test_in(part);
        test && test->subject->is_truth() && test->bound->is_literal && test->passes(0) == test->passes(1)) {
      doubts_.push_back({part.term->at, fmt::format("this compares a condition, which is 1 or 0, so it is {} true. {}.",
                                                    test->passes(0) ? "always" : "never", repeat_comparison_)});
    }
  }

  void check_condition(const Part& part) {
    if (!part.known.never_zero && !(part.is_literal && part.is_number() && *part.known.constant != 0)) return;
    doubts_.push_back({part.term->at,
                       "this is never 0, so as a condition it is always true. Compare it with "
                       "something, or write 'yes' for always."});
  }

  void check_join(const Part& join) {
    const std::string_view word = join.op() == Op::logical_or ? "or" : "and";
    for (const Part* side : join.operands) {
      if (side->known.never_zero || (side->is_literal && side->is_number())) {
        doubts_.push_back(
            {side->term->at, fmt::format("'{}' joins conditions, and this number is {} true. {}.", word,
                                         side->known.constant == 0 ? "never" : "always", repeat_comparison_)});
      }
    }
    const Part* before = join.operands[0];
    while (joins(before->op())) before = before->operands[1];
    if (const Part& last = *join.operands[1]; continues(*before, last, join.op())) {
      doubts_.push_back(
          {last.term->at, fmt::format("'{}' joins conditions, and this is a number. {}, or add != 0 if it is a switch.",
                                      word, repeat_comparison_)});
    }
    std::array<std::vector<Test>, 2> tests;
    for (const int side : {0, 1}) collect_tests(*join.operands[side], join.op(), tests[side]);
    for (const Test& earlier : tests[0]) {
      for (const Test& later : tests[1]) {
        const std::optional<bool> answer = foregone_answer(join.op(), earlier, later);
        if (!answer) continue;
        doubts_.push_back({join.term->at, fmt::format("with '{}', these comparisons are {} true. Did you mean '{}'?",
                                                      word, *answer ? "always" : "never", *answer ? "and" : "or")});
        return;
      }
    }
  }

  // Whether a value reads as one more of a list, as in `n == low or high`, and not as a switch for a house rule.
  static bool continues(const Part& before, const Part& value, Op join) {
    const auto is_switch = [](const Part& part) { return part.known.constant == 0 || part.known.constant == 1; };
    const bool lists = before.op() == (join == Op::logical_or ? Op::equal : Op::not_equal);
    if (!value.is_number()) {
      const auto is_own = [](const Part& part) { return part.known.is_own || is_arithmetic(part.op()); };
      return lists && is_own(value) && (is_own(*before.operands[1]) || is_arithmetic(value.op()));
    }
    if (before.is_number()) return !is_switch(before) || !is_switch(value);
    if (!is_comparison(before.op())) return false;
    return !is_switch(value) || (lists && before.operands[1]->is_number() && !before.operands[1]->is_literal);
  }

  const std::function<Known(const std::string&)>& known_;
  std::string_view repeat_comparison_;
  std::map<std::string, int> shapes_;
  Doubts doubts_;
};

}  // namespace

Doubts doubts_of_conditions(const Expression& expression, TakenAs use,
                            const std::function<Known(const std::string&)>& known) {
  return ConditionChecker(known).check(expression, use);
}

bool counts_from_one(std::string_view fact) { return fact == "seat" || fact == "rank" || fact == "players"; }

}  // namespace lifesim
