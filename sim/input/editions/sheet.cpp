#include "sim/input/editions/sheet.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <set>

#include "engine/core/errors.h"
#include "sim/input/json/json_file.h"
#include "sim/input/sheets/cell.h"
#include "sim/input/sheets/csv_grid.h"
#include "sim/input/sheets/footers.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

constexpr std::size_t kRowsSearchedForHeader = 50;
constexpr std::size_t kRowsSearchedForFooters = 4;
constexpr std::size_t kBytesSearchedForHeader = 1 << 18;

struct SheetHeader {
  char separator = ',';
  std::size_t index = 0;  // among the rows that are not blank
  std::size_t keys = 0;   // the headings that are keys
};

// The row near the top that names the most keys.
SheetHeader find_header_row(const Grid& grid, const Fields& fields) {
  SheetHeader best;
  for (std::size_t index = 0; index < std::min(grid.rows.size(), kRowsSearchedForHeader); ++index) {
    std::set<const FieldSpec*> keys;
    for (const GridCell& cell : grid.rows[index].cells) keys.insert(field_headed(fields, cell.text));
    keys.erase(nullptr);
    if (keys.size() > best.keys) best = {.index = index, .keys = keys.size()};
  }
  return best;
}

// The separator is the one that gives the best header. Excel's "sep=;" line is skipped like a title.
SheetHeader find_sheet_header(std::string_view text, const Fields& fields) {
  SheetHeader best;
  const bool names_separator = text.starts_with("sep=") && text.find_first_of(",;\t", 4) == 4;
  for (const char separator : names_separator ? text.substr(4, 1) : ",;\t") {
    const Grid top = read_grid(text.substr(0, kBytesSearchedForHeader), separator, kRowsSearchedForHeader);
    const SheetHeader header = find_header_row(top, fields);
    if (header.keys > best.keys) best = {separator, header.index, header.keys};
  }
  return best;
}

class SheetReader {
 public:
  SheetReader(Draft& draft, const Place& part, const std::string& file)
      : draft_(draft), part_(part), fields_(fields_at(*draft.edition.spec, part)), origin_(draft.sheets[part.deck]) {
    origin_.file = file;
  }

  void read_csv(std::string_view text) {
    const SheetHeader header = find_sheet_header(text, fields_);
    const Grid grid = read_grid(text, header.separator, kRowsSearchedForHeader + kMaxSpaces + 1);
    if ((grid.bad_quote_row > 0 || header.keys == 0) && trim_spaces(text).find_first_of("[{") == 0) {
      refuse(origin_.file, "it holds JSON, but a board or deck in a file of its own must be a CSV sheet",
             "Paste the list into the edition in place of the file's name, or save the rows as CSV.");
    }
    if (grid.bad_quote_row > 0) {
      refuse(fmt::format("{}: row {}", origin_.file, grid.bad_quote_row),
             "a quote is not closed at the end of its cell", "Close it, and double each quote inside a quoted cell.");
    }
    if (header.separator != ',') mark_ = header.separator == ';' ? DecimalMark::comma : DecimalMark::either;
    read_table(grid, header);
  }

  void read_worksheet(const Grid& grid) {
    in_workbook_ = true;
    mark_ = DecimalMark::either;
    read_table(grid, find_header_row(grid, fields_));
  }

 private:
  void read_table(const Grid& grid, const SheetHeader& header) {
    refuse_wide_rows(grid, origin_.file);
    if (header.keys == 0 || header.index >= grid.rows.size()) {
      refuse(origin_.file, grid.rows.empty() ? "the sheet is empty" : "there is no header row",
             fmt::format("Begin with a row that names the columns: {}", fmt::join(names_of(fields_), ",")));
    }
    for (std::size_t index = 0; index < header.index; ++index) note_skipped(grid.rows[index]);
    if (!read_header(grid.rows[header.index])) {
      draft_.complete = false;
      return;
    }
    std::vector<GridRow> body;
    for (const GridRow& row : std::span(grid.rows).subspan(header.index + 1)) {
      note_unheaded_cells(row);
      if (!in_workbook_ || !is_aside(row)) body.push_back(row);
    }
    if (admit_rows(draft_, part_, body.size())) read_body(body);
    report_unheaded_cells();
  }

  std::string where(const GridRow& row) const { return place_of_row(origin_.file, row); }
  std::string where(const GridRow& row, const GridCell& cell) const {
    return place_of_cell(origin_.file, row, cell.column);
  }

  // A row of one cell is a title. A longer one may be data that sorting moved above the header, so it earns a warning.
  void note_skipped(const GridRow& row) {
    if (row.cells.size() < 2) return;
    draft_.warnings.add(where(row), "the row is above the header, so it is skipped",
                        "Move it down, unless it is a title.");
  }

  // In a workbook, what stands beyond a blank column is the designer's own working.
  int first_gap_after_keys(const GridRow& header) const {
    int gap = 0;
    for (const GridCell& cell : header.cells) {
      if (cell.column == gap || field_headed(fields_, cell.text) != nullptr) gap = cell.column + cell.columns_merged;
    }
    return gap;
  }

  // Whether every column that each row needs is there.
  bool read_header(const GridRow& row) {
    const int end_of_table = in_workbook_ ? first_gap_after_keys(row) : std::numeric_limits<int>::max();
    for (const GridCell& cell : row.cells) {
      if (cell.column > end_of_table) break;
      const FieldSpec* field = field_headed(fields_, cell.text);
      if (heads_remarks(cell.text)) {
        draft_.warnings.add(where(row, cell), fmt::format("the column {} is not read", in_quotes(cell.text)),
                            "Put words that replays should show under 'name'.");
      } else if (field == nullptr) {
        draft_.errors.add(where(row, cell), "unknown column " + in_quotes(cell.text),
                          suggest_key(cell.text, fields_) + " Head a column of remarks 'notes'.");
      } else if (!origin_.columns.emplace(field->name, cell.column).second) {
        draft_.errors.add(where(row, cell), fmt::format("duplicate column '{}'", field->name), "Keep one of them.");
        field = nullptr;
      }
      columns_[cell.column] = field;
    }
    bool whole = true;
    for (const FieldSpec& field : fields_) {
      if (!field.required || origin_.columns.contains(std::string(field.name))) continue;
      draft_.errors.add(where(row), fmt::format("the column '{}' is missing", field.name), "Add it to the header.");
      whole = false;
    }
    return whole;
  }

  // A row of a workbook that is no space or card: a note beside the table, a banner merged across it, or bare formulas
  // under it, such as totals without a label.
  bool is_aside(const GridRow& row) {
    std::vector<const GridCell*> cells;
    for (const auto& [key, column] : origin_.columns) {
      if (const GridCell* cell = row.at(column)) cells.push_back(cell);
    }
    if (cells.empty()) return true;
    const auto is_under_first = [&](const auto& key) {
      return key.second >= cells[0]->column && key.second < cells[0]->column + cells[0]->columns_merged;
    };
    if (cells.size() == 1 && std::ranges::count_if(origin_.columns, is_under_first) > 1) return true;
    if (row.at(origin_.columns.at("id")) != nullptr || !std::ranges::all_of(cells, &GridCell::is_formula)) return false;
    draft_.warnings.add(where(row), "the row has formulas and no id, so it is skipped",
                        "Give it an id, unless it holds totals.");
    return true;
  }

  // A row that is surely a footer is left out, so that it causes no other fault.
  void read_body(std::span<const GridRow> rows) {
    std::vector<Record>& records = rows_at(draft_.edition.data, part_);
    int gaps = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const GridRow& row = rows[index];
      const bool first_gap = index > 0 && row.number > rows[index - 1].number + 1 && ++gaps == 1;
      if (repeats_header(row)) {
        draft_.errors.add(where(row), "the row repeats the header", "Remove it.");
        continue;
      }
      const Place place{part_.part, part_.deck, static_cast<int>(records.size())};
      Faults faults;
      Record record = read_row(row, place, faults);
      std::optional<Fault> footer;
      if (rows.size() - index <= kRowsSearchedForFooters) footer = footer_fault(record, records, first_gap);
      if (footer && !footer->warning) {
        (in_workbook_ ? draft_.warnings : draft_.errors)
            .add(fmt::format("{} (id {})", where(row), in_quotes(record.id())),
                 footer->problem + (in_workbook_ ? ", so it is skipped" : ""),
                 part_.deck.empty() ? "Remove it, or give it a 'kind'." : footer->fix);
        continue;
      }
      if (footer && index + 1 == rows.size()) faults.push_back({place, footer->problem, footer->fix, true});
      draft_.faults.insert(draft_.faults.end(), faults.begin(), faults.end());
      records.push_back(std::move(record));
      origin_.row_numbers.push_back(row.number);
    }
  }

  void note_unheaded_cells(const GridRow& row) {
    for (const GridCell& cell : row.cells) {
      if (columns_.contains(cell.column)) continue;
      const auto [entry, first] = unheaded_.try_emplace(cell.column);
      if (first) entry->second = {where(row, cell), cell.text};
      if (!first) entry->second.other_rows.push_back(row.number);
    }
  }

  // In a CSV file such a cell may be half of a value that was split at a separator. In a workbook it cannot be.
  void report_unheaded_cells() {
    for (const auto& [column, cells] : unheaded_) {
      const std::string others = other_rows_note(cells.other_rows);
      if (in_workbook_) {
        draft_.warnings.add(cells.where,
                            fmt::format("the cell {} is outside the table, so it is not read", in_quotes(cells.text)),
                            "Head its column with a key, unless it is a note." + others);
      } else {
        draft_.errors.add(
            cells.where, fmt::format("the cell {} is under no heading", in_quotes(cells.text)),
            "Remove it, or put quotes round a value that holds the separator, as in \"20,000\"." + others);
      }
    }
  }

  bool repeats_header(const GridRow& row) const {
    return row.cells.size() > 1 && std::ranges::all_of(row.cells, [&](const GridCell& cell) {
             const auto column = columns_.find(cell.column);
             return column != columns_.end() && column->second == field_headed(fields_, cell.text);
           });
  }

  Record read_row(const GridRow& row, Place place, Faults& faults) {
    Record record;
    for (const GridCell& cell : row.cells) {
      const auto column = columns_.find(cell.column);
      const FieldSpec* field = column == columns_.end() ? nullptr : column->second;
      if (field == nullptr) continue;
      Reading reading = read_cell(cell, *field, mark_);
      if (reading.value) record.values.emplace(field->name, std::move(*reading.value));
      place.key = field->name;
      if (!reading.problem.empty()) faults.push_back({place, reading.problem, reading.fix});
    }
    return record;
  }

  // The first cell of a column that has no heading, and the rows of the rest.
  struct UnheadedCells {
    std::string where;
    std::string text;
    std::vector<int> other_rows;
  };

  Draft& draft_;
  Place part_;
  Fields fields_;
  SheetOrigin& origin_;
  std::map<int, const FieldSpec*> columns_;  // null under a heading that is not a key
  std::map<int, UnheadedCells> unheaded_;
  DecimalMark mark_ = DecimalMark::point;
  bool in_workbook_ = false;
};

// A column with blanks in it is often saved as decimals, which turns the id 15 into 15.0.
void restore_numeric_links(std::vector<Record>& board) {
  std::set<std::string_view> ids;
  for (const Record& space : board) ids.insert(space.id());
  const auto restore = [&](std::string& id) {
    const std::size_t point = id.find_last_not_of('0');
    if (point == std::string::npos || (id[point] != '.' && id[point] != ',') || ids.contains(id)) return;
    if (point > 0 && ids.contains(id.substr(0, point))) id.resize(point);
  };
  for (Record& space : board) {
    if (space.has("target")) restore(std::get<std::string>(space.values["target"]));
    if (space.has("next")) std::ranges::for_each(std::get<std::vector<std::string>>(space.values["next"]), restore);
  }
}

}  // namespace

std::string load_sheet(const std::filesystem::path& path) {
  return with_plain_newlines(decode_text(read_file(path), path.string()));
}

void read_sheet(Draft& draft, const Place& part, const std::string& file, std::string_view text) {
  SheetReader(draft, part, file).read_csv(text);
  if (part.part == Place::Part::board) restore_numeric_links(draft.edition.data.board);
}

void read_sheet(Draft& draft, const Place& part, const std::string& label, const Grid& worksheet) {
  SheetReader(draft, part, label).read_worksheet(worksheet);
  if (part.part == Place::Part::board) restore_numeric_links(draft.edition.data.board);
}

}  // namespace lifesim
