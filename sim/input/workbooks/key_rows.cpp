#include "sim/input/workbooks/key_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/input/sheets/cell.h"

namespace lifesim {
namespace {

struct KeyColumns {
  int key = 0;
  int value = 0;
  const GridRow* header = nullptr;
};

// The search ends at the first key, but takes in its row, since a column of keys may be headed "name".
void find_key_header(const Grid& grid, const std::function<bool(const std::string&)>& is_key, KeyColumns& columns) {
  for (const GridRow& row : grid.rows) {
    for (const GridCell& cell : row.cells) {
      const std::string heading = loose_spelling(cell.text);
      if (cell.column == columns.key || (heading != "value" && heading != "values")) continue;
      columns = {columns.key, cell.column, &row};
      return;
    }
    if (const GridCell* key = row.at(columns.key); key != nullptr && is_key(key->text)) return;
  }
}

// A key of one plain word, such as "spinner", may well be a remark.
void check_for_second_list(const GridRow& row, const KeyColumns& columns, const std::string& sheet,
                           const std::function<bool(const std::string&)>& is_key, FaultLines& errors) {
  for (const GridCell& cell : row.cells) {
    const bool is_value =
        cell.column == (columns.header != nullptr ? columns.value : columns.key + 1) && row.at(columns.key) != nullptr;
    if (cell.column == columns.key || is_value || row.at(cell.column + 1) == nullptr ||
        cell.text.find_first_of("._") == std::string::npos || !is_key(cell.text))
      continue;
    if (row.at(columns.key) != nullptr && loose_spelling(row.at(columns.key)->text) == loose_spelling(cell.text))
      continue;
    errors.add(place_of_cell(sheet, row, cell.column),
               fmt::format("the key {} is outside the column of keys", in_quotes(cell.text)),
               fmt::format("Move it to column {}, with its value.", column_letters(columns.key)));
  }
}

}  // namespace

std::vector<KeyRow> read_key_rows(const Grid& grid, const std::string& sheet,
                                  const std::function<bool(const std::string&)>& is_key, FaultLines& errors,
                                  FaultLines& warnings) {
  std::map<int, int> keys_in;
  for (const GridRow& row : grid.rows) {
    for (const GridCell& cell : row.cells) {
      if (is_key(cell.text)) ++keys_in[cell.column];
    }
  }
  if (keys_in.empty()) return {};
  KeyColumns columns{std::ranges::max_element(keys_in, {}, [](const auto& entry) { return entry.second; })->first};
  find_key_header(grid, is_key, columns);

  std::vector<KeyRow> rows;
  for (const GridRow& row : grid.rows) {
    check_for_second_list(row, columns, sheet, is_key, errors);
    if (columns.header != nullptr && row.number <= columns.header->number) continue;
    const GridCell* key = row.at(columns.key);
    const int column =
        columns.header != nullptr ? columns.value : columns.key + (key != nullptr ? key->columns_merged : 1);
    const GridCell* value = row.at(column);
    if (key == nullptr && value != nullptr) {
      warnings.add(place_of_cell(sheet, row, column),
                   fmt::format("the cell {} has no key, so it is not read", in_quotes(value->text)),
                   "Give it one, unless it is a note.");
    }
    if (key == nullptr || heads_remarks(key->text) || (value == nullptr && !is_key(key->text))) continue;
    const bool next_is_headed = columns.header != nullptr && columns.header->at(column + 1) != nullptr;
    rows.push_back({key->text, value != nullptr ? *value : GridCell{}, place_of_cell(sheet, row, columns.key),
                    place_of_cell(sheet, row, column), row.at(column + 1) != nullptr && !next_is_headed});
  }
  return rows;
}

}  // namespace lifesim
