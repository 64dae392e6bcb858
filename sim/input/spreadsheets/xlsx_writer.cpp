#include "sim/input/spreadsheets/xlsx_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/input/sheets/grid.h"
#include "sim/input/spreadsheets/spreadsheet.h"
#include "sim/input/spreadsheets/xlsx_values.h"
#include "sim/input/spreadsheets/zip_archive.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::string_view kXmlDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
constexpr std::string_view kSheetNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view kLinkNamespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

// Excel's limits.
constexpr std::size_t kLongestCellText = 32'767;
constexpr std::size_t kLongestHintOrList = 255;
constexpr std::size_t kTallestRow = 409;  // in points

constexpr std::size_t kWidestColumn = 80;  // in characters
constexpr std::size_t kLineHeight = 15;

// After the default, a style for each CellLook in order, and then the headings'. Format 49 is text.
constexpr int kHeadingStyle = 5;
constexpr std::string_view kXlsxStyles = R"(<fonts count="3">
<font><sz val="11"/><name val="Calibri"/></font>
<font><sz val="11"/><color rgb="FF595959"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFDDE6F0"/></patternFill></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="6"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyAlignment="1">
<alignment vertical="top" wrapText="1"/></xf>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment vertical="top"/></xf>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1">
<alignment vertical="top" horizontal="left"/></xf>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyAlignment="1">
<alignment vertical="top" wrapText="1"/></xf>
<xf numFmtId="49" fontId="2" fillId="2" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

int style_of(CellLook look) { return static_cast<int>(look) + 1; }

std::string xlsx_part(std::string_view root, std::string_view space, std::string_view content) {
  return fmt::format("{0}<{1} xmlns=\"{2}\">{3}</{1}>\n", kXmlDeclaration, root, space, content);
}

std::string xlsx_link(std::size_t id, std::string_view type, std::string_view target) {
  return fmt::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"/>)", id, kLinkNamespace, type, target);
}

std::string xlsx_links_part(std::string_view links) {
  return xlsx_part("Relationships", "http://schemas.openxmlformats.org/package/2006/relationships", links);
}

std::string xlsx_content_type(std::string_view part, std::string_view type) {
  return fmt::format(
      R"(<Override PartName="/xl/{}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
      part, type);
}

std::vector<std::size_t> line_lengths(std::string_view text) {
  std::vector<std::size_t> lengths;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    lengths.push_back(end - start);
  }
  return lengths;
}

// Left to itself, LibreOffice shows only the first line of an effect.
std::string height_attributes(const std::vector<TableCell>& row) {
  std::size_t most_lines = 1;
  for (const TableCell& cell : row) {
    std::size_t lines = 0;
    for (const std::size_t length : line_lengths(cell.text)) lines += 1 + length / kWidestColumn;
    most_lines = std::max(most_lines, lines);
  }
  if (most_lines == 1) return "";
  return fmt::format(R"( ht="{}" customHeight="1")", std::min(most_lines * kLineHeight, kTallestRow));
}

class XlsxSheetWriter {
 public:
  explicit XlsxSheetWriter(const TableSheet& sheet) : sheet_(sheet) {}

  std::string xml() {
    if (sheet_.rows.size() + 1 >= kMostWorksheetRows)
      refuse("sheet " + in_quotes(sheet_.name), "it has too many rows to be read back",
             "Export to a folder or a .json file.");
    std::string columns;
    std::string rows = R"(<row r="1">)";
    for (int index = 0; index < std::ssize(sheet_.columns); ++index) {
      const TableColumn& column = sheet_.columns[index];
      const std::string letters = column_letters(index);
      columns += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" style="{2}" customWidth="1"/>)", index + 1,
                             width_of(index), style_of(column.look));
      rows += text_cell(letters + "1", column.heading, kHeadingStyle);
      add_hint(letters + "1", column.hint);
      add_drop_down(fmt::format("{0}2:{0}{1}", letters, kMostWorksheetRows), column.choices);
    }
    rows += "</row>\n";
    for (std::size_t index = 0; index < sheet_.rows.size(); ++index) rows += row_xml(sheet_.rows[index], index + 2);
    return xlsx_part(
        "worksheet", kSheetNamespace,
        fmt::format(R"(<sheetViews><sheetView workbookViewId="0">)"
                    R"(<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>)"
                    R"(</sheetView></sheetViews><cols>{}</cols><sheetData>{}</sheetData>{})"
                    R"(<ignoredErrors><ignoredError sqref="A1:{}{}" numberStoredAsText="1"/></ignoredErrors>)",
                    columns, rows,
                    validations_.empty() ? "" : "<dataValidations>" + validations_ + "</dataValidations>",
                    column_letters(static_cast<int>(sheet_.columns.size()) - 1), kMostWorksheetRows));
  }

 private:
  std::size_t width_of(std::size_t column) const {
    std::size_t longest = sheet_.columns[column].heading.size();
    for (const std::vector<TableCell>& row : sheet_.rows) {
      for (const std::size_t length : line_lengths(row[column].text)) longest = std::max(longest, length);
    }
    return std::clamp<std::size_t>(longest + 3, 10, kWidestColumn);
  }

  std::string text_cell(const std::string& place, const std::string& text, int style) const {
    if (text.size() > kLongestCellText) {
      refuse(fmt::format("sheet {}, cell {}", in_quotes(sheet_.name), place),
             "the text is too long for a workbook's cell", "Shorten it, or export to a folder or a .json file.");
    }
    return fmt::format(R"(<c r="{}" s="{}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>)", place, style,
                       xlsx_escaped(text));
  }

  std::string row_xml(const std::vector<TableCell>& row, std::size_t number) {
    std::string xml = fmt::format(R"(<row r="{}"{}>)", number, height_attributes(row));
    for (int column = 0; column < std::ssize(row); ++column) {
      const TableCell& cell = row[column];
      const std::string place = column_letters(column) + std::to_string(number);
      const int style = style_of(cell.look);
      const bool is_number = cell.look == CellLook::number || cell.look == CellLook::number_on_left;
      add_drop_down(place, cell.choices);
      xml += cell.text.empty() ? fmt::format(R"(<c r="{}" s="{}"/>)", place, style)
             : is_number       ? fmt::format(R"(<c r="{}" s="{}"><v>{}</v></c>)", place, style, cell.text)
                               : text_cell(place, cell.text, style);
    }
    return xml + "</row>\n";
  }

  void add_hint(const std::string& place, const std::string& hint) {
    if (hint.empty() || hint.size() > kLongestHintOrList) return;
    validations_ +=
        fmt::format(R"(<dataValidation showInputMessage="1" prompt="{}" sqref="{}"/>)", xlsx_escaped(hint), place);
  }

  // Another word only earns a warning, since the edition may have gained a kind.
  void add_drop_down(const std::string& range, const DropDown& choices) {
    const std::string words = fmt::format("\"{}\"", fmt::join(choices.words, ","));
    if (choices.sheet.empty() && (choices.words.empty() || words.size() > kLongestHintOrList)) return;
    validations_ += fmt::format(
        R"(<dataValidation type="list" errorStyle="warning" allowBlank="1" showErrorMessage="1" sqref="{}">)"
        "<formula1>{}</formula1></dataValidation>",
        range,
        xlsx_escaped(choices.sheet.empty() ? words : fmt::format("{}!$A$2:$A${}", choices.sheet, choices.rows + 1)));
  }

  const TableSheet& sheet_;
  std::string validations_;
};

}  // namespace

std::string xlsx_of(const std::vector<TableSheet>& sheets) {
  std::string types =
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/>)" +
      xlsx_content_type("workbook.xml", "sheet.main") + xlsx_content_type("styles.xml", "styles");
  std::string links = xlsx_link(sheets.size() + 1, "styles", "styles.xml");
  std::string list;
  ZipMembers sheet_parts;
  for (const TableSheet& sheet : sheets) {
    const std::size_t id = sheet_parts.size() + 1;
    const std::string part = fmt::format("worksheets/sheet{}.xml", id);
    types += xlsx_content_type(part, "worksheet");
    links += xlsx_link(id, "worksheet", part);
    list += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)", xlsx_escaped(sheet.name), id);
    sheet_parts.emplace_back("xl/" + part, XlsxSheetWriter(sheet).xml());
  }
  ZipMembers parts = {
      {"[Content_Types].xml",
       xlsx_part("Types", "http://schemas.openxmlformats.org/package/2006/content-types", types)},
      {"_rels/.rels", xlsx_links_part(xlsx_link(1, "officeDocument", "xl/workbook.xml"))},
      {"xl/workbook.xml", fmt::format(R"({}<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/></bookViews>)"
                                      "<sheets>{}</sheets></workbook>\n",
                                      kXmlDeclaration, kSheetNamespace, kLinkNamespace, list)},
      {"xl/_rels/workbook.xml.rels", xlsx_links_part(links)},
      {"xl/styles.xml", xlsx_part("styleSheet", kSheetNamespace, kXlsxStyles)}};
  parts.insert(parts.end(), sheet_parts.begin(), sheet_parts.end());
  return zip_of(parts);
}

}  // namespace lifesim
