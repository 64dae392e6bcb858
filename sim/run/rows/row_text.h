// Rows as lines of cells between commas.
#pragma once

#include "sim/run/rows/row_sink.h"

namespace lifesim {

// For each column, the cell to write for each of its codes, or none for a column of whole numbers.
using CellTexts = std::vector<std::vector<std::string>>;

// A missing value is an empty cell.
std::string rows_as_text(const RowBlock& block, const CellTexts& texts);

}  // namespace lifesim
