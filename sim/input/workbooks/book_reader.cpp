#include "sim/input/workbooks/book_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "engine/core/errors.h"
#include "engine/track/own_keys.h"
#include "sim/games/specs.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_parser.h"
#include "sim/input/sheets/cell.h"
#include "sim/input/spreadsheets/spreadsheet.h"
#include "sim/input/workbooks/key_rows.h"
#include "sim/input/workbooks/layout.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

constexpr std::string_view kBookLayoutFix = "'lifesim edition export classic --to book.xlsx' writes one to start from.";

// A key of the rules sheet, such as values.bonus, as its group and its name. A rule needs no group.
std::pair<std::string, std::string> group_and_name(const std::string& key) {
  const std::size_t dot = key.find('.');
  if (dot == std::string::npos) return {"", key};
  return {loose_spelling(key.substr(0, dot)), std::string(trim_spaces(std::string_view(key).substr(dot + 1)))};
}

bool is_own_section(std::string_view group) { return std::ranges::count(own::kSections, group) > 0; }

// Of any game, since the game is one of the keys.
bool is_book_key(const std::string& key) {
  static const std::set<std::string> known = [] {
    std::set<std::string> words{"format", std::string(book::kProvenance), std::string(book::kBoardSheet)};
    for (const book::Label& label : book::kLabels) words.emplace(label.key);
    for (const GameSpec* game : game_specs()) {
      for (const FieldSpec& field : game->rules) words.insert(loose_spelling(field.name));
    }
    return words;
  }();
  const auto [group, name] = group_and_name(key);
  if (group.empty()) return known.contains(loose_spelling(name));
  return !name.empty() && name.find(' ') == std::string::npos &&
         (group == "rules" || group == "decks" || group == book::kProvenance || is_own_section(group));
}

const GridRow* first_row_with(const Grid& grid, std::string_view heading) {
  const auto found = std::ranges::find_if(grid.rows, [&](const GridRow& row) {
    return std::ranges::any_of(row.cells, [&](const GridCell& cell) { return loose_spelling(cell.text) == heading; });
  });
  return found == grid.rows.end() ? nullptr : &*found;
}

class BookReader {
 public:
  BookReader(std::vector<NamedGrid> sheets, const std::string& file, FaultLines& errors, FaultLines& warnings)
      : sheets_(std::move(sheets)), file_(file), errors_(errors), warnings_(warnings) {}

  EditionBook read() {
    book_.json = {{"format", 1}, {"provenance", Json::object()}, {"rules", Json::object()}, {"decks", Json::object()}};
    const std::vector<KeyRow> rows = read_keys();
    read_game(rows);
    for (const KeyRow& row : rows) read_key(row);
    book_.json["game"] = game_->name;  // in its exact spelling
    if (!book_.json.contains("board")) {
      const NamedGrid* board = take_sheet(book::kBoardSheet);
      if (board == nullptr) refuse_missing_sheet(book::kBoardSheet);
      book_.json["board"] = add_table(*board);
    }
    for (const DeckSpec& deck : game_->decks) {
      if (book_.json["decks"].contains(deck.name)) continue;
      if (const NamedGrid* sheet = take_sheet(deck.name)) book_.json["decks"][deck.name] = add_table(*sheet);
    }
    if (game_->with_own_rules != nullptr) {
      if (const NamedGrid* kinds = take_sheet(book::kKindsSheet)) read_kinds(*kinds);
    }
    note_unread_tables();
    return std::move(book_);
  }

 private:
  std::string label_of(const NamedGrid& sheet) const {
    return fmt::format("{}: sheet {}", file_, in_quotes(sheet.name));
  }

  [[noreturn]] void give_up(const std::string& where, const std::string& problem, std::string_view fix) {
    errors_.add(where, problem, fix);
    throw InputError(fmt::format("{}", fmt::join(errors_.lines(), "\n")));
  }

  [[noreturn]] void refuse_missing_sheet(std::string_view name) {
    give_up(file_, fmt::format("there is no sheet named '{}'", name),
            fmt::format("It has: {}. {}", excerpt(fmt::format("{}", fmt::join(names_of(sheets_), ", ")), 200),
                        kBookLayoutFix));
  }

  // The sheet of that name, or else the first free one that has it in another spelling or in the plural.
  const NamedGrid* take_sheet(std::string_view name) {
    auto found = std::ranges::find(sheets_, name, &NamedGrid::name);
    for (const char* ending : {"", "s"}) {
      if (found != sheets_.end()) break;
      found = std::ranges::find_if(sheets_, [&](const NamedGrid& sheet) {
        return !taken_.contains(&sheet) && loose_spelling(sheet.name) == loose_spelling(name) + ending;
      });
    }
    if (found == sheets_.end()) return nullptr;
    if (found->is_lost) give_up(label_of(*found), "its cells are missing from the workbook", "Restore it from a copy.");
    if (found->too_long) {
      give_up(label_of(*found), fmt::format("the sheet reaches the limit of {} rows", with_commas(kMostWorksheetRows)),
              "Remove some.");
    }
    refuse_wide_rows(found->grid, label_of(*found));
    taken_.insert(&*found);
    return &*found;
  }

  const std::string& add_table(const NamedGrid& sheet) {
    if (!book_.tables.contains(sheet.name)) book_.tables[sheet.name] = {label_of(sheet), sheet.grid};
    return sheet.name;
  }

  std::vector<KeyRow> read_keys() {
    std::vector<KeyRow> rows;
    for (const std::string_view name : {book::kEditionSheet, book::kRulesSheet}) {
      const NamedGrid* sheet = take_sheet(name);
      if (sheet == nullptr && name == book::kRulesSheet) refuse_missing_sheet(name);
      if (sheet == nullptr) continue;
      std::ranges::move(read_key_rows(sheet->grid, label_of(*sheet), is_book_key, errors_, warnings_),
                        std::back_inserter(rows));
      if (name == book::kRulesSheet) book_.cells.emplace_back(Place::rule(""), label_of(*sheet));
    }
    return rows;
  }

  void read_game(const std::vector<KeyRow>& rows) {
    FieldSpec field = FieldSpec::text("game", "");
    for (const GameSpec* spec : game_specs()) field.choices.emplace_back(spec->name);
    const auto row = std::ranges::find(rows, "game", [](const KeyRow& one) { return loose_spelling(one.key); });
    if (row == rows.end()) {
      give_up(file_, "no row says which game it is",
              fmt::format("On the sheet 'rules', add the key 'game' with {} beside it.", expected_form(field)));
    }
    const Reading reading = read_cell(row->value, field, DecimalMark::either);
    if (!reading.value) give_up(row->value_place, reading.problem, reading.fix);
    game_ = &game_named(std::get<std::string>(*reading.value));
  }

  void read_key(const KeyRow& row) {
    const auto [group, name] = group_and_name(row.key);
    const std::string word = loose_spelling(row.key);
    if (word == book::kChanges) {
      if (std::optional<Json> change = json_in(row)) book_.json["provenance"]["changes"].push_back(std::move(*change));
    } else if (word == book::kProvenance || group == book::kProvenance) {
      read_provenance(row, group.empty() ? "" : name);
    } else if (word == book::kBoardSheet || group == "decks") {
      read_sheet_name(row, group.empty() ? "" : name);
    } else if (word == "format" || std::ranges::count(book::kLabels, word, &book::Label::key) > 0) {
      const FieldSpec field = word == "format" ? FieldSpec::number(word, "", 1) : FieldSpec::text(word, "");
      if (const std::optional<Json> value = plain_value(row, word, field)) book_.json[word] = *value;
    } else if (is_own_section(group)) {
      read_rule(row, Place::in_section(group, name), own::section_fields(group, {{{name, Value()}}}));
    } else {
      read_rule(row, Place::rule(group == "rules" ? name : row.key), game_->rules);
    }
  }

  bool is_first(const std::string& path, const std::string& where) {
    const bool first = paths_.insert(path).second;
    if (!first) errors_.add(where, in_quotes(path) + " is given twice", "Keep one of them.");
    return first;
  }

  // For what no --set can change. Nothing when it is blank or adds an error.
  std::optional<Json> plain_value(const KeyRow& row, const std::string& path, const FieldSpec& field) {
    if (!is_first(path, row.key_place)) return std::nullopt;
    const Reading reading = read_cell(row.value, field.optional(), DecimalMark::either);
    if (!reading.problem.empty()) errors_.add(row.value_place, reading.problem, reading.fix);
    return reading.value ? std::optional(json_of(*reading.value)) : std::nullopt;
  }

  std::optional<Json> json_in(const KeyRow& row) {
    try {
      if (!row.value.text.empty()) return parse_json(row.value.text, row.value_place);
    } catch (const InputError& error) {
      errors_.add_line(error.what());
    }
    return std::nullopt;
  }

  void read_provenance(KeyRow row, const std::string& key) {
    if (!key.empty()) {
      if (row.value.holds == GridCell::Holds::date) row.value.holds = GridCell::Holds::text;  // here one is meant
      const std::optional<Json> text = plain_value(row, "provenance." + key, FieldSpec::text("", ""));
      if (text) book_.json["provenance"][key] = *text;
    } else if (const std::optional<Json> more = json_in(row)) {
      if (!more->is_object() || !more->value("changes", Json::array()).is_array())
        return errors_.add(row.value_place, "it is not a JSON object",
                           "For plain words, use the key 'provenance.note'.");
      merge_members(book_.json["provenance"], *more);
    }
  }

  // `deck` is empty for the board.
  void read_sheet_name(const KeyRow& row, const std::string& deck) {
    if (deck.empty() && row.value.text.empty()) return;
    if (!is_first(deck.empty() ? "board" : "decks." + deck, row.key_place)) return;
    const std::string& name = row.value.text.empty() ? deck : row.value.text;
    const NamedGrid* sheet = take_sheet(name);
    if (sheet == nullptr)
      give_up(row.value_place, "there is no sheet named " + in_quotes(name), suggest(name, names_of(sheets_)));
    (deck.empty() ? book_.json["board"] : book_.json["decks"][deck]) = add_table(*sheet);
  }

  void read_rule(const KeyRow& row, Place place, const Fields& fields) {
    const FieldSpec* field = field_headed(fields, place.key);
    if (field == nullptr) {
      const bool may_be_own = game_->with_own_rules != nullptr && row.key.find('.') == std::string::npos;
      const std::string own =
          may_be_own ? fmt::format(" For a value of your own, write {}.", in_quotes("values." + row.key)) : "";
      return errors_.add(row.key_place, "unknown key " + in_quotes(row.key),
                         errors_.full() ? "" : suggest(place.key, names_of(fields)) + own);
    }
    place.key = field->name;
    const std::string group = place.deck.empty() ? "rules" : place.deck;
    if (!is_first(group + "." + place.key, row.key_place)) return;
    if (row.runs_on && row.value.text.empty()) {
      errors_.add(row.value_place, "the cell is blank, and its value seems to be in the next",
                  "Move the value here. Give a column of remarks a heading.");
    } else if (row.runs_on && (field->type == FieldSpec::Type::numbers || field->type == FieldSpec::Type::texts)) {
      errors_.add(row.value_place, "the list seems to go on in the next cell",
                  "Put it all in one cell, with | between the items. Give a column of remarks a heading.");
    }
    if (const std::optional<Json> value = value_at(row.value, *field, place, row.value_place))
      book_.json[group][place.key] = *value;
  }

  std::optional<Json> value_at(const GridCell& cell, const FieldSpec& field, const Place& place, std::string where) {
    book_.cells.emplace_back(place, std::move(where));
    const Reading reading = cell.text.empty() && field.required ? Reading{std::nullopt, "the cell is blank",
                                                                          fmt::format("Use {}.", expected_form(field))}
                                                                : read_cell(cell, field, DecimalMark::either);
    if (!reading.problem.empty()) book_.faults.push_back({place, reading.problem, reading.fix});
    return reading.value ? std::optional(json_of(*reading.value)) : std::nullopt;
  }

  void read_kinds(const NamedGrid& sheet) {
    if (sheet.grid.rows.empty()) return;
    const std::string label = label_of(sheet);
    Fields fields = own::kind_fields();
    fields.insert(fields.begin(), FieldSpec::text("kind", ""));
    const GridRow* header = first_row_with(sheet.grid, "kind");
    if (header == nullptr) {
      give_up(label, "there is no header row",
              fmt::format("Begin with a row that names the columns: {}", fmt::join(names_of(fields), ", ")));
    }
    std::map<const FieldSpec*, int> columns;
    for (const GridCell& cell : header->cells) {
      const std::string where = place_of_cell(label, *header, cell.column);
      if (const FieldSpec* field = field_headed(fields, cell.text)) {
        if (!columns.emplace(field, cell.column).second)
          errors_.add(where, fmt::format("duplicate column '{}'", field->name), "Keep one of them.");
      } else if (!heads_remarks(cell.text)) {
        errors_.add(where, "unknown column " + in_quotes(cell.text),
                    suggest(cell.text, names_of(fields)) + " Head a column of remarks 'notes'.");
      }
    }
    for (const GridRow& row : sheet.grid.rows) {
      if (&row != header) read_kind(row, *header, label, columns);
    }
  }

  // The first of the columns holds the kind's name.
  void read_kind(const GridRow& row, const GridRow& header, const std::string& label,
                 const std::map<const FieldSpec*, int>& columns) {
    const auto [name_field, name_column] = *columns.begin();
    const auto filled = std::ranges::count_if(columns, [&](const auto& column) { return row.at(column.second); });
    const GridCell* name_cell = row.at(name_column);
    const bool is_note = filled == 1 && name_cell != nullptr &&
                         (name_cell->columns_merged > 1 || name_cell->text.find(' ') != std::string::npos);
    if (filled == 0 || is_note) return;
    const std::string where = place_of_cell(label, row, name_column);
    if (row.number < header.number) {
      const auto holds_effect = [&](const auto& column) {
        return row.at(column.second) != nullptr && is_effect(row.at(column.second)->text);
      };
      if (name_cell != nullptr && std::any_of(std::next(columns.begin()), columns.end(), holds_effect))
        errors_.add(where, "it looks like a kind, but is above the header", "Move the header above it.");
      return;
    }
    for (const GridCell& cell : row.cells) {
      if (header.at(cell.column) != nullptr || !is_effect(cell.text)) continue;
      errors_.add(place_of_cell(label, row, cell.column),
                  fmt::format("the effect {} is under no heading", in_quotes(cell.text)),
                  "Put it under its key, or head the column 'notes'.");
    }
    if (name_cell == nullptr) return errors_.add(where, "the row names no kind", "Name one, or remove the row.");
    const Reading reading = read_cell(*name_cell, *name_field, DecimalMark::either);
    if (!reading.value) return errors_.add(where, reading.problem, reading.fix);
    const auto& name = std::get<std::string>(*reading.value);
    const std::string section = own::kind_section(name);
    if (!is_first(section, where)) return;
    book_.cells.emplace_back(Place::in_section(section), place_of_row(label, row));
    Json& kind = book_.json["kinds"][name] = Json::object();
    for (const auto& [field, column] : columns) {
      if (field == name_field || row.at(column) == nullptr) continue;
      const Place place = Place::in_section(section, field->name);
      if (const std::optional<Json> value = value_at(*row.at(column), *field, place, place_of_cell(label, row, column)))
        kind[field->name] = *value;
    }
  }

  void note_unread_tables() {
    for (const NamedGrid& sheet : sheets_) {
      if (taken_.contains(&sheet) || first_row_with(sheet.grid, "id") == nullptr) continue;
      const std::string nearest = suggest(sheet.name, names_of(game_->decks));
      book_.unread_tables.push_back(fmt::format(
          "{}: the sheet has ids, but is not read. {}If it is a deck, add the key 'decks.NAME' to the sheet 'rules', "
          "with this sheet's name as its value.",
          excerpt(label_of(sheet), 500), nearest.starts_with("Did you mean") ? nearest + " " : ""));
    }
  }

  std::vector<NamedGrid> sheets_;
  const std::string& file_;
  FaultLines& errors_;
  FaultLines& warnings_;
  const GameSpec* game_ = nullptr;
  std::set<const NamedGrid*> taken_;
  std::set<std::string> paths_;  // of the keys so far
  EditionBook book_;
};

}  // namespace

EditionBook read_edition_book(std::string_view bytes, const std::string& file, FaultLines& errors,
                              FaultLines& warnings) {
  return BookReader(read_spreadsheet(bytes, file), file, errors, warnings).read();
}

}  // namespace lifesim
