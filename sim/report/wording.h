// Numbers and users' text as they read in a sentence or a cell.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/report/document.h"
#include "sim/text/commas.h"
#include "sim/text/printable.h"

namespace lifesim::report {

// The value alone, with as many digits as its interval earns: 26.21%
std::string value_text(const Figure& figure);
// The interval alone, or nothing when there is none: ±0.09
std::string interval_text(const Figure& figure);
// The value and its interval: 26.21% ±0.09, or 0.10% (0.03 to 0.36) when the interval is lopsided.
std::string figure_text(const Figure& figure);
// $20,000 or -$500 with a sign, and 20,000 gold with a word.
std::string money_text(double amount, const std::string& currency);
}  // namespace lifesim::report
