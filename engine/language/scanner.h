// Reads the words and signs of an expression or an effect, however a spreadsheet has dressed them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/errors.h"

namespace lifesim {

inline constexpr int kMaxExpressionNesting = 32;

// A mistake at one place in a text. `what()` adds that part of the text, with a caret.
struct TextError : InputError {
  TextError(std::string_view text, std::size_t offset, const std::string& sentences);

  std::size_t at;
  std::string message;  // the problem, a full stop, and the fix
};

// Text that parses, but may not mean what its author did. It is refused, except in what a result has stored.
struct Doubt {
  std::size_t at = 0;
  std::string message;  // as a TextError's
};
using Doubts = std::vector<Doubt>;

// Two indented lines: the text around offset `at`, and a caret under it.
std::string caret_under(std::string_view text, std::size_t at);

struct Word {
  std::string text;
  std::size_t at = 0;  // the offset in the text

  bool empty() const { return text.empty(); }
};

// Letters, digits and _, with no digit first.
bool is_plain_name(std::string_view word);

// As `suggest`, but a name with an owner, such as rival.cash, is never told to drop it.
std::string suggest_name(std::string_view name, std::vector<std::string> known);

class Scanner {
 public:
  // In an effect a line break ends a statement, and # begins a comment.
  enum class Language { expression, effect };

  Scanner(std::string_view text, Language language) : text_(text), language_(language) {}

  bool in_effect() const { return language_ == Language::effect; }
  // Where the next word or sign begins.
  std::size_t place();
  void go_back_to(std::size_t at) { at_ = at; }
  bool at_end() { return place() == text_.size(); }
  // The next byte, or 0 at the end.
  char peek() { return at_end() ? '\0' : text_[at_]; }
  void skip_lines();

  // Each of these moves on only if that is what comes next. In an effect, `word` may be in either case.
  bool take(std::string_view word);
  std::optional<Word> take_name();  // dots included
  std::optional<Word> take_quoted();
  std::optional<double> take_number();
  std::optional<std::pair<int, int>> take_dice();  // how many, and their sides
  bool sees(std::string_view word);
  void expect(std::string_view word, std::string_view why);
  Word expect_name(std::string_view of_what);
  // The digits and commas around the comma that comes next, as in "10,000", if it touches a number on each side.
  std::string_view digits_around_comma();

  [[noreturn]] void fail(const std::string& message) { fail_at(place(), message); }
  [[noreturn]] void fail_at(std::size_t at, const std::string& message) const { throw TextError(text_, at, message); }

  template <class Parse>
  void nested(Parse parse) {
    if (++depth_ > kMaxExpressionNesting) fail_on_nesting();
    parse();
    --depth_;
  }

  // Inside round brackets a line break is only a space.
  template <class Parse>
  void bracketed(Parse parse) {
    ++brackets_;
    parse();
    skip_lines();
    --brackets_;
  }

  Doubts doubts;

 private:
  [[noreturn]] void fail_on_nesting();
  void doubt_number(std::string_view number, std::size_t start);
  bool take_bytes(std::string_view bytes);

  std::string_view text_;
  Language language_;
  std::size_t at_ = 0;
  std::size_t number_start_ = 0;  // of the latest number
  std::size_t number_end_ = 0;
  int depth_ = 0;
  int brackets_ = 0;
};

// The names and quoted texts of an effect, and a spelling of it that ignores spaces, comments and the style of quotes.
// It need not be a valid one.
struct Outline {
  std::vector<std::string> names;
  std::vector<std::string> quoted;
  std::string canonical;
};
Outline outline_of(std::string_view effect);

}  // namespace lifesim
