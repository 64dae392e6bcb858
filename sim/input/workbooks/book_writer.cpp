#include "sim/input/workbooks/book_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "engine/core/errors.h"
#include "engine/language/scanner.h"
#include "engine/track/own_keys.h"
#include "sim/games/specs.h"
#include "sim/input/sheets/cell.h"
#include "sim/input/spreadsheets/xlsx_writer.h"
#include "sim/input/workbooks/layout.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr std::size_t kLongestSheetName = 31;

CellLook look_of(const FieldSpec& field) {
  const bool is_number = field.type == FieldSpec::Type::number || field.type == FieldSpec::Type::real;
  return is_number ? CellLook::number : CellLook::text;
}

DropDown choices_of(const FieldSpec& field) {
  if (field.type == FieldSpec::Type::flag) return {{"true", "false"}};
  return field.type == FieldSpec::Type::text ? DropDown{field.choices} : DropDown{};
}

TableCell book_cell(const Record& record, const FieldSpec& field) {
  const auto found = record.values.find(field.name);
  if (found == record.values.end()) return {"", look_of(field)};
  // A spreadsheet keeps 15 digits of a number, and every digit of a text.
  const auto* real = std::get_if<double>(&found->second);
  const bool would_round = real != nullptr && read_real(fmt::format("{:.15g}", *real)) != *real;
  return {cell_of(found->second, CellFor::workbook), would_round ? CellLook::text : look_of(field)};
}

TableSheet sheet_of_rows(std::string name, const std::vector<Record>& rows, const Fields& fields) {
  TableSheet sheet{std::move(name)};
  for (const FieldSpec& field : fields)
    sheet.columns.push_back({field.name, std::string(field.meaning), look_of(field), choices_of(field)});
  for (const Record& row : rows) {
    sheet.rows.emplace_back();
    for (const FieldSpec& field : fields) sheet.rows.back().push_back(book_cell(row, field));
  }
  return sheet;
}

TableSheet sheet_of_keys(std::string_view name) {
  return {std::string(name), {{"key"}, {"value", "", CellLook::number_on_left}, {"meaning", "", CellLook::remark}}};
}

void add_key(TableSheet& sheet, std::string_view key, TableCell value, std::string_view meaning) {
  sheet.rows.push_back({{std::string(key)}, std::move(value), {std::string(meaning), CellLook::remark}});
}

void add_keys(TableSheet& sheet, const std::string& prefix, const Record& record, const Fields& fields) {
  for (const FieldSpec& field : fields) {
    TableCell cell = book_cell(record, field);
    cell.choices = choices_of(field);
    if (cell.look == CellLook::number) cell.look = CellLook::number_on_left;
    add_key(sheet, prefix + field.name, std::move(cell), field.meaning);
  }
}

TableCell book_text(const std::string& text) { return {cell_of(text, CellFor::workbook)}; }

void add_provenance(TableSheet& sheet, const Json& provenance) {
  const auto as_json = [](const Json& json) {
    return TableCell{json.dump(-1, ' ', false, Json::error_handler_t::replace)};
  };
  Json rest = Json::object();
  for (const auto& [key, value] : provenance.get_ref<const Json::object_t&>()) {
    if (key == "changes" && !value.empty()) continue;
    const bool is_text =
        value.is_string() && read_value(value, FieldSpec::text("", "")).value == Value(value.get<std::string>());
    if (is_text && is_plain_name(key) && loose_spelling(key) != "changes") {
      add_key(sheet, fmt::format("{}.{}", book::kProvenance, key), book_text(value), "Where the data come from");
    } else {
      rest[key] = value;
    }
  }
  if (!rest.empty()) add_key(sheet, book::kProvenance, as_json(rest), "More on where the data come from, as JSON");
  for (const Json& change : provenance.value("changes", Json::array()))
    add_key(sheet, book::kChanges, as_json(change), "A change already made; the row is only a record");
}

TableSheet edition_sheet(const Json& file) {
  TableSheet sheet = sheet_of_keys(book::kEditionSheet);
  for (const book::Label& label : book::kLabels) {
    const Json value = file.value(label.key, Json::array());
    const std::vector<std::string> items = value.is_array() ? value : Json::array({value});
    add_key(sheet, label.key, book_text(fmt::format("{}", fmt::join(items, ", "))), label.meaning);
  }
  add_key(sheet, "format", {file["format"].dump()}, "The version of this layout");
  add_provenance(sheet, file.value("provenance", Json::object()));
  return sheet;
}

TableSheet rules_sheet(const Edition& edition) {
  TableSheet sheet = sheet_of_keys(book::kRulesSheet);
  add_keys(sheet, "", edition.data.rules, edition.spec->rules);
  for (const std::string_view name : own::kSections) {
    const Record& section = edition.data.section(name);
    if (!section.values.empty()) add_keys(sheet, fmt::format("{}.", name), section, own::section_fields(name, section));
  }
  return sheet;
}

TableSheet kinds_sheet(const EditionData& data) {
  Fields fields = own::kind_fields();
  fields.insert(fields.begin(), FieldSpec::text("kind", "The name of a kind of space or card of your own"));
  std::vector<Record> kinds;
  for (const std::string& name : own::own_kind_names(data)) {
    kinds.push_back(data.section(own::kind_section(name)));
    kinds.back().values.emplace("kind", name);
  }
  return sheet_of_rows(std::string(book::kKindsSheet), kinds, fields);
}

TableSheet legend_sheet(const GameSpec& spec) {
  TableSheet sheet{std::string(book::kLegendSheet), {{"kind"}, {"its columns"}, {"meaning", "", CellLook::remark}}};
  for (const KindSpec& kind : spec.kinds)
    add_key(sheet, kind.name, {fmt::format("{}", fmt::join(names_of(kind.fields), ", "))}, kind.meaning);
  return sheet;
}

void offer_kinds(TableSheet& sheet, std::string_view from_sheet, std::size_t rows) {
  for (TableColumn& column : sheet.columns) {
    if (column.heading == "kind") column.choices = {{}, std::string(from_sheet), rows};
  }
}

// An own deck may have a name that no sheet can, or that another sheet has. Excel keeps "history" for itself.
std::string free_sheet_name(const std::string& deck, const std::vector<TableSheet>& sheets) {
  std::set<std::string> taken{std::string(book::kKindsSheet), std::string(book::kLegendSheet), "history"};
  for (const TableSheet& sheet : sheets) taken.insert(loose_spelling(sheet.name));
  const bool fits = is_plain_name(deck) && deck.size() <= kLongestSheetName && !taken.contains(loose_spelling(deck));
  return fits ? deck : fmt::format("deck ({})", sheets.size() + 1);
}

}  // namespace

std::string xlsx_of_edition(const Edition& edition, const Json& file, const std::vector<BookTable>& tables) {
  const GameSpec& game = game_named(edition.spec->name);
  std::vector<TableSheet> sheets{edition_sheet(file), rules_sheet(edition)};
  for (const BookTable& table : tables) {
    const bool is_board = &table == tables.data();
    sheets.push_back(sheet_of_rows(free_sheet_name(table.name, sheets), table.rows, table.fields));
    if (is_board) {
      offer_kinds(sheets.back(), book::kLegendSheet, edition.spec->kinds.size());
    } else if (index_by_name(game.decks, table.name) < 0) {
      offer_kinds(sheets.back(), book::kKindsSheet, own::kMaxKinds);
      add_key(sheets[1], "decks." + table.name, {sheets.back().name}, "The sheet that holds this deck of your own");
    }
  }
  if (game.with_own_rules != nullptr) sheets.push_back(kinds_sheet(edition.data));
  sheets.push_back(legend_sheet(*edition.spec));
  return xlsx_of(sheets);
}

}  // namespace lifesim
