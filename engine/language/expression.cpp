#include "engine/language/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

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

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool starts_name(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}
bool continues_name(char letter) { return starts_name(letter) || is_digit(letter) || letter == '.'; }

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  Expression parse() {
    conditional();
    if (peek() != '\0' || at_ < text_.size()) fail_on_leftover();
    return std::move(terms_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw expression_error(text_, at_, message); }

  [[noreturn]] void fail_on_leftover() {
    switch (peek()) {
      case '=': fail("'=' is not an operator. Write '==' to compare.");
      case '&': fail("'&' is not an operator. Write 'and'.");
      case '|': fail("'|' is not an operator. Write 'or'.");
      case ',': fail("a comma is out of place. Write numbers without one, as in 20000.");
      case ')': fail("this ')' closes nothing. Remove it.");
      default: fail("an operator is missing here. Use one of + - * / < <= > >= == != and or ?:");
    }
  }

  char peek() {
    while (at_ < text_.size() && std::string_view(" \t\r\n").find(text_[at_]) != std::string_view::npos) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool take(std::string_view word) {
    peek();
    const std::size_t end = at_ + word.size();
    if (!text_.substr(at_).starts_with(word)) return false;
    if (starts_name(word.front()) && end < text_.size() && continues_name(text_[end])) return false;
    at_ = end;
    return true;
  }

  void expect(std::string_view word, std::string_view why) {
    if (!take(word)) fail(fmt::format("'{}' is missing here, {}.", word, why));
  }

  template <class Parse>
  void nested(Parse parse) {
    if (++depth_ > kMaxExpressionNesting) {
      fail(fmt::format("the nesting is past the limit of {}. Simplify the expression.", kMaxExpressionNesting));
    }
    parse();
    --depth_;
  }

  void inner() {
    nested([this] { conditional(); });
  }

  void conditional() {
    infix(kOrLevel);
    if (!take("?")) return;
    inner();
    expect(":", "as in condition ? this : that");
    inner();
    terms_.push_back({Op::select});
  }

  const Infix* take_infix(int level) {
    const auto* found = std::find_if(kInfixes.begin(), kInfixes.end(),
                                     [&](const Infix& infix) { return infix.level == level && take(infix.text); });
    return found == kInfixes.end() ? nullptr : found;
  }

  void infix(int level) {
    if (level == kNotLevel ? take("not") : level == kSignLevel && take("-")) {
      nested([&] { infix(level); });
      return terms_.push_back({level == kNotLevel ? Op::logical_not : Op::negate});
    }
    if (level == kSignLevel) return value();
    infix(level + 1);
    for (int count = 0; const Infix* found = take_infix(level); ++count) {
      if (level == kCompareLevel && count > 0) {
        at_ -= found->text.size();
        fail("comparisons do not chain. Join them with 'and'.");
      }
      infix(level + 1);
      terms_.push_back({found->op});
    }
  }

  void value() {
    if (take("(")) {
      inner();
      return expect(")", "to close the bracket");
    }
    if (is_digit(peek()) || peek() == '.') return number();
    if (peek() == '!') fail("'!' is not an operator. Write 'not'.");
    if (!starts_name(peek())) fail("a value is missing here. Write a number, a fact or a parameter.");
    const std::size_t start = at_;
    while (at_ < text_.size() && continues_name(text_[at_])) ++at_;
    const std::string name(text_.substr(start, at_ - start));
    if (take("(")) return call(name, start);
    if (name == "yes" || name == "no") return terms_.push_back({Op::constant, name == "yes" ? 1.0 : 0.0});
    terms_.push_back({name == "random" ? Op::random : Op::name, 0, name, start});
  }

  void number() {
    double parsed = 0;
    const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), parsed);
    if (error != std::errc{}) fail("this is not a number that can be held. Write one such as 250, 0.5 or 1e6.");
    at_ = end - text_.data();
    if (at_ < text_.size() && continues_name(text_[at_])) fail("a number runs into a name. Put an operator between.");
    terms_.push_back({Op::constant, parsed});
  }

  void call(const std::string& name, std::size_t start) {
    const std::vector<std::string> functions{"min", "max", "abs", "if"};
    if (std::find(functions.begin(), functions.end(), name) == functions.end()) {
      throw expression_error(text_, start,
                             fmt::format("there is no function '{}'. {}", name, suggest(name, functions)));
    }
    inner();
    if (name == "abs") {
      terms_.push_back({Op::abs});
    } else if (name == "if") {
      for (int branch = 0; branch < 2; ++branch) {
        expect(",", "as in if(condition, this, that)");
        inner();
      }
      terms_.push_back({Op::select});
    } else {
      expect(",", "since it takes two values or more");
      do {
        inner();
        terms_.push_back({name == "min" ? Op::min : Op::max});
      } while (take(","));
    }
    expect(")", "to close the call");
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
  Expression terms_;
};

}  // namespace

InputError expression_error(std::string_view text, std::size_t at, const std::string& message) {
  constexpr std::size_t kContext = 50;
  const std::size_t first = at > kContext ? at - kContext : 0;
  const std::string lead = first > 0 ? "..." : "";
  std::string shown(text.substr(first, at - first + kContext));
  std::replace_if(shown.begin(), shown.end(), [](char letter) { return letter >= 0 && letter < ' '; }, ' ');
  return InputError(fmt::format("{}\n    {}{}{}\n    {}^", message, lead, shown,
                                at + kContext < text.size() ? "..." : "", std::string(lead.size() + at - first, ' ')));
}

Expression parse_expression(std::string_view text) {
  if (text.size() > kMaxExpressionLength) {
    throw InputError(
        fmt::format("{} characters is past the limit of 4,096 in an expression. Shorten it.", text.size()));
  }
  return Parser(text).parse();
}

const std::vector<std::string>& reserved_words() {
  static const std::vector<std::string> words{"yes", "no", "random", "first", "and", "or",
                                              "not", "if", "min",    "max",   "abs"};
  return words;
}

}  // namespace lifesim
