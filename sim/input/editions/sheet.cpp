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
    if (!read_header(grid.rows[header.index])) {
      draft_.complete = false;
      return;
    }
    std::vector<GridRow> body;
    for (const GridRow& row : std::span(grid.rows).subspan(header.index + 1)) {
      if (repeats_header(row)) {
        draft_.errors.add(where(row), "the row repeats the header", "Remove it.");
      } else if (!in_workbook_ || !is_aside(row)) {
        body.push_back(row);
      }
    }
    if (!admit_rows(draft_, part_, body.size())) return;
    read_body(body);
    check_titles(std::span(grid.rows).first(header.index + 1));
    for (const GridRow& row : std::span(grid.rows).subspan(header.index + 1))
      note_unheaded_cells(row, grid.rows[header.index]);
    report_unheaded_cells();
  }

  std::vector<Record>& records() const { return rows_at(draft_.edition.data, part_); }
  std::string_view row_noun() const { return part_.deck.empty() ? "space" : "card"; }
  std::string where(const GridRow& row) const { return place_of_row(origin_.file, row); }
  std::string where(const GridRow& row, const GridCell& cell) const {
    return place_of_cell(origin_.file, row, cell.column);
  }

  // A card that is only an id is told from a title by being in order with the header and all the other ids.
  bool is_sorted_with_header(std::span<const GridRow> top) const {
    std::vector<std::string> ids;
    for (const GridRow& row : top) {
      const GridCell* id = row.at(origin_.columns.at("id"));
      if (id == nullptr || row.number != top[0].number + std::ssize(ids)) return false;
      ids.push_back(loose_spelling(id->text));
    }
    for (const Record& card : records()) ids.push_back(loose_spelling(card.id()));
    const bool has_like = std::ranges::any_of(records(), [](const Record& card) { return card.values.size() == 1; });
    return ids.size() > 2 && (has_like || records().empty()) &&
           ids[0].find(loose_spelling(part_.deck)) == std::string::npos &&
           (std::ranges::is_sorted(ids) || std::ranges::is_sorted(ids, std::greater()));
  }

  // Sorting a sheet with its header puts some rows above that. The header is the last of `top`.
  void check_titles(std::span<const GridRow> top) {
    std::vector<const GridRow*> misplaced;
    for (std::size_t index = 0; index + 1 < top.size(); ++index) {
      Faults ignored;
      const Record row = read_row(top[index], part_, ignored);
      const bool has_data =
          row.has("effect") || std::ranges::any_of(row.values, [](const auto& entry) {
            return std::holds_alternative<std::int64_t>(entry.second) || std::holds_alternative<bool>(entry.second);
          });
      const bool apart = top.back().number - top[index].number >= std::ssize(top.subspan(index));
      const bool fits =
          row.has("kind") || (!part_.deck.empty() && (has_data || is_sorted_with_header(top.subspan(index))));
      if (fits && could_be_card(row, records(), apart)) misplaced.push_back(&top[index]);
    }
    if (misplaced.empty()) return;
    std::vector<int> others;
    for (const GridRow* row : std::span(misplaced).subspan(1)) others.push_back(row->number);
    draft_.errors.add(
        where(*misplaced[0]),
        fmt::format("it looks like a {}, but is above the header in row {}", row_noun(), top.back().number),
        "Move the header above it or, if it is a title, put it all in one cell." + other_rows_note(others));
    draft_.complete = false;
  }

  // In a workbook, what stands beyond a blank column may be the designer's own working.
  int first_gap_after_keys(const GridRow& header) const {
    int gap = 0;
    for (const GridCell& cell : header.cells) {
      if (cell.column == gap || field_headed(fields_, cell.text) != nullptr) gap = cell.column + cell.columns_merged;
    }
    return gap;
  }

  // Of a key that the header lacks.
  bool is_misspelt_key(const std::string& heading, const GridRow& header) const {
    std::vector<std::string> lacking = names_of(fields_);
    for (const GridCell& cell : header.cells) {
      if (const FieldSpec* field = field_headed(fields_, cell.text)) std::erase(lacking, field->name);
    }
    return suggest(loose_spelling(heading), lacking).starts_with("Did you mean");
  }

  // Whether every column that each row needs is there.
  bool read_header(const GridRow& row) {
    const int end_of_table = in_workbook_ ? first_gap_after_keys(row) : std::numeric_limits<int>::max();
    for (const GridCell& cell : row.cells) {
      if (cell.column > end_of_table && !heads_remarks(cell.text) && !is_misspelt_key(cell.text, row)) continue;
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

  std::vector<const GridCell*> cells_in_table(const GridRow& row) const {
    std::vector<const GridCell*> cells;
    for (const auto& [key, column] : origin_.columns) {
      if (const GridCell* cell = row.at(column)) cells.push_back(cell);
    }
    return cells;
  }

  bool spans_keys(const GridCell& cell) const {
    return std::ranges::count_if(origin_.columns, [&](const auto& key) {
             return key.second >= cell.column && key.second < cell.column + cell.columns_merged;
           }) > 1;
  }

  // A row of a workbook that is no space or card: a note beside the table, or a banner merged across it.
  bool is_aside(const GridRow& row) const {
    const std::vector<const GridCell*> cells = cells_in_table(row);
    return cells.empty() || (cells.size() == 1 && spans_keys(*cells[0]));
  }

  // A cell that cannot be read is still filled, and a count under 'kind' is no kind.
  Record as_it_looks(const GridRow& row) const {
    Faults faults;
    Record record = read_row(row, part_, faults);
    for (const Fault& fault : faults) record.values.emplace(fault.place.key, std::string());
    for (const auto& [key, column] : origin_.columns) {
      if (row.at(column) != nullptr && row.at(column)->sums_up && (key == "kind" || key == "effect"))
        record.values.erase(key);
    }
    return record;
  }

  // A footer is left out, so that it causes no other fault.
  void read_body(std::span<const GridRow> rows) {
    std::vector<Record> looks;
    for (const GridRow& row : rows) looks.push_back(as_it_looks(row));
    const auto follows_blank = [&](std::size_t index) {
      return index > 0 && index < rows.size() && rows[index].number > rows[index - 1].number + 1;
    };
    // In a sheet that is double-spaced, a blank row says nothing.
    const bool gaps_tell = !follows_blank(1) || !follows_blank(2);
    std::size_t group = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const GridRow& row = rows[index];
      const std::vector<const GridCell*> cells = cells_in_table(row);
      const bool after_gap = gaps_tell && follows_blank(index);
      const std::optional<Footer> footer =
          footer_in(looks[index], {.above = records(),
                                   .below = std::span(looks).subspan(index + 1),
                                   .group = group,
                                   .after_gap = after_gap,
                                   .before_gap = gaps_tell && follows_blank(index + 1),
                                   .all_formulas = in_workbook_ && std::ranges::all_of(cells, &GridCell::is_formula),
                                   .sums_up = std::ranges::any_of(cells, &GridCell::sums_up)});
      if (footer || after_gap) group = records().size();
      if (footer) {
        report_footer(row, looks[index], *footer);
        continue;
      }
      records().push_back(read_row(row, {part_.part, part_.deck, static_cast<int>(records().size())}, draft_.faults));
      origin_.row_numbers.push_back(row.number);
    }
  }

  void report_footer(const GridRow& row, const Record& record, const Footer& footer) {
    const bool skipped = in_workbook_ && footer.sure;
    const std::string_view mark = record.id().empty()   ? "an id"
                                  : part_.deck.empty()  ? "a 'kind'"
                                  : record.has("count") ? "an id like the others"
                                                        : "a 'count' of 1";
    (skipped ? draft_.warnings : draft_.errors)
        .add(where(row) + (record.id().empty() ? "" : fmt::format(" (id {})", in_quotes(record.id()))),
             fmt::format("it looks like {}{}", footer.what, skipped ? ", so it is skipped" : ""),
             fmt::format("Remove it. If it is a {}, give it {}.", row_noun(), mark));
  }

  // Whether a cell outside the table reads as a value of that key, and not as a remark or a piece of working.
  bool could_fill(const GridCell& cell, const FieldSpec& field) const {
    if (field.type == FieldSpec::Type::script) return is_effect(cell.text);
    const std::optional<Value> value = cell.is_formula ? std::nullopt : read_cell(cell, field, mark_).value;
    if (!value) return false;
    if (field.type == FieldSpec::Type::flag) return cell.holds == GridCell::Holds::text;
    const auto is_id = [&](const std::string& id) { return find_row(records(), id) >= 0; };
    if (field.name == "next") return std::ranges::all_of(std::get<std::vector<std::string>>(*value), is_id);
    if (field.name == "target") return is_id(std::get<std::string>(*value));
    return field.own || field.name == "count" || (field.name == "kind" && !part_.deck.empty());
  }

  void note_unheaded_cells(const GridRow& row, const GridRow& header) {
    const bool is_in_table = std::ranges::binary_search(origin_.row_numbers, row.number);
    for (const GridCell& cell : row.cells) {
      if (columns_.contains(cell.column)) continue;
      UnheadedCells& cells = unheaded_[cell.column];
      if (!cells.where.empty()) cells.other_rows.push_back(row.number);
      if (cells.where.empty()) cells = {where(row, cell), cell.text};
      if (!in_workbook_ || cells.key != nullptr) continue;
      // Under a heading of its own, a cell is not one that has slipped out of a column.
      const auto wants_it = [&](const FieldSpec& field) {
        const auto column = origin_.columns.find(field.name);
        const bool is_open =
            column == origin_.columns.end() || (header.at(cell.column) == nullptr && row.at(column->second) == nullptr);
        return is_open && (is_in_table || field.type == FieldSpec::Type::script) && could_fill(cell, field);
      };
      const auto field = std::ranges::find_if(fields_, wants_it);
      if (field != fields_.end()) cells = {where(row, cell), cell.text, &*field};
    }
  }

  // In a CSV file such a cell may be half of a value that was split at a separator.
  void report_unheaded_cells() {
    for (const auto& [column, cells] : unheaded_) {
      const std::string others = other_rows_note(cells.other_rows);
      const std::string cell = "the cell " + in_quotes(cells.text);
      if (!in_workbook_) {
        draft_.errors.add(
            cells.where, cell + " is under no heading",
            "Head its column, remove it, or put quotes round a value that holds the separator, as in \"20,000\"." +
                others);
      } else if (cells.key != nullptr) {
        draft_.errors.add(
            cells.where,
            fmt::format("{} could be the {}'s '{}', but no key heads its column", cell, row_noun(), cells.key->name),
            "Put it under its key, or head the column 'notes'.");
      } else {
        draft_.warnings.add(cells.where, cell + " is outside the table, so it is not read",
                            "Head its column with a key, unless it is a note." + others);
      }
    }
  }

  bool repeats_header(const GridRow& row) const {
    return row.cells.size() > 1 && std::ranges::all_of(row.cells, [&](const GridCell& cell) {
             const auto column = columns_.find(cell.column);
             return column != columns_.end() && column->second == field_headed(fields_, cell.text);
           });
  }

  // As the 000 of an unquoted 1,000, which lands in the next column.
  bool is_split_number(const GridRow& row, const GridCell& cell, const FieldSpec& field) const {
    const auto is_digits = [](const GridCell* part, std::size_t fewest) {
      return part != nullptr && part->text.size() >= fewest && part->text.size() <= 3 &&
             part->text.find_first_not_of("0123456789") == std::string::npos;
    };
    if (mark_ != DecimalMark::point || !is_digits(&cell, 3) || !is_digits(row.at(cell.column - 1), 1)) return false;
    const auto before = columns_.find(cell.column - 1);
    return before != columns_.end() && before->second != nullptr && before->second->type == FieldSpec::Type::number &&
           (field.type == FieldSpec::Type::number ? cell.text[0] == '0' : field.name == "name");
  }

  Record read_row(const GridRow& row, Place place, Faults& faults) const {
    Record record;
    for (const GridCell& cell : row.cells) {
      const auto column = columns_.find(cell.column);
      const FieldSpec* field = column == columns_.end() ? nullptr : column->second;
      if (field == nullptr) continue;
      Reading reading = read_cell(cell, *field, mark_);
      if (reading.value && field->type == FieldSpec::Type::number && spans_keys(cell))
        reading = {std::nullopt, "the number is merged across columns",
                   "Unmerge it, and fill each cell that it covers."};
      if (is_split_number(row, cell, *field)) {
        reading = {std::nullopt, fmt::format("{} looks like the end of a number that a comma has split", cell.text),
                   "Take the comma out, or put quotes round the number, as in \"20,000\"."};
      }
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
    const FieldSpec* key = nullptr;  // one that the cell could be meant for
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
