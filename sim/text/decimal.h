// Numbers exactly as they were written, where a double would round.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lifesim {

struct Decimal {
  bool negative = false;
  std::string digits;  // with no zero at either end; empty for zero
  std::int64_t exponent = 0;

  bool whole() const { return digits.empty() || exponent >= 0; }
};

// As in 20000, -1.5, .5 or 2e4.
std::optional<Decimal> parse_decimal(std::string_view text);

// The whole number nearest to the product, halves away from zero; nothing when it has more than 18 digits.
// `value` must be within ±10^17.
std::optional<std::int64_t> rounded_product(std::int64_t value, const Decimal& factor);

}  // namespace lifesim
