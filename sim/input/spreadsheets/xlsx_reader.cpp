// Office Open XML workbooks, where the sheets, their shared texts and their formats are each a part of their own.
#include <filesystem>
#include <map>
#include <set>

#include "sim/input/spreadsheets/formats.h"
#include "sim/input/spreadsheets/xlsx_values.h"
#include "sim/input/spreadsheets/xml_reader.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// The parts that one part refers to.
struct XlsxLinks {
  std::map<std::string, std::string> by_id;
  std::map<std::string, std::string> by_type;  // the last word of the type's address
  std::set<std::string> chart_ids;
};

XlsxLinks xlsx_links(ZipReader& zip, const std::filesystem::path& part) {
  XlsxLinks links;
  const auto open = [&](const XmlElement& element) {
    if (element.name != "Relationship") return;
    const std::string target = (part.parent_path() / element["Target"]).lexically_normal().relative_path();
    const std::string_view type = element["Type"];
    links.by_id.emplace(element["Id"], target);
    if (type.ends_with("/chartsheet")) links.chart_ids.emplace(element["Id"]);
    links.by_type.emplace(type.substr(type.rfind('/') + 1), target);
  };
  read_xml(zip, part.parent_path() / "_rels" / (part.filename().string() + ".rels"), {open});
  return links;
}

// Not the reading aid that Japanese text may carry.
bool is_xlsx_text(const XmlElement& element) { return element.name == "t" && element.parent != "rPh"; }

bool is_xml_true(std::string_view value) { return value == "1" || value == "true"; }

class XlsxReader {
 public:
  XlsxReader(ZipReader& zip, WorksheetBuilder& builder) : zip_(zip), builder_(builder) {}

  void read() {
    const std::string book = xlsx_links(zip_, "").by_type["officeDocument"];
    if (!book.ends_with(".xml") || book.starts_with("word/")) return;
    XlsxLinks links = xlsx_links(zip_, book);
    if (links.by_type.contains("sharedStrings")) read_shared_texts(links.by_type["sharedStrings"]);
    if (links.by_type.contains("styles")) read_styles(links.by_type["styles"]);
    for (const auto& [name, id] : read_sheet_list(book)) {
      if (links.chart_ids.contains(id)) continue;
      // Excel lists an old module of macros as a sheet with no part.
      const bool has_part = links.by_id.contains(id) && zip_.has(links.by_id[id]);
      builder_.begin_sheet(name, !has_part);
      if (has_part) read_cells(links.by_id[id]);
    }
  }

 private:
  struct StoredCell {
    std::string type;
    std::size_t style = 0;
    std::string value;
    std::optional<std::string> inline_text;
    std::string formula;
    bool is_formula = false;
    bool has_value = false;  // even an empty one
  };

  std::vector<std::pair<std::string, std::string>> read_sheet_list(const std::string& part) {
    std::vector<std::pair<std::string, std::string>> sheets;
    const auto open = [&](const XmlElement& element) {
      if (element.name == "sheet") {
        builder_.spend(1, 0);
        sheets.emplace_back(xlsx_unescaped(element["name"]), element["id"]);
      }
      if (element.name == "workbookPr" && is_xml_true(element["date1904"])) dates_from_1904_ = true;
      if (element.name == "calcPr" && is_xml_true(element["fullCalcOnLoad"])) awaits_calculation_ = true;
    };
    read_xml(zip_, part, {open});
    return sheets;
  }

  void read_shared_texts(const std::string& part) {
    const auto open = [&](const XmlElement& element) {
      if (element.name != "si") return;
      builder_.spend(1, 0);
      shared_texts_.emplace_back();
    };
    const auto text = [&](const XmlElement& inside, std::string_view words) {
      if (is_xlsx_text(inside) && !shared_texts_.empty()) shared_texts_.back() += words;
    };
    read_xml(zip_, part, {open, text});
  }

  void read_styles(const std::string& part) {
    std::map<int, GridCell::Holds> own_formats;
    const auto open = [&](const XmlElement& element) {
      const int format = xml_count(element["numFmtId"]).value_or(0);
      if (element.parent == "numFmts") own_formats[format] = shown_by_format(element["formatCode"]);
      if (element.parent == "cellXfs" && element.name == "xf")
        styles_.push_back(own_formats.contains(format) ? own_formats[format] : shown_by_built_in_format(format));
    };
    read_xml(zip_, part, {open});
  }

  void read_cells(const std::string& part) {
    CellRange place{0, -1};  // a row or a cell that gives no place follows the one before
    StoredCell stored;
    const auto open = [&](const XmlElement& element) {
      if (element.name == "row" && element.parent == "sheetData") {
        const std::optional<int> number = xml_count(element["r"]);
        place = {number ? *number : place.row + 1, -1};
      } else if (element.name == "c" && element.parent == "row") {
        place = element["r"].empty() ? CellRange{place.row, place.column + 1} : range_of(element["r"]);
        stored = {std::string(element["t"]), static_cast<std::size_t>(xml_count(element["s"]).value_or(0))};
      } else if (element.name == "f" && element.parent == "c") {
        stored.is_formula = true;
      } else if (element.name == "v") {
        stored.has_value = true;
      } else if (element.name == "is") {
        stored.inline_text = "";
      } else if (element.name == "mergeCell") {
        builder_.merge(range_of(element["ref"]));
      }
    };
    const auto text = [&](const XmlElement& inside, std::string_view words) {
      if (inside.name == "v") stored.value += words;
      if (inside.name == "f") stored.formula += words;
      if (is_xlsx_text(inside) && stored.inline_text) *stored.inline_text += words;
    };
    const auto close = [&](const XmlElement& element) {
      if (element.name != "c" || element.parent != "row" || builder_.sheet_is_full()) return;
      GridCell cell = cell_from(stored);
      cell.is_formula = stored.is_formula;
      cell.sums_up = stored.is_formula && sums_up_column(stored.formula, place.column);
      builder_.add(place.row, place.column, cell);
    };
    read_xml(zip_, part, {open, text, close});
  }

  CellRange range_of(std::string_view reference) const {
    const std::optional<CellRange> range = xlsx_range(reference);
    if (!range) refuse_damaged(zip_.file(), in_quotes(reference) + " is not the place of a cell");
    return *range;
  }

  GridCell cell_from(const StoredCell& stored) const {
    using Holds = GridCell::Holds;
    const std::string& value = stored.value;
    // Some programs store both, and then the type says which is meant.
    if (stored.inline_text && (stored.type == "inlineStr" || value.empty()))
      return {0, xlsx_unescaped(*stored.inline_text)};
    if (stored.type == "e") return {0, value.empty() ? "?" : value, Holds::error};
    if ((stored.type == "str" || stored.type == "inlineStr") && stored.has_value) return {0, xlsx_unescaped(value)};
    // Programs that write formulas without working them out store nothing, or store 0 and ask for a calculation.
    if (stored.is_formula && (value.empty() || (value == "0" && awaits_calculation_)))
      return {0, "=", Holds::uncalculated_formula};
    if (value.empty()) return {};
    if (stored.type == "s") {
      const std::optional<int> index = xml_count(value);
      if (!index || *index >= std::ssize(shared_texts_)) refuse_damaged(zip_.file(), "a cell's text is missing");
      return {0, xlsx_unescaped(shared_texts_[*index])};
    }
    if (stored.type == "b") return {0, is_xml_true(value) ? "true" : "false"};
    if (stored.type == "d") return {0, value.substr(0, 10), Holds::date};
    const Holds holds = stored.style < styles_.size() ? styles_[stored.style] : Holds::number;
    return {0, holds == Holds::date ? date_of_serial(value, dates_from_1904_).value_or(value) : value, holds};
  }

  ZipReader& zip_;
  WorksheetBuilder& builder_;
  std::vector<std::string> shared_texts_;
  std::vector<GridCell::Holds> styles_;  // what a number is shown as in each
  bool dates_from_1904_ = false;
  bool awaits_calculation_ = false;
};

}  // namespace

void read_xlsx(ZipReader& zip, WorksheetBuilder& builder) { XlsxReader(zip, builder).read(); }

}  // namespace lifesim
