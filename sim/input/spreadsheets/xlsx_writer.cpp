#include "sim/input/spreadsheets/xlsx_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <memory>

#include "engine/core/errors.h"
#include "sim/input/spreadsheets/spreadsheet.h"
#include "sim/input/spreadsheets/xlsx_values.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

// Excel's limits.
constexpr std::size_t kLongestCellText = 32'767;
constexpr std::size_t kLongestHintOrList = 255;
constexpr std::size_t kTallestRow = 409;  // in points

constexpr std::size_t kWidestColumn = 80;  // in characters
constexpr std::size_t kLineHeight = 15;
constexpr lxw_row_t kLastRowIndex = kMostWorksheetRows - 1;
constexpr int kTextFormat = 49;

std::vector<std::size_t> line_lengths(std::string_view text) {
  std::vector<std::size_t> lengths;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    lengths.push_back(end - start);
  }
  return lengths;
}

// Left to itself, LibreOffice shows only the first line of an effect.
double height_of(const std::vector<TableCell>& row) {
  std::size_t most_lines = 1;
  for (const TableCell& cell : row) {
    std::size_t lines = 0;
    for (const std::size_t length : line_lengths(cell.text)) lines += 1 + length / kWidestColumn;
    most_lines = std::max(most_lines, lines);
  }
  return static_cast<double>(std::min(most_lines * kLineHeight, kTallestRow));
}

double width_of(const TableSheet& sheet, std::size_t column) {
  std::size_t longest = sheet.columns[column].heading.size();
  for (const std::vector<TableCell>& row : sheet.rows) {
    for (const std::size_t length : line_lengths(row[column].text)) longest = std::max(longest, length);
  }
  return static_cast<double>(std::clamp<std::size_t>(longest + 3, 10, kWidestColumn));
}

// libxlsxwriter 1.1 writes only to a file.
class XlsxWriter {
 public:
  XlsxWriter() {
    if (::close(::mkstemp(path_.data())) != 0) throw IoError(path_ + ": cannot write it");
    book_.reset(workbook_new(path_.c_str()));
    lxw_doc_properties properties{};
    properties.created = 1;  // not now, so that the same edition gives the same bytes
    workbook_set_properties(book_.get(), &properties);
    for (lxw_format*& look : looks_) {
      look = workbook_add_format(book_.get());
      format_set_align(look, LXW_ALIGN_VERTICAL_TOP);
    }
    heading_ = workbook_add_format(book_.get());
    for (lxw_format* text : {format_of(CellLook::text), format_of(CellLook::remark), heading_}) {
      format_set_num_format_index(text, kTextFormat);
      format_set_text_wrap(text);
    }
    format_set_align(format_of(CellLook::number_on_left), LXW_ALIGN_LEFT);
    format_set_font_color(format_of(CellLook::remark), 0x595959);
    format_set_bold(heading_);
    format_set_bg_color(heading_, 0xDDE6F0);
  }
  XlsxWriter(const XlsxWriter&) = delete;
  XlsxWriter& operator=(const XlsxWriter&) = delete;
  ~XlsxWriter() { ::unlink(path_.c_str()); }

  void add(const TableSheet& table) {
    const std::string label = "sheet " + in_quotes(table.name);
    if (table.rows.size() >= kLastRowIndex)
      refuse(label, "it has too many rows to be read back", "Export to a folder or a .json file.");
    sheet_ = workbook_add_worksheet(book_.get(), table.name.c_str());
    if (sheet_ == nullptr) refuse(label, "no sheet can have that name", "Export to a folder or a .json file.");
    worksheet_freeze_panes(sheet_, 1, 1);
    worksheet_ignore_errors(sheet_, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
      const TableColumn& column = table.columns[index];
      worksheet_set_column(sheet_, index, index, width_of(table, index), format_of(column.look));
      worksheet_write_string(sheet_, 0, index, xlsx_escaped(column.heading).c_str(), heading_);
      add_hint(index, column.hint);
      add_drop_down(1, kLastRowIndex, index, column.choices);
    }
    for (std::size_t row = 1; row <= table.rows.size(); ++row) {
      const std::vector<TableCell>& cells = table.rows[row - 1];
      worksheet_set_row(sheet_, row, height_of(cells), nullptr);
      for (int column = 0; column < std::ssize(cells); ++column) add_cell(label, row, column, cells[column]);
    }
  }

  std::string bytes() {
    if (const lxw_error error = workbook_close(book_.release()); error != LXW_NO_ERROR)
      throw IoError(fmt::format("the workbook could not be packed: {}", lxw_strerror(error)));
    std::ifstream file(path_, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }

 private:
  lxw_format* format_of(CellLook look) const { return looks_[static_cast<int>(look)]; }

  void add_cell(const std::string& label, lxw_row_t row, int column, const TableCell& cell) {
    add_drop_down(row, row, column, cell.choices);
    // The library would take <r>...</r> for markup. A space at the end prevents that, and is not read back.
    const std::string text = xlsx_escaped(cell.text) + (cell.text.ends_with("</r>") ? " " : "");
    if (text.size() > kLongestCellText) {
      refuse(fmt::format("{}, cell {}{}", label, column_letters(column), row + 1),
             "the text is too long for a workbook's cell", "Shorten it, or export to a folder or a .json file.");
    }
    const bool is_number = cell.look == CellLook::number || cell.look == CellLook::number_on_left;
    if (const std::optional<double> number = is_number ? read_real(text) : std::nullopt) {
      worksheet_write_number(sheet_, row, column, *number, format_of(cell.look));
    } else {
      worksheet_write_string(sheet_, row, column, text.c_str(), format_of(cell.look));
    }
  }

  void add_hint(lxw_col_t column, std::string hint) {
    if (hint.empty() || hint.size() > kLongestHintOrList) return;
    lxw_data_validation validation{};
    validation.validate = LXW_VALIDATION_TYPE_ANY;
    validation.input_message = hint.data();
    worksheet_data_validation_cell(sheet_, 0, column, &validation);
  }

  // Another word only earns a warning, since the edition may have gained a kind.
  void add_drop_down(lxw_row_t first, lxw_row_t last, lxw_col_t column, const DropDown& choices) {
    std::string list = choices.sheet.empty() ? fmt::format("\"{}\"", fmt::join(choices.words, ","))
                                             : fmt::format("{}!$A$2:$A${}", choices.sheet, choices.rows + 1);
    if ((choices.sheet.empty() && choices.words.empty()) || list.size() > kLongestHintOrList) return;
    lxw_data_validation validation{};
    validation.validate = LXW_VALIDATION_TYPE_LIST_FORMULA;
    validation.value_formula = list.data();
    validation.error_type = LXW_VALIDATION_ERROR_TYPE_WARNING;
    worksheet_data_validation_range(sheet_, first, column, last, column, &validation);
  }

  std::string path_ = std::filesystem::temp_directory_path() / "lifesim-XXXXXX";
  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_{nullptr, lxw_workbook_free};
  lxw_worksheet* sheet_ = nullptr;
  std::array<lxw_format*, 4> looks_{};  // by CellLook
  lxw_format* heading_ = nullptr;
};

}  // namespace

std::string xlsx_of(const std::vector<TableSheet>& sheets) {
  XlsxWriter writer;
  for (const TableSheet& sheet : sheets) writer.add(sheet);
  return writer.bytes();
}

}  // namespace lifesim
