#include "sim/text/number_words.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "sim/text/decimal.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// Marks are dropped only between groups of three digits, so that 1,5 is never taken for 15, nor 0,150 for 150.
std::string without_group_marks(std::string_view text) {
  const auto is_digit_at = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
  std::string digits;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool groups = at > text.find_first_of("123456789") && is_digit_at(at - 1) && is_digit_at(at + 1) &&
                        is_digit_at(at + 2) && is_digit_at(at + 3) && !is_digit_at(at + 4);
    if (!groups || (text[at] != ',' && text[at] != '_')) digits += text[at];
  }
  return digits;
}

}  // namespace

int take_suffix_power(std::string& text, std::string_view allowed) {
  constexpr std::string_view kSuffixes = "kmbgt";
  constexpr std::array<int, 5> kPowers{3, 6, 9, 9, 12};
  const char letter = text.empty() ? ' ' : static_cast<char>(std::tolower(static_cast<unsigned char>(text.back())));
  if (allowed.find(letter) == std::string_view::npos) return 0;
  text.pop_back();
  return kPowers.at(kSuffixes.find(letter));
}

std::uint64_t parse_count(std::string_view text, const std::string& where, std::uint64_t least, std::uint64_t most) {
  constexpr std::int64_t kMostZeros = 20;
  const std::string fix = fmt::format("Give a whole number from {} to {}.", least, fmt::group_digits(most));
  std::string plain = without_group_marks(text);
  const int power = take_suffix_power(plain, "kmbgt");
  std::optional<Decimal> decimal = parse_decimal(plain);
  if (decimal) decimal->exponent += power;
  if (!decimal || !decimal->whole()) refuse(where, in_quotes(text) + " is not a whole number", fix);
  if (power == 0 && plain.size() > 4 && plain.find('.') == plain.size() - 4 &&
      plain.find_first_of("eE") == std::string::npos) {
    refuse(where, in_quotes(text) + " could have a decimal point or a thousands mark", "Write it without the point.");
  }

  const std::string digits =
      "0" + decimal->digits + std::string(std::clamp<std::int64_t>(decimal->exponent, 0, kMostZeros), '0');
  std::uint64_t count = 0;
  const bool fits = std::from_chars(digits.data(), digits.data() + digits.size(), count).ec == std::errc{};
  if ((decimal->negative && !decimal->digits.empty()) || (fits && count < least))
    refuse(where, in_quotes(text) + " is too small", fix);
  if (!fits || count > most)
    refuse(where, fmt::format("{} is past the limit of {}", in_quotes(text), fmt::group_digits(most)), fix);
  return count;
}

std::optional<double> read_real(std::string_view text) {
  const bool percent = text.ends_with('%');
  std::string plain =
      without_group_marks(text.substr(text.starts_with('+'), text.size() - text.starts_with('+') - percent));
  if (const int power = percent ? -2 : take_suffix_power(plain); power != 0) plain += fmt::format("e{}", power);
  double number = 0;
  const auto [end, error] = fast_float::from_chars(plain.data(), plain.data() + plain.size(), number);
  if (error != std::errc{} || end != plain.data() + plain.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

double parse_real(std::string_view text, const std::string& where) {
  const std::optional<double> number = read_real(text);
  if (!number) refuse(where, in_quotes(text) + " is not a number", "Give one such as 15, 20k, 0.005 or 0.5%.");
  return *number;
}

std::string plain_number(double number) { return fmt::format("{:.12g}", number + 0.0); }

}  // namespace lifesim
