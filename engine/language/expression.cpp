#include "engine/language/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/language/parsed_once.h"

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

constexpr std::array<Function, 13> kFunctions{{{"min", Op::min, "since it takes two values or more"},
                                               {"max", Op::max, "since it takes two values or more"},
                                               {"abs", Op::abs},
                                               {"if", Op::select, "as in if(condition, this, that)"},
                                               {"floor", Op::floor},
                                               {"ceil", Op::floor},
                                               {"round", Op::round},
                                               {"count", Op::aggregate},
                                               {"sum", Op::aggregate},
                                               {"mod", Op::remainder, "as in mod(number, 2)"},
                                               {"spin", Op::spin, "", true},
                                               {"roll", Op::roll, "", true},
                                               {"holds", Op::holds}}};

std::string with_commas_as(std::string_view digits, std::string_view mark) {
  std::string text;
  for (const char letter : digits) text += letter == ',' ? mark : std::string_view(&letter, 1);
  return text;
}

// As in 10,000 or 1,00,000, and not as in 2,5 or 0,125.
bool could_mark_thousands(std::string_view digits) {
  const std::size_t comma = digits.find(',');
  const std::string_view first = digits.substr(0, comma);
  const std::string_view second = digits.substr(comma + 1, digits.find(',', comma + 1) - comma - 1);
  if (first.front() == '0' || first.find('.') != std::string_view::npos) return false;
  const bool is_lakh = second.size() == 2 && digits.size() - digits.rfind(',') == 4;
  return second.size() == 3 ? first.size() <= 3 || second.front() == '0' : is_lakh;
}

std::string as_one_number(std::string_view digits) {
  const bool has_decimals = !could_mark_thousands(digits) && std::ranges::count(digits, ',') == 1;
  return with_commas_as(digits, has_decimals ? "." : "");
}

Doubt doubt_of_comma(std::size_t at, std::string_view digits) {
  std::string apart = with_commas_as(digits, ", ");
  for (std::size_t zeros = 0; (zeros = apart.find(" 00")) != std::string::npos;) apart.erase(zeros + 1, 1);
  return {at, fmt::format("{} could be one number or several. Write {} for one, or put a space after each comma, as "
                          "in {}.",
                          digits, as_one_number(digits), apart)};
}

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
    const std::size_t start = in_.place();
    if (!in_.take("?")) return;
    inner();
    in_.skip_lines();
    in_.expect(":", "as in condition ? this : that");
    inner();
    terms_.push_back({.op = Op::select, .at = start});
  }

  const Infix* take_infix(int level) {
    if (in_.sees("<>")) in_.fail("'<>' is not an operator. Write '!='.");
    if (in_.sees("**")) in_.fail("'**' is not an operator. Write '^' for a power.");
    const auto found = std::find_if(kInfixes.begin(), kInfixes.end(),
                                    [&](const Infix& infix) { return infix.level == level && in_.take(infix.text); });
    return found == kInfixes.end() ? nullptr : &*found;
  }

  void infix(int level) {
    in_.skip_lines();  // a line that ends in an operator goes on
    const std::size_t first = in_.place();
    if (level == kNotLevel ? in_.take("not") : level == kSignLevel && in_.take("-")) {
      in_.nested([&] { infix(level); });
      return terms_.push_back({.op = level == kNotLevel ? Op::logical_not : Op::negate, .at = first});
    }
    if (level == kSignLevel) return raised();
    infix(level + 1);
    for (int count = 0;; ++count) {
      const std::size_t start = in_.place();
      const Infix* found = take_infix(level);
      if (found == nullptr) return;
      if (level == kCompareLevel && count > 0)
        in_.fail_at(start,
                    "comparisons do not chain. Join them with 'and', as in 1 < n and n < 5. If n is a spin or a "
                    "roll, name it first with 'let'.");
      infix(level + 1);
      terms_.push_back({.op = found->op, .at = start});
    }
  }

  // -2 ^ 2 is -4, and 2 ^ 3 ^ 2 is 512, as on paper.
  void raised() {
    value();
    const std::size_t start = in_.place();
    if (!in_.take("^")) return;
    in_.nested([this] { infix(kSignLevel); });
    terms_.push_back({.op = Op::power, .at = start});
  }

  void dice(int count, int sides, std::size_t start) {
    constexpr int kMostDice = 100;
    if (!in_.in_effect()) in_.fail_at(start, "dice belong to effects. Roll them there, and keep the number.");
    if (count < 1 || count > kMostDice)
      in_.fail_at(start, fmt::format("the limit is 1 to {} dice at once. Roll more inside 'repeat'.", kMostDice));
    for (int die = 0; die < count; ++die) {
      terms_.push_back({.op = Op::constant, .number = static_cast<double>(sides), .at = start});
      terms_.push_back({.op = Op::roll, .number = static_cast<double>(die), .at = start});
      if (die > 0) terms_.push_back({.op = Op::add, .at = start});
    }
  }

  void value() {
    if (in_.take("(")) {
      in_.bracketed([this] { inner(); });
      return close("to close the bracket");
    }
    const std::size_t start = in_.place();
    if (const auto thrown = in_.take_dice()) return dice(thrown->first, thrown->second, start);
    if (const std::optional<Word> word = in_.take_quoted())
      return terms_.push_back({Op::word, 0, '"' + word->text + '"', start});
    if (const std::optional<double> number = in_.take_number())
      return terms_.push_back({Op::constant, *number, "", start});
    if (in_.sees("<") || in_.sees(">") || in_.sees("==") || in_.sees("!="))
      in_.fail("a value is missing here. Write each comparison in full, as in n > 1 and n < 5.");
    if (in_.peek() == '!') in_.fail("'!' is not an operator. Write 'not'.");
    const bool links_words = in_.in_effect() && (in_.sees("to") || in_.sees("from"));
    const std::optional<Word> name = links_words ? std::nullopt : in_.take_name();
    if (!name) {
      in_.fail(in_.in_effect() ? "a value is missing here. Write a number or a name."
                               : "a value is missing here. Write a number, a fact or a parameter.");
    }
    if (in_.take("(")) {
      in_.bracketed([&] { call(*name); });
      return close("to close the call");
    }
    if (name->text == "yes" || name->text == "no")
      return terms_.push_back({Op::constant, name->text == "yes" ? 1.0 : 0.0, name->text, start});
    terms_.push_back({name->text == "random" ? Op::random : Op::name, 0, name->text, name->at});
  }

  void close(std::string_view why) {
    if (!in_.digits_around_comma().empty() || (in_.peek() != ',' && in_.peek() != ')')) refuse_foreign_sign(in_);
    in_.expect(")", why);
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
    const bool means_luck = called.starts_with("rand") || called == "dice" || called == "die";
    in_.fail_at(name.at, fmt::format("there is no function '{}'. {}", name.text,
                                     !means_luck       ? suggest_name(name.text, names)
                                     : in_.in_effect() ? "roll(6) gives a number from 1 to 6."
                                                       : "'random' picks an option evenly."));
  }

  void call(const Word& name) {
    const Function& function = function_called(name);
    if (function.op == Op::holds) return holds(name);
    const std::size_t first_term = terms_.size();
    const bool takes_more = function.op == Op::min || function.op == Op::max;
    const bool rounds_up = function.name == "ceil";
    if (function.op == Op::aggregate) return function.name == "count" ? count(name) : sum(name);
    std::vector<Comma> commas;
    for (int given = 0; given < operands_of(function.op); ++given) {
      if (given > 0) take_comma(function, commas);
      inner();
      if (given == 0 && takes_more && in_.take("for")) return aggregate(function.op, first_term, name);
    }
    if (rounds_up) terms_.push_back({.op = Op::negate, .at = name.at});
    terms_.push_back({.op = function.op, .at = name.at});
    if (rounds_up) terms_.push_back({.op = Op::negate, .at = name.at});
    while (takes_more && in_.sees(",")) {
      take_comma(function, commas);
      inner();
      terms_.push_back({.op = function.op, .at = name.at});
    }
    // A decimal comma goes unnoticed only where a value can be spared, and min(1,2,3) is plainly a list.
    const bool is_list = terms_.size() - first_term == 2 * commas.size() + 1 &&
                         std::ranges::none_of(commas, [](const Comma& comma) { return comma.digits.empty(); });
    const auto doubtful = std::ranges::find_if(commas, [&](const Comma& comma) {
      if (comma.digits.empty()) return false;
      return could_mark_thousands(comma.digits) ||
             (takes_more && commas.size() > 1 && !is_list && comma.digits.find('.') == std::string_view::npos);
    });
    if (doubtful == commas.end()) return;
    in_.doubts.push_back(doubt_of_comma(doubtful->at, doubtful->digits));
    if (in_.sees(",")) in_.fail_at(doubtful->at, in_.doubts.back().message);
  }

  void count(const Word& name) {
    const std::size_t start = in_.place();
    if (!in_.take_name() || !in_.sees("in"))
      in_.fail_at(start, "count() needs a group. Write one as in count(p in rivals where p.cash > 0).");
    in_.go_back_to(start);
    terms_.push_back({.op = Op::constant, .number = 1, .at = start});
    aggregate(Op::add, terms_.size() - 1, name);
  }

  void sum(const Word& name) {
    const std::size_t first_term = terms_.size();
    inner();
    in_.expect("for", "as in sum(x.price for x in my houses)");
    aggregate(Op::add, first_term, name);
  }

  // Its value is the terms from the `first`.
  void aggregate(Op op, std::size_t first, const Word& name) {
    Aggregate made{op, {terms_.begin() + static_cast<std::ptrdiff_t>(first), terms_.end()}};
    terms_.resize(first);
    in_.nested([&] { made.group = read_group(in_); });
    terms_.push_back({.op = Op::aggregate, .at = name.at, .aggregate = std::make_shared<Aggregate>(std::move(made))});
  }

  struct Comma {
    std::size_t at;
    std::string_view digits;
  };

  void take_comma(const Function& function, std::vector<Comma>& commas) {
    commas.push_back({in_.place(), in_.digits_around_comma()});
    if (in_.peek() != ',' && in_.peek() != ')') refuse_foreign_sign(in_);
    in_.expect(",", function.form);
  }

  void holds(const Word& name) {
    const std::optional<Word> deck = in_.take_name();
    const std::optional<Word> card = deck && in_.take(",") ? in_.take_quoted() : std::nullopt;
    if (!card) {
      in_.fail(R"(holds() needs a deck and a card's id. Write holds(career, "doctor"), or for another player )"
               R"(rival.holds(career, "doctor").)");
    }
    if (const std::size_t dot = deck->text.find('.'); dot != std::string::npos) {
      in_.fail_at(deck->at, fmt::format(R"(the player goes before holds(). Write {}.holds({}, "{}").)",
                                        deck->text.substr(0, dot), deck->text.substr(dot + 1), card->text));
    }
    terms_.push_back({Op::holds, 0, name.text, name.at, *deck, *card});
  }

  Scanner& in_;
  Expression terms_;
};

}  // namespace

Expression read_expression(Scanner& scanner) { return Parser(scanner).parse(); }

void refuse_foreign_sign(Scanner& scanner) {
  if (scanner.sees("=>")) scanner.fail("'=>' is not an operator. Write '>='.");
  if (scanner.sees("=<")) scanner.fail("'=<' is not an operator. Write '<='.");
  if (const std::string_view digits = scanner.digits_around_comma(); !digits.empty())
    scanner.fail(fmt::format("a comma is out of place. Write numbers without one, as in {}.", as_one_number(digits)));
  switch (scanner.peek()) {
    case '=': scanner.fail("'=' is not an operator. Write '==' to compare.");
    case '&': scanner.fail("'&' is not an operator. Write 'and'.");
    case '|': scanner.fail("'|' is not an operator. Write 'or'.");
    case '%': scanner.fail("'%' is not an operator. Write cash * 0.1 for 10% of cash, or mod(a, b) for a remainder.");
    case ',': scanner.fail("a comma is out of place. It goes only between the values of a function, as in min(a, b).");
    case ')': scanner.fail("this ')' closes nothing. Remove it.");
    default: break;
  }
  if (scanner.sees("x")) scanner.fail("'x' is not an operator. Write '*' to multiply.");
  if (scanner.sees("is"))
    scanner.fail("'is' is not an operator. Write '==' for is, '!=' for is not, or mod(n, 2) == 1 for an odd number.");
}

Expression parse_expression(std::string_view text, Scanner::Language language, Doubts* doubts) {
  if (text.size() > kMaxExpressionLength) {
    throw TextError(text, kMaxExpressionLength,
                    fmt::format("{} characters is past the limit of 4,096 in an expression. Shorten it.", text.size()));
  }
  const auto parse = [&] {
    Scanner scanner(text, language);
    Expression expression = read_expression(scanner);
    scanner.skip_lines();
    if (scanner.at_end()) return std::pair(std::move(expression), scanner.doubts);
    refuse_foreign_sign(scanner);
    scanner.fail("an operator is missing here. Use one of + - * / ^ < <= > >= == != and or ?:");
  };
  auto [expression, found] = language == Scanner::Language::effect ? parse() : parsed_once(text, parse);
  if (doubts != nullptr) *doubts = std::move(found);
  return std::move(expression);
}

const std::vector<std::string>& reserved_words() {
  static const std::vector<std::string> words{"yes", "no", "random", "first", "and", "or",
                                              "not", "if", "min",    "max",   "abs"};
  return words;
}

std::string holds_fact(const Term& term) {
  return fmt::format(R"({}({}, "{}"))", term.name, term.deck.text, term.card.text);
}

}  // namespace lifesim
