#include "sim/input/spreadsheets/xlsx_values.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <chrono>

#include "sim/input/spreadsheets/xml_reader.h"
#include "sim/text/number_words.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

constexpr std::size_t kXlsxEscapeBytes = 7;

std::optional<int> leading_xlsx_escape(std::string_view text) {
  if (text.size() < kXlsxEscapeBytes || !text.starts_with("_x") || text[6] != '_') return std::nullopt;
  unsigned code = 0;
  const bool is_hex = std::from_chars(text.data() + 2, text.data() + 6, code, 16).ptr == text.data() + 6;
  return is_hex ? std::optional<int>(code) : std::nullopt;
}

// B2:B4, from $b$2:$b$4 or OpenDocument's [.B2:.B4].
std::string plain_reference(std::string_view reference) {
  std::string plain;
  for (const char letter : reference) {
    if (std::string_view("$.[] ").find(letter) == std::string_view::npos)
      plain += static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  return plain;
}

// "B7", or all of column "B" or of row "7".
std::optional<CellRange> xlsx_corner(std::string_view reference) {
  constexpr int kXlsxRows = 1 << 20;
  const std::size_t letters = std::min(reference.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), reference.size());
  const std::optional<int> row = xml_count(reference.substr(letters));
  if (reference.empty() || letters > 3 || (!row && letters < reference.size())) return std::nullopt;
  int column = 0;
  for (const char letter : reference.substr(0, letters)) column = column * 26 + (letter - 'A' + 1);
  return CellRange{row.value_or(1), std::max(column - 1, 0), row ? 1 : kXlsxRows, letters > 0 ? 1 : kSheetColumns};
}

// In lower case, without literal text, and without the brackets that give a colour, a currency or a condition.
std::string format_symbols(std::string_view code) {
  std::string symbols;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char letter = code[at];
    if (letter == '"' || letter == '[') {
      const std::size_t end = std::min(code.find(letter == '"' ? '"' : ']', at + 1), code.size());
      const bool is_elapsed_time = letter == '[' && code.find_first_not_of("hmsHMS", at + 1) == end;
      if (is_elapsed_time) symbols += 'h';
      at = end;
    } else if (letter == '\\' || letter == '_' || letter == '*') {
      ++at;
    } else {
      symbols += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
  }
  return symbols;
}

}  // namespace

std::string xlsx_escaped(std::string_view text) {
  std::string xml;
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    const char32_t code = point.valid ? point.value : 0xfffd;
    const bool is_control = code < ' ' && code != '\n' && code != '\t';
    if (!point.valid || is_control || code == 0xfffe || code == 0xffff || leading_xlsx_escape(text)) {
      xml += fmt::format("_x{:04X}_", static_cast<unsigned>(code));
    } else {
      xml += text.substr(0, point.bytes);
    }
    text.remove_prefix(point.bytes);
  }
  return xml;
}

std::string xlsx_unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::optional<int> code = leading_xlsx_escape(text);
    if (code && utf8proc_codepoint_valid(*code)) {
      std::array<utf8proc_uint8_t, 4> bytes{};
      plain.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(*code, bytes.data()));
      text.remove_prefix(kXlsxEscapeBytes);
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

GridCell::Holds shown_by_format(std::string_view code) {
  const std::string symbols = format_symbols(code);
  const auto has_any = [&](const char* letters) { return symbols.find_first_of(letters) != std::string::npos; };
  if (has_any("%")) return GridCell::Holds::percentage;
  if (has_any("#?") || (has_any("0") && !has_any(":"))) return GridCell::Holds::number;
  if (has_any("dy")) return GridCell::Holds::date;
  return has_any("hs") ? GridCell::Holds::time : has_any("m") ? GridCell::Holds::date : GridCell::Holds::number;
}

GridCell::Holds shown_by_built_in_format(int id) {
  const auto within = [&](int first, int last) { return id >= first && id <= last; };
  if (within(9, 10)) return GridCell::Holds::percentage;
  if (within(18, 21) || within(45, 47)) return GridCell::Holds::time;
  const bool is_asian_date = within(27, 36) || within(50, 58) || within(71, 81);
  return within(14, 22) || is_asian_date ? GridCell::Holds::date : GridCell::Holds::number;
}

std::optional<std::string> date_of_serial(std::string_view days, bool from_1904) {
  constexpr double kYear10000 = 2'958'466;
  const std::optional<double> count = read_real(days);
  if (!count || *count < 0 || *count >= kYear10000) return std::nullopt;
  const std::chrono::sys_days start = from_1904 ? std::chrono::year(1904) / 1 / 1 : std::chrono::year(1899) / 12 / 30;
  const std::chrono::year_month_day date = start + std::chrono::days(static_cast<int>(*count));
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

std::optional<CellRange> xlsx_range(std::string_view reference) {
  const std::string plain = plain_reference(reference);
  const std::size_t colon = plain.find(':');
  const std::optional<CellRange> a = xlsx_corner(plain.substr(0, colon));
  const std::optional<CellRange> b = xlsx_corner(plain.substr(colon + 1));
  if (!a || !b) return std::nullopt;
  return CellRange{std::min(a->row, b->row), std::min(a->column, b->column), std::abs(b->row - a->row) + b->rows,
                   std::abs(b->column - a->column) + b->columns};
}

bool sums_up_column(std::string_view formula, std::int64_t column) {
  const std::string plain = plain_reference(formula);
  if (plain.starts_with("SUBTOTAL(") || plain.starts_with("OF:=SUBTOTAL(")) return true;  // as under an Excel table
  for (std::size_t start = 0; (start = plain.find('(', start)) != std::string::npos;) {
    ++start;
    const std::optional<CellRange> range = xlsx_range(plain.substr(start, plain.find_first_of(",;*)", start) - start));
    if (range && range->column == column && range->columns == 1 && range->rows > 1) return true;
  }
  return false;
}

}  // namespace lifesim
