#include "sim/input/sheets/typed_number.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/text/decimal.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

constexpr std::size_t kLongestTypedNumber = 100;

struct BareNumber {
  std::string text;  // each space, apostrophe or underscore in it has become one plain space
  bool negative = false;
  bool dollars = false;
};

bool strip_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim_spaces(text.substr(prefix.size()));
  return true;
}

bool strip_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text = trim_spaces(text.substr(0, text.size() - suffix.size()));
  return true;
}

// Accountants write a negative amount in brackets.
bool strip_negation(std::string_view& text) {
  if (text.ends_with(')')) return strip_prefix(text, "(") && strip_suffix(text, ")");
  return strip_prefix(text, "-") || strip_prefix(text, "\u2212") || strip_prefix(text, "\u2013");
}

BareNumber without_sign_and_currency(std::string_view text) {
  BareNumber number;
  number.negative = strip_negation(text);
  if (!number.negative) strip_prefix(text, "+");
  for (const std::string_view currency : {"$", "\u00a3", "\u20ac", "\u00a5"}) {
    if (!strip_prefix(text, currency) && !strip_suffix(text, currency)) continue;
    number.dollars = currency == "$";
    number.negative = number.negative || strip_negation(text);
    break;
  }
  while (!text.empty()) {
    std::size_t gap = leading_space(text);
    for (const std::string_view separator : {"'", "_", "\u2019"}) {
      if (text.starts_with(separator)) gap = separator.size();
    }
    number.text += gap > 0 ? ' ' : text.front();
    text.remove_prefix(std::max<std::size_t>(gap, 1));
  }
  return number;
}

// The digits of 1,000,000 or 10,00,000; "?" when the groups are of other sizes.
std::string ungrouped(std::string digits) {
  const std::size_t first = digits.find_first_of(" ,.");
  if (first == std::string::npos) return digits;
  const char separator = digits[first];
  if (first == 0 || first > 3 || digits[0] == '0' || digits.size() - digits.rfind(separator) != 4) return "?";
  for (std::size_t at = first, next = 0; (next = digits.find(separator, at + 1)) != std::string::npos; at = next) {
    if (next - at != 3 && next - at != 4) return "?";
  }
  std::erase(digits, separator);
  return digits.find_first_not_of("0123456789") == std::string::npos ? digits : "?";
}

// The number with a decimal point and no groups; nothing when its one mark could be either.
std::optional<std::string> plain_spelling(const BareNumber& number, DecimalMark mark) {
  const std::string& text = number.text;
  const std::size_t last = text.find_last_of(",.");
  if (last == std::string::npos || text.find(text[last]) != last) return ungrouped(text);
  const std::string before = text.substr(0, last);
  const std::string after = text.substr(last + 1);
  const bool could_group = !before.empty() && before.size() <= 3 && before[0] != '0' &&
                           (before + after).find_first_not_of("0123456789") == std::string::npos;
  const bool comma = text[last] == ',';
  if (could_group && after.size() == 3) {
    if (comma && (mark != DecimalMark::comma || number.dollars)) return before + after;
    return std::nullopt;
  }
  if (could_group && comma && mark == DecimalMark::point) return std::nullopt;
  return ungrouped(before) + "." + after;
}

}  // namespace

Reading read_typed_number(std::string_view text, const FieldSpec& field, DecimalMark mark) {
  const auto fault = [&](const std::string& problem) {
    const std::string_view bars = field.type == FieldSpec::Type::numbers ? ", with | between them" : "";
    return Reading{std::nullopt, in_quotes(text) + problem, fmt::format("Use {}{}.", expected_form(field), bars)};
  };
  if (text.size() > kLongestTypedNumber) return fault(" is too long for a number");
  BareNumber bare = without_sign_and_currency(text);
  const int power = take_suffix_power(bare.text);
  if (power > 0 && bare.text.ends_with(' ')) bare.text.pop_back();
  const std::optional<std::string> plain = plain_spelling(bare, mark);
  if (!plain && field.type == FieldSpec::Type::number) {
    return {std::nullopt,
            fmt::format("{} is ambiguous: the '{}' could mark thousands or decimals", in_quotes(text),
                        bare.text[bare.text.find_last_of(",.")]),
            "Write the number with digits only."};
  }
  std::optional<Decimal> decimal = plain ? parse_decimal((bare.negative ? "-" : "+") + *plain) : std::nullopt;
  if (!decimal) return fault(" is not a number");
  decimal->exponent += power;
  if (!decimal->whole() && field.type == FieldSpec::Type::real)
    return {std::nullopt, in_quotes(text) + " is not a plain decimal", "Write it with a point, as in 0.15."};
  if (!decimal->whole()) return fault(" is not a whole number");
  const std::optional<std::int64_t> number = rounded_product(1, *decimal);
  if (!number) return fault(" is past the limit of " + with_commas(bare.negative ? field.min : field.max));
  return read_value(*number, FieldSpec::number(field.name, field.meaning, field.min, field.max));
}

}  // namespace lifesim
