#pragma once

#include <string_view>

#include "sim/input/records/fields.h"

namespace lifesim {

// Which mark the writer probably uses before decimals. Sheets with semicolons come from decimal-comma countries.
enum class DecimalMark { point, comma, either };

// A whole number as people and spreadsheets write it: $20,000, 20 000, 20000.00, 20.000,00, 20K or 2e4.
Reading read_typed_number(std::string_view text, const FieldSpec& field, DecimalMark mark);

}  // namespace lifesim
