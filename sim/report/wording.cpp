#include "sim/report/wording.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "sim/report/numbers.h"

namespace lifesim::report {
namespace {

constexpr int most_percent_decimals = 4;
constexpr int most_number_decimals = 9;

// A figure in the units it is read in.
struct Reading {
  Unit unit = Unit::number;
  double value = 0;
  double low = 0;
  double high = 0;
  int decimals = 0;

  double half_width() const { return high / 2 - low / 2; }
  // Anything narrower is rounding error.
  bool has_interval() const { return half_width() > 1e-13 * std::abs(value); }
  bool lopsided() const { return std::abs((high - value) - (value - low)) > 0.3 * half_width(); }
  double last_digit() const { return std::pow(10.0, -decimals); }
};

int leading_power(double number) {
  // The nudge keeps 0.1 from counting as 0.0999….
  return number == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(number)) + 1e-9));
}

// Two digits of a half-width that starts with 1 or 2, otherwise one. Whole numbers keep two, which cost no room.
int decimals_earned(double half_width) {
  const int decimals = -leading_power(half_width / 3);
  return decimals >= 0 ? decimals : std::min(0, 1 - leading_power(half_width));
}

int decimals_without_interval(double value, Unit unit) {
  if (unit == Unit::share) return std::max(1, 1 - leading_power(std::min(std::abs(value), std::abs(100 - value))));
  if (unit == Unit::points) return std::max(1, 1 - leading_power(value));
  return value == std::round(value) ? 0 : std::max(1, 2 - leading_power(value));
}

std::optional<Reading> reading_of(const Figure& figure) {
  const double factor = display_factor(figure.unit);
  const auto scaled = [&](std::optional<double> number) { return number ? if_finite(*number * factor) : number; };
  const auto value = scaled(figure.estimate.value);
  if (!value) return std::nullopt;

  Reading reading{figure.unit, *value, *value, *value};
  const auto low = scaled(figure.estimate.low);
  const auto high = scaled(figure.estimate.high);
  if (low && high && figure.unit != Unit::exact) {
    reading.low = *low;
    reading.high = *high;
  }
  const int wanted =
      reading.has_interval() ? decimals_earned(reading.half_width()) : decimals_without_interval(*value, figure.unit);
  reading.decimals = std::min(wanted, factor == 1 ? most_number_decimals : most_percent_decimals);
  return reading;
}

// Fifteen digits are all that a double holds of a decimal number: any more are noise.
std::string exact_text(double value) {
  std::string text = decimal_text(value, std::clamp(14 - leading_power(value), 0, 30));
  if (text.find('.') == std::string::npos || text.find('e') != std::string::npos) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

// Only "never" reads 0 and only "always" reads 100.
std::string percent_text(const Reading& reading) {
  const double digit = reading.last_digit();
  if (reading.value == 0 || reading.value == 100) return decimal_text(reading.value, 0);
  if (reading.value > 0 && reading.value < digit / 2) return "<" + decimal_text(digit, reading.decimals);
  if (reading.value < 100 && reading.value > 100 - digit / 2) return ">" + decimal_text(100 - digit, reading.decimals);
  return decimal_text(reading.value, reading.decimals);
}

std::string reading_text(const Reading& reading) {
  switch (reading.unit) {
    case Unit::share: return percent_text(reading) + "%";
    case Unit::points: return decimal_text(reading.value, reading.decimals, true) + " pts";
    case Unit::exact: return exact_text(reading.value);
    default: return decimal_text(reading.value, reading.decimals, is_difference(reading.unit));
  }
}

std::string bounds_text(const Reading& reading) {
  const bool share = reading.unit == Unit::share;
  const double digit = reading.last_digit();
  const auto bound = [&](double number) {
    const bool at_an_end = share && (std::abs(number) < digit / 2 || std::abs(100 - number) < digit / 2);
    return decimal_text(number, at_an_end ? 0 : reading.decimals, is_difference(reading.unit));
  };
  const double low = share ? std::min(reading.low, 100 - digit) : reading.low;
  const double high = share ? std::max(reading.high, digit) : reading.high;
  return "(" + bound(low) + " to " + bound(high) + ")";
}

// A currency that ends in a letter is a word.
std::string with_currency(std::string number, const std::string& currency) {
  if (currency.empty()) return number;
  if (std::isalpha(static_cast<unsigned char>(currency.back())) != 0) return number + " " + currency;
  return number.insert(number.find_first_not_of("+-"), currency);
}

}  // namespace

std::string money_text(double amount, const std::string& currency) {
  return with_currency(exact_text(amount), currency);
}

std::string value_text(const Figure& figure) {
  const auto reading = reading_of(figure);
  return reading ? with_currency(reading_text(*reading), figure.currency) : "n/a";
}

std::string interval_text(const Figure& figure) {
  const auto reading = reading_of(figure);
  if (!reading || !reading->has_interval()) return "";
  if (reading->lopsided()) return bounds_text(*reading);
  return "±" + decimal_text(std::max(reading->half_width(), reading->last_digit()), reading->decimals);
}

std::string figure_text(const Figure& figure) {
  const std::string interval = interval_text(figure);
  return interval.empty() ? value_text(figure) : value_text(figure) + " " + interval;
}

}  // namespace lifesim::report
