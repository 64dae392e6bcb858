// The cells of one sheet, from a CSV file or a workbook.
#pragma once

#include <string>
#include <vector>

namespace lifesim {

// Far above the columns that a board can use. It bounds the work on a file that is not a sheet at all.
inline constexpr std::size_t kMostCellsInRow = 256;

struct GridCell {
  // A CSV file has only text. The text of a number or a percentage is its plain value, so 0.9 for 90%.
  enum class Holds : char { text, number, percentage, date, time, error, uncalculated_formula };

  int column = 0;  // from 0
  std::string text;
  Holds holds = Holds::text;
  bool is_formula = false;
  bool sums_up = false;  // its formula takes a total or the like of its own column
  int columns_merged = 1;
};

struct GridRow {
  int number = 0;               // from 1, as a spreadsheet shows it
  std::vector<GridCell> cells;  // those that are not blank, from left to right
  bool too_wide = false;        // it has more than kMostCellsInRow, and the rest are not kept

  void add(GridCell cell);
  // Null when that cell is blank.
  const GridCell* at(int column) const;
};

struct Grid {
  std::vector<GridRow> rows;  // without the blank ones
  int bad_quote_row = 0;      // where reading stopped at a quote that is not closed properly; 0 when it did not
};

// "A" for 0, as in a spreadsheet.
std::string column_letters(int column);
// As in "board.csv: row 6, column C".
std::string place_of_row(const std::string& sheet, const GridRow& row);
std::string place_of_cell(const std::string& sheet, const GridRow& row, int column);

// Throws an InputError if any row has lost cells.
void refuse_wide_rows(const Grid& grid, const std::string& sheet);

}  // namespace lifesim
