#include "engine/language/scanner.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <utility>

#include "engine/language/parsed_once.h"

namespace lifesim {
namespace {

constexpr std::array<std::string_view, 5> kSpaces{" ", "\t", "\r", "\u00a0", "\u202f"};
constexpr std::array<std::string_view, 9> kQuotes{"\"", "'", "“", "”", "„", "‘", "’", "«", "»"};
// What autocorrection turns a sign into.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kOtherSpellings{
    {{"-", "−"}, {"-", "–"}, {"-=", "−="}, {"-=", "–="}, {"*", "×"}, {">=", "≥"}, {"<=", "≤"}, {"!=", "≠"}}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
char lower_case(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }
bool starts_name(char letter) { return (lower_case(letter) >= 'a' && lower_case(letter) <= 'z') || letter == '_'; }
bool continues_name(char letter) { return starts_name(letter) || is_digit(letter) || letter == '.'; }
bool is_trailing_byte(char byte) { return (byte & 0xc0) == 0x80; }

// The length of the one of `choices` that `text` begins with, or 0.
template <class Choices>
std::size_t leading(std::string_view text, const Choices& choices) {
  const auto found = std::ranges::find_if(choices, [&](std::string_view choice) { return text.starts_with(choice); });
  return found == choices.end() ? 0 : found->size();
}

}  // namespace

TextError::TextError(std::string_view text, std::size_t offset, const std::string& sentences)
    : InputError(sentences + "\n" + caret_under(text, offset)), at(offset), message(sentences) {}

std::string caret_under(std::string_view text, std::size_t at) {
  constexpr std::size_t kContext = 50;
  const std::size_t line = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  const std::size_t line_end = std::min(text.find('\n', at), text.size());
  std::size_t first = std::max(line, at - std::min(at, kContext));
  std::size_t last = std::min(line_end, at + kContext);
  while (first < at && is_trailing_byte(text[first])) ++first;
  while (last < line_end && is_trailing_byte(text[last])) ++last;

  std::string shown(text.substr(first, last - first));
  std::ranges::replace_if(shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
  const std::string lead = first > line ? "..." : "";
  const std::size_t columns = at - first - std::ranges::count_if(text.substr(first, at - first), is_trailing_byte);
  return fmt::format("    {}{}{}\n    {}^", lead, shown, last < line_end ? "..." : "",
                     std::string(lead.size() + columns, ' '));
}

bool is_plain_name(std::string_view word) {
  return !word.empty() && starts_name(word.front()) &&
         std::ranges::all_of(word, [](char letter) { return starts_name(letter) || is_digit(letter); });
}

std::string suggest_name(std::string_view name, std::vector<std::string> known) {
  const auto has_owner = [](std::string_view word) { return word.find('.') != std::string_view::npos; };
  if (has_owner(name) && std::ranges::any_of(known, has_owner)) std::erase_if(known, std::not_fn(has_owner));
  return suggest(name, known);
}

std::size_t Scanner::place() {
  while (at_ < text_.size() && (text_[at_] <= '#' || text_[at_] > '~')) {
    if (const std::size_t space = text_[at_] == ' ' ? 1 : leading(text_.substr(at_), kSpaces); space > 0) {
      at_ += space;
    } else if (text_[at_] == '\n' && (!in_effect() || brackets_ > 0)) {
      ++at_;
    } else if (text_[at_] == '#' && in_effect()) {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else {
      break;
    }
  }
  return at_;
}

void Scanner::skip_lines() {
  while (peek() == '\n') ++at_;
}

bool Scanner::take_bytes(std::string_view bytes) {
  if (!text_.substr(at_).starts_with(bytes)) return false;
  at_ += bytes.size();
  return true;
}

bool Scanner::take(std::string_view word) {
  const std::string_view next = text_.substr(place(), word.size());
  // Most tries fail at the first letter. Other spellings begin outside ASCII.
  if (next.empty() || ((next.front() & 0x80) == 0 && lower_case(next.front()) != lower_case(word.front())))
    return false;
  if (!starts_name(word.front())) {
    return take_bytes(word) || std::ranges::any_of(kOtherSpellings, [&](const auto& spelling) {
             return spelling.first == word && take_bytes(spelling.second);
           });
  }
  const std::size_t end = at_ + word.size();
  const bool same = in_effect() ? std::ranges::equal(next, word, {}, lower_case) : next == word;
  if (!same || (end < text_.size() && continues_name(text_[end]))) return false;
  at_ = end;
  return true;
}

bool Scanner::sees(std::string_view word) {
  const std::size_t start = place();
  const bool found = take(word);
  at_ = start;
  return found;
}

void Scanner::expect(std::string_view word, std::string_view why) {
  if (!take(word)) fail(fmt::format("'{}' is missing here, {}.", word, why));
}

Word Scanner::expect_name(std::string_view of_what) {
  std::optional<Word> word = take_name();
  if (!word) fail(fmt::format("a name is missing here. Write {}.", of_what));
  return *word;
}

std::string_view Scanner::digits_around_comma() {
  if (peek() != ',' || at_ != number_end_ || number_end_ == 0) return {};
  std::size_t end = at_;
  while (end + 1 < text_.size() && text_[end] == ',' && is_digit(text_[end + 1]))
    end = std::min(text_.find_first_not_of("0123456789", end + 1), text_.size());
  return end == at_ ? std::string_view() : text_.substr(number_start_, end - number_start_);
}

std::optional<Word> Scanner::take_name() {
  if (!starts_name(peek())) return std::nullopt;
  const std::size_t start = at_;
  while (at_ < text_.size() && continues_name(text_[at_])) ++at_;
  return Word{std::string(text_.substr(start, at_ - start)), start};
}

std::optional<Word> Scanner::take_quoted() {
  const std::size_t start = place();
  const std::size_t opening = leading(text_.substr(start), kQuotes);
  if (opening == 0) return std::nullopt;
  const auto is_single = [&](std::size_t at) {
    return leading(text_.substr(at), std::array<std::string_view, 3>{"'", "‘", "’"}) > 0;
  };
  for (std::size_t end = start + opening; end < text_.size() && text_[end] != '\n'; ++end) {
    const std::size_t closing = leading(text_.substr(end), kQuotes);
    if (closing == 0 || is_single(end) != is_single(start)) continue;
    at_ = end + closing;
    return Word{std::string(text_.substr(start + opening, end - start - opening)), start};
  }
  fail_at(start, "this quote is not closed. Close it on the same line.");
}

std::optional<double> Scanner::take_number() {
  const std::size_t start = place() + (peek() == '$' ? 1 : 0);
  if (start == text_.size() || (!is_digit(text_[start]) && text_[start] != '.')) return std::nullopt;
  double number = 0;
  const auto [end, error] = fast_float::from_chars(text_.data() + start, text_.data() + text_.size(), number);
  if (error != std::errc{} || !std::isfinite(number))
    fail("this is not a number that can be held. Write one such as 250, 0.5 or 1e6.");
  number_start_ = start;
  number_end_ = at_ = end - text_.data();
  const std::string_view digits = text_.substr(start, at_ - start);
  if (const int zeros = take_bytes("k") || take_bytes("K") ? 3 : take_bytes("M") ? 6 : 0; zeros > 0) {
    // Read again with an exponent, since multiplying would make 4.35k fall short of 4350.
    const std::string scaled = fmt::format("{}e{}", digits, zeros);
    const auto again = fast_float::from_chars(scaled.data(), scaled.data() + scaled.size(), number);
    if (!std::isfinite(number) || again.ptr != scaled.data() + scaled.size()) --at_;
  }
  if (at_ < text_.size() && text_[at_] == '.') fail("a full stop is out of place. Remove it.");
  if (at_ < text_.size() && continues_name(text_[at_]))
    fail("a number runs into a name. A number is written as 2500, 20k or 1.5M, and a product with '*'.");
  if (at_ == number_end_) doubt_number(digits, start);
  return number;
}

// Much of Europe writes ten thousand as 10.000.
void Scanner::doubt_number(std::string_view number, std::size_t start) {
  const std::size_t point = number.find('.');
  const bool starts_with_zero = number.front() == '0';
  if (point >= 1 && point <= 3 && !starts_with_zero && number.size() == point + 4 && number.ends_with("00")) {
    doubts.push_back({start, fmt::format("the point in {} could mark thousands or decimals. Write {}{} or {}.", number,
                                         number.substr(0, point), number.substr(point + 1),
                                         number.substr(0, number[point + 1] == '0' ? point : point + 2))});
  } else if (number == "000" && (start == 0 || text_[start - 1] != ',')) {
    doubts.push_back({start, "000 looks like the end of a larger number. Write that with digits only, or write 0."});
  }
}

std::optional<std::pair<int, int>> Scanner::take_dice() {
  const char* const end = text_.data() + text_.size();
  std::pair<int, int> dice;
  if (!is_digit(peek())) return std::nullopt;
  const auto count = std::from_chars(text_.data() + at_, end, dice.first);
  if (count.ec != std::errc{} || end - count.ptr < 2 || lower_case(*count.ptr) != 'd' || !is_digit(count.ptr[1]))
    return std::nullopt;
  const auto sides = std::from_chars(count.ptr + 1, end, dice.second);
  if (sides.ec != std::errc{} || (sides.ptr != end && continues_name(*sides.ptr))) return std::nullopt;
  at_ = sides.ptr - text_.data();
  return dice;
}

void Scanner::fail_on_nesting() {
  fail(fmt::format("the nesting is past the limit of {}. Simplify the {}.", kMaxExpressionNesting,
                   in_effect() ? "effect" : "expression"));
}

namespace {

Outline read_outline(std::string_view effect) {
  Outline outline;
  Scanner scanner(effect, Scanner::Language::effect);
  bool parted = false;
  const auto add = [&](const std::string& token) {
    const bool needed = !outline.canonical.empty() && !outline.canonical.ends_with('{') && token != "}";
    outline.canonical += (std::exchange(parted, false) && needed ? ";" : " ") + token;
  };
  while (!scanner.at_end()) {
    const std::size_t start = scanner.place();
    try {
      if (scanner.take(";") || scanner.take("\n")) {
        parted = true;
      } else if (const std::optional<Word> name = scanner.take_name()) {
        add(outline.names.emplace_back(name->text));
      } else if (const std::optional<Word> quoted = scanner.take_quoted()) {
        add('"' + outline.quoted.emplace_back(quoted->text) + '"');
      } else if (const auto dice = scanner.take_dice()) {
        add(fmt::format("{}d{}", dice->first, dice->second));
      } else if (const std::optional<double> number = scanner.take_number()) {
        add(fmt::format("{}", *number));
      } else {
        const auto sign =
            std::ranges::find_if(kOtherSpellings, [&](const auto& pair) { return scanner.take(pair.first); });
        add(std::string(sign != kOtherSpellings.end() ? sign->first : effect.substr(start, 1)));
        if (sign == kOtherSpellings.end()) scanner.go_back_to(start + 1);
      }
    } catch (const TextError&) {
      break;  // the parser will report it
    }
  }
  return outline;
}

}  // namespace

Outline outline_of(std::string_view effect) {
  return parsed_once(effect, [&] { return read_outline(effect); });
}

}  // namespace lifesim
