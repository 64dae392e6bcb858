#include "sim/input/sheets/grid.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/text/messages.h"

namespace lifesim {

void GridRow::add(GridCell cell) {
  too_wide = too_wide || cells.size() == kMostCellsInRow;
  if (!too_wide) cells.push_back(std::move(cell));
}

const GridCell* GridRow::at(int column) const {
  const auto found = std::ranges::lower_bound(cells, column, {}, &GridCell::column);
  return found != cells.end() && found->column == column ? &*found : nullptr;
}

std::string column_letters(int column) {
  return (column < 26 ? "" : column_letters(column / 26 - 1)) + static_cast<char>('A' + column % 26);
}

std::string place_of_row(const std::string& sheet, const GridRow& row) {
  return fmt::format("{}: row {}", sheet, row.number);
}

std::string place_of_cell(const std::string& sheet, const GridRow& row, int column) {
  return fmt::format("{}, column {}", place_of_row(sheet, row), column_letters(column));
}

void refuse_wide_rows(const Grid& grid, const std::string& sheet) {
  for (const GridRow& row : grid.rows) {
    if (!row.too_wide) continue;
    refuse(place_of_row(sheet, row), fmt::format("the row is past the limit of {} filled cells", kMostCellsInRow),
           "Remove the columns that are not part of the edition.");
  }
}

}  // namespace lifesim
