// How .xlsx files spell text, dates and the places of cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/input/spreadsheets/worksheet_builder.h"

namespace lifesim {

// A character that XML cannot hold is written as _x0007_.
std::string xlsx_escaped(std::string_view text);
std::string xlsx_unescaped(std::string_view text);

// A date or a time is only a number with a format that shows it so.
GridCell::Holds shown_by_format(std::string_view code);
GridCell::Holds shown_by_built_in_format(int id);
// As in 2026-01-02, from a count of days. Nothing when it is beyond the calendar.
std::optional<std::string> date_of_serial(std::string_view days, bool from_1904);

// From "B7", "B7:D9", "7:9" or "B:D".
std::optional<CellRange> xlsx_range(std::string_view reference);
// Whether a formula of either format takes the total, average or count of cells in that column of its own sheet.
bool sums_up_column(std::string_view formula, std::int64_t column);

}  // namespace lifesim
