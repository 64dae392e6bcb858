#pragma once

#include <string>
#include <string_view>

namespace lifesim::report {

// Text as one RFC 4180 field in valid UTF-8, which a spreadsheet will not run as a formula. Not for numbers.
std::string csv_cell(std::string_view text);

// What must open a file that holds `text`. Excel reads UTF-8 only after a byte-order mark; ASCII needs none, and gets
// none.
std::string_view csv_opening(std::string_view text);

}  // namespace lifesim::report
