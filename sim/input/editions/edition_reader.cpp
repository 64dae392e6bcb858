#include "sim/input/editions/edition_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include <ranges>
#include "engine/core/errors.h"
#include "sim/games/specs.h"
#include "sim/input/editions/changes.h"
#include "sim/input/editions/own_rules_reader.h"
#include "sim/input/editions/sheet.h"
#include "sim/input/json/json_parser.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

void check_edition_format(const EditionFile& file, FaultLines& errors) {
  const std::string where = file.label + ": format";
  const auto format = file.json.find("format");
  if (format == file.json.end()) return errors.add(where, "'format' is missing", "Add \"format\": 1.");
  if (*format == kEditionFormat) return;
  if (format->is_number() && format->get<double>() > kEditionFormat) {
    refuse(where, fmt::format("the file is from a newer release: its format is {}", in_words(*format)),
           "Upgrade lifesim; this release reads format 1.");
  }
  errors.add(where, in_words(*format) + " is not a format", "Write \"format\": 1.");
}

// Nothing else can be checked without the game, so a fault here throws.
const GameSpec* read_game(const EditionFile& file, FaultLines& errors) {
  FieldSpec field = FieldSpec::text("game", "");
  for (const GameSpec* spec : game_specs()) field.choices.emplace_back(spec->name);
  const std::string where = file.label + ": game";
  if (!file.json.contains("game")) {
    errors.add(where, "'game' is missing",
               fmt::format("Add it, as {}; or name an edition to change in 'extends'.", expected_form(field)));
  } else if (const Reading reading = read_value(file.json["game"], field); !reading.value) {
    errors.add(where, reading.problem, reading.fix);
  } else {
    for (const GameSpec* spec : game_specs()) {
      if (spec->name == std::get<std::string>(*reading.value)) return spec;
    }
  }
  errors.throw_if_any();
  return nullptr;
}

// The text of each sheet by its name, since an effect in one may name a column of another.
using SheetTexts = std::map<std::string, std::string>;

void load_named_sheet(const EditionFile& file, const Json& rows, SheetTexts& sheets, Draft& draft) {
  if (!rows.is_string() || !file.folder || !file.worksheets.empty() || sheets.contains(rows.get<std::string>())) return;
  try {
    sheets.emplace(rows.get<std::string>(),
                   load_sheet(file.folder->noted(file.folder->path / rows.get<std::string>())));
  } catch (const InputError& error) {
    draft.errors.add_line(error.what());
    draft.complete = false;
  }
}

void read_named_sheet(const EditionFile& file, const SheetTexts& sheets, const std::string& name, const Place& part,
                      Draft& draft) {
  try {
    if (sheets.contains(name)) read_sheet(draft, part, (file.folder->path / name).string(), sheets.at(name));
    if (const auto table = file.worksheets.find(name); table != file.worksheets.end())
      read_sheet(draft, part, table->second.label, table->second.grid);
  } catch (const InputError& error) {
    draft.errors.add_line(error.what());
    draft.complete = false;
  }
}

void read_rows(const EditionFile& file, const SheetTexts& sheets, const Json& rows, Place place, Draft& draft) {
  if (rows.is_string() && file.folder) return read_named_sheet(file, sheets, rows.get<std::string>(), place, draft);
  if (!rows.is_array()) {
    draft.faults.push_back({place, in_words(rows) + " is not a list of rows",
                            file.folder ? "Write [{...}, ...], or name a CSV file." : "Write the rows out here."});
    draft.complete = false;
    return;
  }
  if (!admit_rows(draft, place, rows.size())) return;
  const Fields fields = fields_at(*draft.edition.spec, place);
  std::vector<Record>& records = rows_at(draft.edition.data, place);
  records.reserve(rows.size());
  for (const Json& row : rows) {
    ++place.row;
    records.push_back(read_given_keys(row, fields, place, draft.faults));
  }
}

// A name that is nearly one of the game's, where the file lacks that deck or this one is empty, is a slip and not a
// deck of the edition's own.
bool admit_deck(const EditionFile& file, const std::string& name, Draft& draft) {
  const GameSpec& game = game_named(draft.edition.spec->name);
  const bool is_variant = file.json.contains("extends");
  const bool is_of_game = index_by_name(game.decks, name) >= 0;
  if (is_of_game && !is_variant) return true;
  const std::string where = fmt::format("{}: decks.{}", file.label, excerpt(name));
  const std::string nearest = draft.errors.full() ? "" : suggest(name, names_of(game.decks));
  const bool is_slip =
      nearest.starts_with("Did you mean") && !is_variant &&
      (file.json["decks"][name].empty() || !file.json["decks"].contains(nearest_spelling(name, names_of(game.decks))));
  if (draft.errors.full()) {
    draft.errors.add_unlisted();
  } else if (is_of_game) {
    draft.errors.add(where, "a variant cannot replace one of the game's decks",
                     "Change values in 'set', or remove 'extends' and give the whole edition.");
  } else if (game.with_own_rules == nullptr || is_slip) {
    draft.errors.add(where, "unknown deck " + in_quotes(name), nearest);
  } else if (!draft.edition.data.decks.contains(name) &&
             draft.edition.data.decks.size() >= game.decks.size() + own::kMaxDecks) {
    draft.errors.add(where, fmt::format("the edition is past the limit of {} own decks", own::kMaxDecks), "Use fewer.");
  } else {
    return true;
  }
  return false;
}

std::vector<std::string> admitted_decks(const EditionFile& file, Draft& draft) {
  std::vector<std::string> names;
  if (!file.json.contains("decks")) return names;
  const Json& decks = file.json["decks"];
  if (!decks.is_object()) {
    draft.errors.add(file.label + ": decks", in_words(decks) + " is not an object", "Write {\"DECK\": [...], ...}.");
    draft.complete = false;
    return names;
  }
  for (const auto& [name, rows] : decks.get_ref<const Json::object_t&>()) {
    if (!admit_deck(file, name, draft)) continue;
    draft.edition.data.decks[name].clear();
    draft.sheets.erase(name);
    names.push_back(name);
  }
  return names;
}

// The board, if the file has one, and these decks.
void read_board_and_decks(const EditionFile& file, const std::vector<std::string>& decks, Draft& draft) {
  const bool has_board = file.json.contains("board") && !file.json.contains("extends");
  SheetTexts sheets;
  if (has_board) load_named_sheet(file, file.json["board"], sheets, draft);
  for (const std::string& name : decks) load_named_sheet(file, file.json["decks"][name], sheets, draft);
  own::Names columns;
  add_possible_columns(file.json, columns);
  for (const auto& [name, text] : sheets) own::add_possible_columns(text, columns);
  for (const auto& [name, table] : file.worksheets) {
    for (const GridRow& row : table.grid.rows) {
      for (const GridCell& cell : row.cells) own::add_possible_columns(cell.text, columns);
    }
  }
  draft.edition.use_spec(reading_spec(draft.edition, std::move(columns)));

  if (has_board) read_rows(file, sheets, file.json["board"], Place::space(), draft);
  for (const std::string& name : decks) read_rows(file, sheets, file.json["decks"][name], Place::card(name), draft);
}

}  // namespace

EditionFile workbook_as_file(std::string_view bytes, const std::string& label, Draft& draft) {
  EditionBook book = read_edition_book(bytes, label, draft.errors, draft.warnings);
  draft.cells.insert(book.cells.begin(), book.cells.end());
  draft.faults.insert(draft.faults.end(), book.faults.begin(), book.faults.end());
  draft.unread_tables = std::move(book.unread_tables);
  return {.json = std::move(book.json), .label = label, .worksheets = std::move(book.tables)};
}

void check_envelope(const EditionFile& file, FaultLines& errors) {
  if (!file.json.is_object()) {
    refuse(file.label, fmt::format("it holds {}, not an edition", in_words(file.json)),
           "Start from the output of 'lifesim edition export'.");
  }
  check_edition_format(file, errors);
  const bool variant = file.json.contains("extends");
  std::vector<std::string> keys = {"$schema", "format", "name",  "title", "provenance", "game",     "extends",
                                   "set",     "lineup", "decks", "kinds", "currency",   "intended", "secret"};
  keys.insert(keys.end(), own::kSections.begin(), own::kSections.end());
  if (!variant) keys.insert(keys.end(), {"rules", "board"});
  for (const auto& [key, value] : file.json.get_ref<const Json::object_t&>()) {
    if (key == "set" && !variant) {
      errors.add(file.label + ": set", "only a variant has 'set'", "Name the edition to change in 'extends'.");
    }
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    if (errors.full()) {
      errors.add_unlisted();
    } else if (key == "rules" || key == "board") {
      errors.add(fmt::format("{}: {}", file.label, key), fmt::format("a variant has no '{}' of its own", key),
                 "Change values in 'set', or remove 'extends' and give the whole edition.");
    } else {
      errors.add(fmt::format("{}: {}", file.label, excerpt(key)), "unknown key " + in_quotes(key), suggest(key, keys));
    }
  }
}

std::string optional_text(const EditionFile& file, const std::string& key, FaultLines& errors) {
  if (!file.json.contains(key)) return "";
  const Reading reading = read_value(file.json[key], FieldSpec::text(key, "").optional());
  if (!reading.problem.empty()) errors.add(file.label + ": " + key, reading.problem, reading.fix);
  return reading.value ? std::get<std::string>(*reading.value) : "";
}

// A list, or text with commas as a workbook's cell holds it.
static std::vector<std::string> read_intended(const EditionFile& file, FaultLines& errors) {
  const Json& given = file.json["intended"];
  if (given.is_array() && std::ranges::all_of(given, &Json::is_string)) return given;
  if (given.is_null()) return {};
  std::vector<std::string> paths;
  if (!given.is_string()) {
    errors.add(file.label + ": intended", in_words(given) + " is not a list of findings",
               R"(Write ["routes", "cards.salary"].)");
    return paths;
  }
  for (const auto& part : std::views::split(given.get_ref<const std::string&>(), ',')) {
    if (const std::string_view path = trim_spaces({part.begin(), part.end()}); !path.empty()) paths.emplace_back(path);
  }
  return paths;
}

void read_description(EditionFile& file, Draft& draft) {
  Edition& edition = draft.edition;
  edition.name = optional_text(file, "name", draft.errors);
  if (edition.name.empty()) edition.name = file.default_name;
  edition.title = optional_text(file, "title", draft.errors);
  if (edition.title.empty()) edition.title = edition.name;

  if (file.json.contains("currency")) edition.currency = optional_text(file, "currency", draft.errors);
  if (file.json.contains("lineup")) edition.lineup = optional_text(file, "lineup", draft.errors);
  if (file.json.contains("intended")) edition.intended = read_intended(file, draft.errors);
  if (file.json.contains("secret")) {
    edition.data.rules.values.erase("secret");
    edition.data.rules.values.merge(
        read_given_keys({{"secret", file.json["secret"]}}, edition.spec->rules, Place::rule(""), draft.faults).values);
  }
  if (edition.provenance.is_null()) edition.provenance = Json::object();
  const auto own = file.json.find("provenance");
  if (own == file.json.end() || own->is_null()) return;
  if (!own->is_object()) {
    return draft.errors.add(file.label + ": provenance", in_words(*own) + " is not an object",
                            "Write {\"note\": \"...\"}.");
  }
  if (const auto changes = own->find("changes"); changes != own->end()) {
    if (!changes->is_array()) {
      return draft.errors.add(file.label + ": provenance.changes", "this key is kept for the list of changed values",
                              "Rename it.");
    }
    if (const auto inherited = edition.provenance.find("changes"); inherited != edition.provenance.end()) {
      changes->insert(changes->begin(), inherited->begin(), inherited->end());
    }
  }
  merge_members(edition.provenance, std::move(*own));
}

void read_contents(const EditionFile& file, Draft& draft) {
  const Json& json = file.json;
  const GameSpec* spec = read_game(file, draft.errors);
  draft.edition.spec = spec;
  draft.file = file.label;
  for (const DeckSpec& deck : spec->decks) draft.edition.data.decks.try_emplace(std::string(deck.name));

  if (json.contains("rules")) {
    draft.edition.data.rules = read_given_keys(json["rules"], spec->rules, Place::rule(""), draft.faults);
  } else {
    draft.faults.push_back({Place::rule(""), "'rules' is missing", "Copy them from 'lifesim edition export'."});
  }
  if (!json.contains("board")) {
    draft.faults.push_back({Place::space(), "'board' is missing", "Add a list of spaces, or the name of a CSV file."});
    draft.complete = false;
  }
  read_sections(file, draft);
  read_board_and_decks(file, admitted_decks(file, draft), draft);
}

void read_additions(const EditionFile& file, Draft& draft) {
  const EditionData before{.sections = draft.edition.data.sections};
  const auto json_at = [](const EditionData& data, const Place& place) {
    const Record& record = record_at(data, place);
    return record.has(place.key) ? json_of(record.values.at(place.key)) : Json();
  };
  std::vector<Json> entries;
  for (const Place& place : read_sections(file, draft)) {
    entries.push_back(change_entry(path_of(before, place), json_at(before, place), json_at(draft.edition.data, place)));
    draft.added_in[place] = draft.added_in[Place::in_section(place.deck)] = file.label;
  }
  const std::vector<std::string> decks = admitted_decks(file, draft);
  if (!decks.empty()) read_board_and_decks(file, decks, draft);
  for (const std::string& name : decks) {
    entries.push_back(
        change_entry("decks." + name, Json(), fmt::format("{} cards", draft.edition.data.cards(name).size())));
    draft.added_in[Place::card(name)] = file.label;
  }
  list_changes(draft.edition.provenance, std::move(entries));
}

}  // namespace lifesim
