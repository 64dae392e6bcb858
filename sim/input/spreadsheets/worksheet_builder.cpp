#include "sim/input/spreadsheets/worksheet_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "sim/input/spreadsheets/zip_archive.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

constexpr std::size_t kMostWorkbookCells = 1'000'000;
constexpr std::size_t kMostWorkbookText = std::size_t{16} << 20;
constexpr std::size_t kMostWorksheets = 1000;
constexpr std::int64_t kLastSheetRow = 1 << 24;

std::span<GridRow> rows_within(std::vector<GridRow>& rows, const CellRange& range) {
  return {std::ranges::lower_bound(rows, range.row, {}, &GridRow::number),
          std::ranges::lower_bound(rows, range.row + range.rows, {}, &GridRow::number)};
}

auto first_cell_from(GridRow& row, std::int64_t column) {
  return std::ranges::lower_bound(row.cells, column, {}, &GridCell::column);
}

}  // namespace

void WorksheetBuilder::begin_sheet(std::string_view name, bool is_lost) {
  end_sheet();
  if (sheets_.size() == kMostWorksheets)
    refuse(file_, "the workbook is past the limit of 1,000 sheets", "Remove those that are not part of the edition.");
  sheets_.push_back({.name = std::string(name), .is_lost = is_lost});
}

void WorksheetBuilder::add(std::int64_t row, std::int64_t column, const GridCell& stored) {
  if (sheet_is_full()) return;
  spend(0, stored.text.size());
  GridCell cell = stored;
  cell.text = with_plain_newlines(trim_spaces(stored.text));
  if (cell.text.empty()) return;
  spend(1, 0);
  require_on_sheet({row, column});
  std::vector<GridRow>& rows = sheets_.back().grid.rows;
  if (rows.empty() || row > rows.back().number) {
    rows.push_back({static_cast<int>(row)});
  } else if (row < rows.back().number || column <= rows.back().cells.back().column) {
    refuse_damaged(file_, fmt::format("the cells of the sheet {} are out of order", in_quotes(sheets_.back().name)));
  }
  if (cell.holds == GridCell::Holds::number || cell.holds == GridCell::Holds::percentage) {
    // Spreadsheets show 15 digits, so that 1.1 times 50,000 is 55,000 and not a hair more.
    const std::optional<double> number = read_real(cell.text);
    if (number) cell.text = fmt::format("{:.15g}", *number + 0.0);
    if (!number) cell.holds = GridCell::Holds::error;
  }
  cell.column = static_cast<int>(column);
  rows.back().add(std::move(cell));
}

void WorksheetBuilder::merge(const CellRange& range) {
  require_on_sheet(range);
  spend(1, 0);
  merges_.push_back(range);
}

void WorksheetBuilder::spend(std::size_t cells, std::size_t bytes) {
  cells_ += cells;
  bytes_ += bytes;
  if (cells_ <= kMostWorkbookCells && bytes_ <= kMostWorkbookText) return;
  refuse(file_,
         fmt::format("the workbook is past the limit of {} filled cells or {} MiB of text",
                     with_commas(kMostWorkbookCells), kMostWorkbookText >> 20),
         "Remove the sheets that are not part of the edition.");
}

std::vector<NamedGrid> WorksheetBuilder::finish() {
  end_sheet();
  return std::move(sheets_);
}

void WorksheetBuilder::require_on_sheet(const CellRange& range) const {
  if (range.row >= 1 && range.rows >= 1 && range.row + range.rows - 1 <= kLastSheetRow && range.column >= 0 &&
      range.columns >= 1 && range.column + range.columns <= kSheetColumns)
    return;
  refuse_damaged(file_, fmt::format("a cell lies outside the sheet {}", in_quotes(sheets_.back().name)));
}

// A merged cell reads as it looks: it hides what lies under it, and its value stands in each row that it reaches. A row
// with nothing of its own is only the lower part of a tall one.
void WorksheetBuilder::end_sheet() {
  if (sheets_.empty()) return;
  sheets_.back().too_long = sheet_is_full();
  std::vector<GridRow>& rows = sheets_.back().grid.rows;
  for (const CellRange& range : merges_) {
    for (GridRow& row : rows_within(rows, range)) {
      spend(1, 0);
      const std::int64_t first_hidden = range.column + (row.number == range.row ? 1 : 0);
      row.cells.erase(first_cell_from(row, first_hidden), first_cell_from(row, range.column + range.columns));
    }
  }
  std::erase_if(rows, [](const GridRow& row) { return row.cells.empty(); });
  for (const CellRange& range : merges_) {
    const std::span<GridRow> reached = rows_within(rows, range);
    if (reached.empty() || reached[0].number != range.row || reached[0].at(static_cast<int>(range.column)) == nullptr)
      continue;
    GridCell& shown = *first_cell_from(reached[0], range.column);
    shown.columns_merged = static_cast<int>(range.columns);
    for (GridRow& row : reached.subspan(1)) {
      spend(0, shown.text.size());
      row.too_wide = row.too_wide || row.cells.size() >= kMostCellsInRow;
      if (!row.too_wide) row.cells.insert(first_cell_from(row, range.column), shown);
    }
  }
  merges_.clear();
}

}  // namespace lifesim
