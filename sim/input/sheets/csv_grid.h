// The cells of a CSV file, whatever its separator.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lifesim {

struct GridCell {
  int column = 0;
  std::string text;
};

struct GridRow {
  int number = 0;               // from 1, as a spreadsheet shows it
  std::vector<GridCell> cells;  // the first 32 that are not blank
};

struct Grid {
  std::vector<GridRow> rows;  // without the blank ones
  int bad_quote_row = 0;      // where reading stopped at a quote that is not closed properly; 0 when it did not
};

// `text` has plain newlines. Rows after the first `most_rows` are dropped.
Grid read_grid(std::string_view text, char separator, std::size_t most_rows);

}  // namespace lifesim
