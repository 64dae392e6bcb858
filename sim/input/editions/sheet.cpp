#include "sim/input/editions/sheet.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "engine/core/errors.h"
#include "sim/input/json/json_file.h"
#include "sim/input/sheets/cell.h"
#include "sim/input/sheets/csv_grid.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

constexpr std::size_t kRowsSearchedForHeader = 50;
constexpr std::size_t kBytesSearchedForHeader = 1 << 18;

struct SheetHeader {
  char separator = ',';
  std::size_t index = 0;  // among the rows that are not blank
  std::size_t keys = 0;   // the headings that are keys
};

bool is_one_of_loosely(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), loose_spelling(word)) != words.end();
}

const FieldSpec* field_headed(const Fields& fields, std::string_view heading) {
  const std::string word = loose_spelling(heading);
  const auto found = std::find_if(fields.begin(), fields.end(),
                                  [&](const FieldSpec& field) { return loose_spelling(field.name) == word; });
  return found == fields.end() ? nullptr : &*found;
}

// The header is the row, under any separator, that names the most keys. Excel's "sep=;" line is skipped like a title.
SheetHeader find_sheet_header(std::string_view text, const Fields& fields) {
  SheetHeader best;
  const bool names_separator = text.starts_with("sep=") && text.find_first_of(",;\t", 4) == 4;
  for (const char separator : names_separator ? text.substr(4, 1) : ",;\t") {
    const Grid top = read_grid(text.substr(0, kBytesSearchedForHeader), separator, kRowsSearchedForHeader);
    for (std::size_t index = 0; index < top.rows.size(); ++index) {
      std::set<const FieldSpec*> keys;
      for (const GridCell& cell : top.rows[index].cells) keys.insert(field_headed(fields, cell.text));
      keys.erase(nullptr);
      if (keys.size() > best.keys) best = {separator, index, keys.size()};
    }
  }
  return best;
}

class SheetReader {
 public:
  SheetReader(Draft& draft, const Place& part, const std::string& file)
      : draft_(draft), part_(part), fields_(fields_at(*draft.edition.spec, part)), origin_(draft.sheets[part.deck]) {
    origin_.file = file;
  }

  void read(std::string_view text) {
    const SheetHeader header = find_sheet_header(text, fields_);
    const Grid grid = read_grid(text, header.separator, kRowsSearchedForHeader + kMaxSpaces + 1);
    if (grid.bad_quote_row > 0) {
      refuse(fmt::format("{}: row {}", origin_.file, grid.bad_quote_row),
             "a quote is not closed at the end of its cell", "Close it, and double each quote inside a quoted cell.");
    }
    if (header.keys == 0 || header.index >= grid.rows.size()) {
      refuse(origin_.file, grid.rows.empty() ? "the sheet is empty" : "there is no header row",
             fmt::format("Begin with a row that names the columns: {}", fmt::join(names_of(fields_), ",")));
    }
    if (header.separator != ',') mark_ = header.separator == ';' ? DecimalMark::comma : DecimalMark::either;
    for (std::size_t index = 0; index < header.index; ++index) note_skipped(grid.rows[index]);
    if (!read_header(grid.rows[header.index])) {
      draft_.complete = false;
    } else if (admit_rows(draft_, part_, grid.rows.size() - header.index - 1)) {
      for (std::size_t index = header.index + 1; index < grid.rows.size(); ++index) read_row(grid.rows[index]);
    }
  }

 private:
  std::string where(const GridRow& row) const { return fmt::format("{}: row {}", origin_.file, row.number); }
  std::string where(const GridRow& row, const GridCell& cell) const {
    return fmt::format("{}, column {}", where(row), column_letters(cell.column));
  }

  // A row of one cell is a title. A longer one may be data that sorting moved above the header, so it earns a warning.
  void note_skipped(const GridRow& row) {
    if (row.cells.size() < 2) return;
    draft_.warnings.add(where(row), "the row is above the header, so it is skipped",
                        "Move it down, unless it is a title.");
  }

  // Whether every column that each row needs is there.
  bool read_header(const GridRow& row) {
    for (const GridCell& cell : row.cells) {
      const FieldSpec* field = field_headed(fields_, cell.text);
      if (is_one_of_loosely(cell.text, {"note", "notes", "comment", "comments", "remark", "remarks"})) {
        draft_.warnings.add(where(row, cell), fmt::format("the column {} is not read", in_quotes(cell.text)),
                            "Put words that replays should show under 'name'.");
      } else if (field == nullptr) {
        draft_.errors.add(where(row, cell), "unknown column " + in_quotes(cell.text),
                          suggest(cell.text, names_of(fields_)) + " Head a column of your own 'notes'.");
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

  void read_row(const GridRow& row) {
    std::vector<Record>& records = rows_at(draft_.edition.data, part_);
    const int index = static_cast<int>(records.size());
    Record& record = records.emplace_back();
    origin_.row_numbers.push_back(row.number);
    for (const GridCell& cell : row.cells) {
      const auto column = columns_.find(cell.column);
      if (column == columns_.end()) {
        draft_.errors.add(where(row, cell), fmt::format("the cell {} is under no heading", in_quotes(cell.text)),
                          "Remove it, or put quotes round a value that holds the separator, as in \"20,000\".");
      } else if (const FieldSpec* field = column->second) {
        Reading reading = read_cell(cell.text, *field, mark_);
        if (reading.value) record.values.emplace(field->name, std::move(*reading.value));
        if (reading.problem.empty()) continue;
        draft_.faults.push_back(
            {{part_.part, part_.deck, index, std::string(field->name)}, reading.problem, reading.fix});
      }
    }
  }

  Draft& draft_;
  Place part_;
  Fields fields_;
  SheetOrigin& origin_;
  std::map<int, const FieldSpec*> columns_;  // null under a heading that is not a key
  DecimalMark mark_ = DecimalMark::point;
};

// A column with blanks in it is often saved as decimals, which turns the id 15 into 15.0.
void restore_numeric_links(std::vector<Record>& board) {
  std::set<std::string_view> ids;
  for (const Record& space : board) ids.insert(space.id());
  for (Record& space : board) {
    if (!space.has("next")) continue;
    for (std::string& id : std::get<std::vector<std::string>>(space.values["next"])) {
      const std::size_t point = id.find_last_not_of('0');
      if (point == std::string::npos || (id[point] != '.' && id[point] != ',') || ids.contains(id)) continue;
      if (point > 0 && ids.contains(id.substr(0, point))) id.resize(point);
    }
  }
}

// A row of totals has all that a card needs, and would be played as one.
void check_not_totals(const std::vector<Record>& rows, Place place, Faults& faults) {
  if (rows.size() < 2 || !is_one_of_loosely(rows.back().id(), {"total", "totals", "grandtotal", "sum"})) return;
  const bool adds_up = std::any_of(rows.back().values.begin(), rows.back().values.end(), [&](const auto& entry) {
    std::int64_t sum = 0;
    for (std::size_t row = 0; row + 1 < rows.size(); ++row) sum += rows[row].number(entry.first);
    return sum != 0 && entry.second == Value(sum);
  });
  place.row = static_cast<int>(rows.size()) - 1;
  faults.push_back({place, "it looks like a row of totals", "Remove it, or give it another id.", !adds_up});
}

}  // namespace

void read_sheet(Draft& draft, const Place& part, const std::filesystem::path& path) {
  SheetReader(draft, part, path.string()).read(with_plain_newlines(decode_text(read_file(path), path.string())));
  check_not_totals(rows_at(draft.edition.data, part), part, draft.faults);
  if (part.part == Place::Part::board) restore_numeric_links(draft.edition.data.board);
}

}  // namespace lifesim
