#include "engine/language/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lifesim {
namespace {

struct Infix {
  std::string_view text;
  Op op;
  int level;
};

enum Level { kOrLevel, kAndLevel, kNotLevel, kCompareLevel, kSumLevel, kProductLevel, kSignLevel };

constexpr std::array<Infix, 12> kInfixes{{{"or", Op::logical_or, kOrLevel},
                                          {"and", Op::logical_and, kAndLevel},
                                          {"<=", Op::less_equal, kCompareLevel},
                                          {">=", Op::greater_equal, kCompareLevel},
                                          {"==", Op::equal, kCompareLevel},
                                          {"!=", Op::not_equal, kCompareLevel},
                                          {"<", Op::less, kCompareLevel},
                                          {">", Op::greater, kCompareLevel},
                                          {"+", Op::add, kSumLevel},
                                          {"-", Op::subtract, kSumLevel},
                                          {"*", Op::multiply, kProductLevel},
                                          {"/", Op::divide, kProductLevel}}};

struct Function {
  std::string_view name;
  Op op;
  std::string_view form;  // for when a value is missing
  bool only_in_effects = false;
};

constexpr std::array<Function, 10> kFunctions{{{"min", Op::min, "since it takes two values or more"},
                                               {"max", Op::max, "since it takes two values or more"},
                                               {"abs", Op::abs},
                                               {"if", Op::select, "as in if(condition, this, that)"},
                                               {"floor", Op::floor},
                                               {"round", Op::round},
                                               {"mod", Op::remainder, "as in mod(number, 2)"},
                                               {"spin", Op::spin, "", true},
                                               {"roll", Op::roll, "", true},
                                               {"holds", Op::holds, "", true}}};

class Parser {
 public:
  explicit Parser(Scanner& scanner) : in_(scanner) {}

  Expression parse() {
    conditional();
    return std::move(terms_);
  }

 private:
  void inner() {
    in_.nested([this] { conditional(); });
  }

  void conditional() {
    infix(kOrLevel);
    if (!in_.take("?")) return;
    inner();
    in_.skip_lines();
    in_.expect(":", "as in condition ? this : that");
    inner();
    terms_.push_back({Op::select});
  }

  const Infix* take_infix(int level) {
    const auto* found = std::find_if(kInfixes.begin(), kInfixes.end(),
                                     [&](const Infix& infix) { return infix.level == level && in_.take(infix.text); });
    return found == kInfixes.end() ? nullptr : found;
  }

  void infix(int level) {
    in_.skip_lines();  // a line that ends in an operator goes on
    if (level == kNotLevel ? in_.take("not") : level == kSignLevel && in_.take("-")) {
      in_.nested([&] { infix(level); });
      return terms_.push_back({level == kNotLevel ? Op::logical_not : Op::negate});
    }
    if (level == kSignLevel) return value();
    infix(level + 1);
    for (int count = 0;; ++count) {
      const std::size_t start = in_.place();
      const Infix* found = take_infix(level);
      if (found == nullptr) return;
      if (level == kCompareLevel && count > 0) in_.fail_at(start, "comparisons do not chain. Join them with 'and'.");
      infix(level + 1);
      terms_.push_back({found->op});
    }
  }

  void value() {
    if (in_.take("(")) {
      in_.bracketed([this] { inner(); });
      return in_.expect(")", "to close the bracket");
    }
    if (const std::optional<double> number = in_.take_number()) return terms_.push_back({Op::constant, *number});
    if (in_.peek() == '!') in_.fail("'!' is not an operator. Write 'not'.");
    const bool links_words = in_.in_effect() && (in_.sees("to") || in_.sees("from"));
    const std::optional<Word> name = links_words ? std::nullopt : in_.take_name();
    if (!name) {
      in_.fail(in_.in_effect() ? "a value is missing here. Write a number or a name."
                               : "a value is missing here. Write a number, a fact or a parameter.");
    }
    if (in_.take("(")) {
      in_.bracketed([&] { call(*name); });
      return in_.expect(")", "to close the call");
    }
    if (name->text == "yes" || name->text == "no")
      return terms_.push_back({Op::constant, name->text == "yes" ? 1.0 : 0.0});
    terms_.push_back({name->text == "random" ? Op::random : Op::name, 0, name->text, name->at});
  }

  const Function& function_called(const Word& name) const {
    const std::string_view called = name.text.ends_with(".holds") ? "holds" : std::string_view(name.text);
    std::vector<std::string> names;
    for (const Function& function : kFunctions) {
      const bool usable = in_.in_effect() || !function.only_in_effects;
      if (usable) names.emplace_back(function.name);
      if (function.name != called) continue;
      if (!usable) in_.fail_at(name.at, fmt::format("{}() belongs to effects. A strategy cannot use it.", called));
      return function;
    }
    in_.fail_at(name.at, fmt::format("there is no function '{}'. {}", name.text, suggest(name.text, names)));
  }

  void call(const Word& name) {
    const Function& function = function_called(name);
    if (function.op == Op::holds) return holds(name);
    for (int given = 0; given < operands_of(function.op); ++given) {
      if (given > 0) in_.expect(",", function.form);
      inner();
    }
    terms_.push_back({.op = function.op, .at = name.at});
    while ((function.op == Op::min || function.op == Op::max) && in_.take(",")) {
      inner();
      terms_.push_back({function.op});
    }
  }

  void holds(const Word& name) {
    const std::optional<Word> deck = in_.take_name();
    const std::optional<Word> card = deck && in_.take(",") ? in_.take_quoted() : std::nullopt;
    if (!card) in_.fail("holds() needs a deck and a card's id. Write it as in holds(career, \"doctor\").");
    terms_.push_back({Op::holds, 0, name.text, name.at, *deck, *card});
  }

  Scanner& in_;
  Expression terms_;
};

}  // namespace

Expression read_expression(Scanner& scanner) { return Parser(scanner).parse(); }

void refuse_foreign_sign(Scanner& scanner) {
  switch (scanner.peek()) {
    case '=': scanner.fail("'=' is not an operator. Write '==' to compare.");
    case '&': scanner.fail("'&' is not an operator. Write 'and'.");
    case '|': scanner.fail("'|' is not an operator. Write 'or'.");
    case '%': scanner.fail("'%' is not an operator. Write 0.1 for 10%, or mod(a, b) for a remainder.");
    case ',': scanner.fail("a comma is out of place. Write numbers without one, as in 20000.");
    case ')': scanner.fail("this ')' closes nothing. Remove it.");
    default: break;
  }
  if (scanner.sees("x")) scanner.fail("'x' is not an operator. Write '*' to multiply.");
  if (scanner.sees("is"))
    scanner.fail("'is' is not an operator. Write '==' to compare, or mod(n, 2) == 1 for an odd number.");
}

Expression parse_expression(std::string_view text, Scanner::Language language) {
  if (text.size() > kMaxExpressionLength) {
    throw TextError(text, kMaxExpressionLength,
                    fmt::format("{} characters is past the limit of 4,096 in an expression. Shorten it.", text.size()));
  }
  Scanner scanner(text, language);
  Expression expression = read_expression(scanner);
  scanner.skip_lines();
  if (scanner.at_end()) return expression;
  refuse_foreign_sign(scanner);
  scanner.fail("an operator is missing here. Use one of + - * / < <= > >= == != and or ?:");
}

const std::vector<std::string>& reserved_words() {
  static const std::vector<std::string> words{"yes", "no", "random", "first", "and", "or",
                                              "not", "if", "min",    "max",   "abs"};
  return words;
}

}  // namespace lifesim
