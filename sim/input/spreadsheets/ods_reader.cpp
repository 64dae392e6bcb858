// OpenDocument spreadsheets, where one part holds every sheet and each cell states its type.
#include <algorithm>

#include "sim/input/sheets/cell.h"
#include "sim/input/spreadsheets/formats.h"
#include "sim/input/spreadsheets/xlsx_values.h"
#include "sim/input/spreadsheets/xml_reader.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

// A cell that is text has its words in the paragraphs inside it, unless they are given here.
GridCell ods_cell(const XmlElement& element) {
  using Holds = GridCell::Holds;
  const std::string_view type = element["value-type"];
  const auto cell = [&](std::string_view text, Holds holds) {
    return GridCell{0, std::string(text), holds, !element["formula"].empty()};
  };
  // The first is LibreOffice's mark, and the second Gnumeric's.
  if (element.has("value-type", "error") || !element["error-value"].empty())
    return cell(element["error-value"], Holds::error);
  if (type == "float" || type == "currency") return cell(element["value"], Holds::number);
  if (type == "percentage") return cell(element["value"], Holds::percentage);
  if (type == "date") return cell(element["date-value"].substr(0, 10), Holds::date);
  if (type == "time") return cell("", Holds::time);
  return cell(element[type == "boolean" ? "boolean-value" : "string-value"], Holds::text);
}

class OdsReader {
 public:
  OdsReader(const std::string& file, WorksheetBuilder& builder) : file_(file), builder_(builder) {}

  void open(const XmlElement& element) {
    if (skipped_depth_ > 0) return;
    if (cell_depth_ > 0) return open_in_cell(element);
    if (element.name == "table" && element.parent == "spreadsheet") {
      builder_.begin_sheet(element["name"]);
      in_sheet_ = true;
      row_ = 1;
    } else if (!in_sheet_) {
      return;
    } else if (element.name == "shapes") {
      skipped_depth_ = element.depth;
    } else if (element.name == "table-row") {
      rows_repeated_ = count_of(element, "number-rows-repeated");
      column_ = 0;
    } else if (element.name == "table-cell" || element.name == "covered-table-cell") {
      open_cell(element);
    }
  }

  void text(const XmlElement& inside, std::string_view text) {
    if (cell_depth_ > 0 && skipped_depth_ == 0 && inside.depth > cell_depth_) paragraphs_ += text;
  }

  void close(const XmlElement& element) {
    if (skipped_depth_ > 0) {
      if (element.depth == skipped_depth_) skipped_depth_ = 0;
    } else if (cell_depth_ > 0) {
      if (element.depth == cell_depth_) close_cell();
    } else if (in_sheet_ && element.name == "table-row") {
      close_row();
    } else if (element.name == "table" && element.parent == "spreadsheet") {
      in_sheet_ = false;
    }
  }

 private:
  struct RepeatedCell {
    GridCell cell;
    std::int64_t column;
    int repeats;
  };

  int count_of(const XmlElement& element, std::string_view attribute) const {
    const std::optional<int> count = element[attribute].empty() ? 1 : xml_count(element[attribute]);
    if (!count) refuse_damaged(file_, "a count of rows, columns or spaces is not a number");
    return *count;
  }

  void open_cell(const XmlElement& element) {
    cell_depth_ = element.depth;
    cell_ = {ods_cell(element), column_, count_of(element, "number-columns-repeated")};
    cell_.cell.sums_up = sums_up_column(element["formula"], column_);
    lacks_value_ = element["value-type"].empty();
    paragraphs_.clear();
    const CellRange merged{row_, column_, count_of(element, "number-rows-spanned"),
                           count_of(element, "number-columns-spanned")};
    if (merged.rows > 1 || merged.columns > 1) builder_.merge(merged);
  }

  // Comments and drawings lie in the cell too, and have paragraphs of their own.
  void open_in_cell(const XmlElement& element) {
    if (element.depth == cell_depth_ + 1 ? element.name != "p" && element.name != "h" : element.name == "annotation") {
      skipped_depth_ = element.depth;
    } else if (element.depth == cell_depth_ + 1 || element.name == "line-break") {
      paragraphs_ += '\n';
    } else if (element.name == "tab") {
      paragraphs_ += '\t';
    } else if (element.name == "s") {
      const int spaces = count_of(element, "c");
      builder_.spend(0, spaces);
      paragraphs_.append(spaces, ' ');
    }
  }

  void close_cell() {
    cell_depth_ = 0;
    column_ += cell_.repeats;
    GridCell& cell = cell_.cell;
    if (cell.is_formula && lacks_value_ && paragraphs_.empty()) {
      cell.holds = GridCell::Holds::uncalculated_formula;
      cell.text = "=";
    }
    // Excel stores an error as the number 0, and only shows what it is.
    const std::string_view shown = trim_spaces(paragraphs_);
    if (cell.holds != GridCell::Holds::text && is_error_text(shown, true)) {
      cell.holds = GridCell::Holds::error;
      cell.text.clear();
    }
    if (cell.text.empty()) cell.text = shown;
    if (cell.text.empty() && cell.holds != GridCell::Holds::text) cell.text = "?";
    // One cell more than a row may hold is enough to mark it as too wide.
    const int room = static_cast<int>(kMostCellsInRow) + 1 - cells_in_row_;
    cell_.repeats = trim_spaces(cell.text).empty() ? 0 : std::min(cell_.repeats, room);
    cells_in_row_ += cell_.repeats;
    if (cell_.repeats > 0) cells_.push_back(std::move(cell_));
  }

  void close_row() {
    for (int repeat = 0; repeat < rows_repeated_ && !cells_.empty() && !builder_.sheet_is_full(); ++repeat) {
      for (const RepeatedCell& run : cells_) {
        for (int copy = 0; copy < run.repeats; ++copy) builder_.add(row_ + repeat, run.column + copy, run.cell);
      }
    }
    row_ += rows_repeated_;
    cells_.clear();
    cells_in_row_ = 0;
  }

  const std::string& file_;
  WorksheetBuilder& builder_;
  bool in_sheet_ = false;
  int cell_depth_ = 0;     // 0 outside a cell
  int skipped_depth_ = 0;  // of the element whose content is passed over
  std::int64_t row_ = 1;
  std::int64_t column_ = 0;
  int rows_repeated_ = 1;
  std::vector<RepeatedCell> cells_;  // of the open row
  int cells_in_row_ = 0;
  RepeatedCell cell_{};
  bool lacks_value_ = false;
  std::string paragraphs_;
};

}  // namespace

void read_ods(ZipReader& zip, WorksheetBuilder& builder) {
  OdsReader reader(zip.file(), builder);
  read_xml(zip, "content.xml",
           {[&](const XmlElement& element) { reader.open(element); },
            [&](const XmlElement& inside, std::string_view text) { reader.text(inside, text); },
            [&](const XmlElement& element) { reader.close(element); }});
}

}  // namespace lifesim
