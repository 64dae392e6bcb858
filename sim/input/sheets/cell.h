// A value as the text of a sheet's cell or of a --set word, and back.
#pragma once

#include <string>
#include <string_view>

#include "sim/input/sheets/grid.h"
#include "sim/input/sheets/typed_number.h"

namespace lifesim {

// Lower case without spaces, hyphens or underscores, so that "Pay Day" matches pay_day.
std::string loose_spelling(std::string_view word);

// The field that a heading names in any such spelling, or null.
const FieldSpec* field_headed(const Fields& fields, std::string_view heading);
// Whether it is 'notes' or the like.
bool heads_remarks(std::string_view heading);

// Whether it is how a spreadsheet shows an error, such as #REF!. What a formula gave is known by its shape alone.
bool is_error_text(std::string_view text, bool is_computed = false);
// Whether it is written in the language of effects, whatever its names mean.
bool is_effect(std::string_view text);

// The items of a list written with commas, semicolons, slashes or spaces where bars belong.
std::vector<std::string> items_without_bars(std::string_view text);

Reading read_cell(std::string_view text, const FieldSpec& field, DecimalMark mark);
// The same, for a cell that a workbook may have stored as a number, a date or an error.
Reading read_cell(const GridCell& cell, const FieldSpec& field, DecimalMark mark);

// A workbook marks its text as text, so there it needs no guard against being run.
enum class CellFor { csv, workbook };

// Text that read_cell reads back exactly, and that no spreadsheet runs as a formula.
std::string cell_of(const Value& value, CellFor use = CellFor::csv);

}  // namespace lifesim
