#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_set>

#include "sim/report/common.h"
#include "sim/report/csv_cell.h"
#include "sim/report/numbers.h"
#include "sim/report/render.h"
#include "sim/report/wording.h"

namespace lifesim::report {
namespace {

// A quoted field can hold tabs and line breaks as they are.
std::string printable_keeping_whitespace(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::size_t end = text.find_first_of("\t\r\n");
    out += printable(text.substr(0, end));
    if (end == std::string_view::npos) break;
    out += text[end];
    text.remove_prefix(end + 1);
  }
  return out;
}

// The cells from `first` up to `last`, as one field.
std::string csv_key(const std::vector<Cell>& row, std::size_t first, std::size_t last) {
  std::string key;
  for (std::size_t column = first; column < last; ++column) {
    const auto* figure = std::get_if<Figure>(&row[column]);
    if (column > first) key += " / ";
    key += figure ? round_trip_text(figure->estimate.value) : std::get<std::string>(row[column]);
  }
  const bool one_number = last == first + 1 && std::holds_alternative<Figure>(row[first]);
  return one_number ? key : csv_cell(key);
}

std::string csv_rows(const Table& table, std::string_view context, std::unordered_set<std::string_view>& written) {
  std::string out;
  for (const auto& row : table.rows) {
    const std::size_t keys = std::min<std::size_t>(std::max(table.key_columns, 0), row.size());
    const std::string items = csv_key(row, 0, std::min<std::size_t>(keys, 1)) + "," + csv_key(row, 1, keys);
    for (std::size_t column = keys; column < row.size(); ++column) {
      const auto* figure = std::get_if<Figure>(&row[column]);
      if (!figure || (!figure->path.empty() && !written.insert(figure->path).second)) continue;
      const Estimate& estimate = figure->estimate;
      out += fmt::format("{},{},{},{},{},{},{},{}\r\n", context, items, csv_cell(heading_at(table, column)),
                         round_trip_text(estimate.value), round_trip_text(estimate.se), round_trip_text(estimate.low),
                         round_trip_text(estimate.high), csv_cell(figure->path));
    }
  }
  return out;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string field = printable_keeping_whitespace(text);
  if (field.find_first_of("=+-@\t\r") == 0) field.insert(0, 1, '\'');
  // Some spreadsheets also split at semicolons and tabs, which could start a cell with a formula.
  if (field.find_first_of(",\"\r\n\t;") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string_view csv_opening(std::string_view text) {
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  return std::ranges::all_of(text, is_ascii) ? "" : "\xef\xbb\xbf";
}

std::string render_csv(const Document& document) {
  std::string out = "kind,edition,stand_ins,partial,section,table,item,subitem,measure,value,se,low,high,path\r\n";
  std::unordered_set<std::string_view> written;
  std::vector<std::string> stand_ins;
  for (const PlayedEdition& edition : document.editions) {
    if (!edition.stand_ins.empty() && std::ranges::count(stand_ins, edition.stand_ins) == 0)
      stand_ins.push_back(edition.stand_ins);
  }
  const std::string of_run = fmt::format("{},{},{},{}", csv_cell(document.kind), csv_cell(document.edition),
                                         csv_cell(fmt::format("{}", fmt::join(stand_ins, "; "))), document.partial);
  for (const Section& section : document.sections) {
    for (const Block& block : section.blocks) {
      const auto* table = std::get_if<Table>(&block);
      if (!table) continue;
      const std::string context = fmt::format("{},{},{}", of_run, csv_cell(section.title), csv_cell(table->title));
      out += csv_rows(*table, context, written);
    }
  }
  for (const std::vector<std::string>* texts : {&document.cautions, &document.warnings}) {
    for (const std::string& text : *texts) out += fmt::format("{},Warnings,,{},,,,,,,\r\n", of_run, csv_cell(text));
  }
  return out.insert(0, csv_opening(out));
}

}  // namespace lifesim::report
