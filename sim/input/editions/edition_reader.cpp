#include "sim/input/editions/edition_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/core/errors.h"
#include "sim/games/specs.h"
#include "sim/input/editions/sheet.h"
#include "sim/input/json/json_parser.h"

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

void read_named_sheet(const EditionFile& file, const std::string& name, const Place& part, Draft& draft) {
  try {
    read_sheet(draft, part, *file.folder / name);
  } catch (const InputError& error) {
    draft.errors.add_line(error.what());
    draft.complete = false;
  }
}

void read_rows(const EditionFile& file, const Json& rows, Place place, Draft& draft) {
  if (rows.is_string() && file.folder) return read_named_sheet(file, rows.get<std::string>(), place, draft);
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

void read_decks(const EditionFile& file, const Json& decks, Draft& draft) {
  if (!decks.is_object()) {
    draft.errors.add(file.label + ": decks", in_words(decks) + " is not an object", "Write {\"DECK\": [...], ...}.");
    draft.complete = false;
    return;
  }
  const std::vector<DeckSpec>& known = draft.edition.spec->decks;
  for (const auto& [name, rows] : decks.get_ref<const Json::object_t&>()) {
    if (index_by_name(known, name) >= 0) {
      read_rows(file, rows, Place::card(name), draft);
    } else if (draft.errors.full()) {
      draft.errors.add_unlisted();
    } else {
      draft.errors.add(fmt::format("{}: decks.{}", file.label, excerpt(name)), "unknown deck " + in_quotes(name),
                       suggest(name, names_of(known)));
    }
  }
}

}  // namespace

void check_envelope(const EditionFile& file, FaultLines& errors) {
  if (!file.json.is_object()) {
    refuse(file.label, fmt::format("it holds {}, not an edition", in_words(file.json)),
           "Start from the output of 'lifesim edition export'.");
  }
  check_edition_format(file, errors);
  const bool variant = file.json.contains("extends");
  std::vector<std::string> keys = {"$schema", "format", "name", "title", "provenance", "game", "extends", "set"};
  if (!variant) keys.insert(keys.end(), {"rules", "board", "decks"});
  for (const auto& [key, value] : file.json.get_ref<const Json::object_t&>()) {
    if (key == "set" && !variant) {
      errors.add(file.label + ": set", "only a variant has 'set'", "Name the edition to change in 'extends'.");
    }
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    if (errors.full()) {
      errors.add_unlisted();
    } else if (key == "rules" || key == "board" || key == "decks") {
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

void read_description(EditionFile& file, Draft& draft) {
  Edition& edition = draft.edition;
  edition.name = optional_text(file, "name", draft.errors);
  if (edition.name.empty()) edition.name = file.default_name;
  edition.title = optional_text(file, "title", draft.errors);
  if (edition.title.empty()) edition.title = edition.name;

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
  if (json.contains("board")) {
    read_rows(file, json["board"], Place::space(), draft);
  } else {
    draft.faults.push_back({Place::space(), "'board' is missing", "Add a list of spaces, or the name of a CSV file."});
    draft.complete = false;
  }
  if (json.contains("decks")) read_decks(file, json["decks"], draft);
}

}  // namespace lifesim
