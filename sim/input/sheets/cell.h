// A value as the text of a sheet's cell or of a --set word, and back.
#pragma once

#include <string>
#include <string_view>

#include "sim/input/sheets/typed_number.h"

namespace lifesim {

// Lower case without spaces, hyphens or underscores, so that "Pay Day" matches pay_day.
std::string loose_spelling(std::string_view word);

// The items of a list written with commas, semicolons, slashes or spaces where bars belong.
std::vector<std::string> items_without_bars(std::string_view text);

Reading read_cell(std::string_view text, const FieldSpec& field, DecimalMark mark);

// Text that read_cell reads back exactly, and that no spreadsheet runs as a formula.
std::string cell_of(const Value& value);

}  // namespace lifesim
