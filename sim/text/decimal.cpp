#include "sim/text/decimal.h"

#include <algorithm>
#include <cstdlib>

namespace lifesim {
namespace {

constexpr std::int64_t kHugeExponent = 1'000'000'000;

bool take_minus_sign(std::string_view& text) {
  const bool minus = text.starts_with('-');
  if (minus || text.starts_with('+')) text.remove_prefix(1);
  return minus;
}

std::string_view take_digit_run(std::string_view& text) {
  const auto end = std::find_if(text.begin(), text.end(), [](char letter) { return letter < '0' || letter > '9'; });
  const std::string_view digits = text.substr(0, end - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

std::optional<Decimal> parse_decimal(std::string_view text) {
  Decimal number;
  number.negative = take_minus_sign(text);
  number.digits = take_digit_run(text);
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    const std::string_view fraction = take_digit_run(text);
    number.digits += fraction;
    number.exponent -= std::ssize(fraction);
  }
  if (number.digits.empty()) return std::nullopt;
  if (text.starts_with('e') || text.starts_with('E')) {
    text.remove_prefix(1);
    const bool minus = take_minus_sign(text);
    const std::string_view digits = take_digit_run(text);
    if (digits.empty()) return std::nullopt;
    std::int64_t power = 0;
    for (const char digit : digits) power = std::min(power * 10 + (digit - '0'), kHugeExponent);
    number.exponent += minus ? -power : power;
  }
  if (!text.empty()) return std::nullopt;
  for (; number.digits.ends_with('0'); ++number.exponent) number.digits.pop_back();
  number.digits.erase(0, number.digits.find_first_not_of('0'));
  return number;
}

std::optional<std::int64_t> rounded_product(std::int64_t value, const Decimal& factor) {
  if (value == 0 || factor.digits.empty()) return 0;
  std::string product;  // digit values, the lowest first
  std::int64_t carry = 0;
  for (std::size_t left = factor.digits.size(); left > 0 || carry > 0; carry /= 10) {
    if (left > 0) carry += std::abs(value) * (factor.digits[--left] - '0');
    product += static_cast<char>(carry % 10);
  }
  const std::int64_t whole_digits = std::ssize(product) + factor.exponent;
  if (whole_digits > 18) return std::nullopt;
  const auto digit_at = [&](std::int64_t power) -> std::int64_t {
    const std::int64_t index = power - factor.exponent;
    return index >= 0 && index < std::ssize(product) ? static_cast<unsigned char>(product[index]) : 0;
  };
  std::int64_t size = 0;
  for (std::int64_t power = whole_digits - 1; power >= 0; --power) size = size * 10 + digit_at(power);
  if (digit_at(-1) >= 5) ++size;
  return factor.negative != (value < 0) ? -size : size;
}

}  // namespace lifesim
