#include "sim/input/editions/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "engine/core/errors.h"
#include "sim/games/specs.h"
#include "sim/input/editions/edition_check.h"
#include "sim/input/editions/edition_hash.h"
#include "sim/input/sheets/grid.h"

namespace lifesim {
namespace {

std::string part_path(const Place& place) {
  if (place.part == Place::Part::section) return place.deck;
  return place.part == Place::Part::rules   ? "rules"
         : place.part == Place::Part::board ? "board"
                                            : "decks." + place.deck;
}

// The change to that place or, for a row as a whole, to any key of it.
const std::string* change_at(const Draft& draft, const Place& place) {
  const auto found = draft.changed.lower_bound(place);
  if (found == draft.changed.end()) return nullptr;
  const Place& near = found->first;
  const bool same_row = near.part == place.part && near.deck == place.deck && near.row == place.row;
  return same_row && (near.key == place.key || place.key.empty()) ? &found->second : nullptr;
}

std::string place_in_sheet(const SheetOrigin& sheet, const Place& place) {
  if (place.row < 0) return sheet.file;
  const std::string row = fmt::format("{}: row {}", sheet.file, sheet.row_numbers[place.row]);
  const auto column = sheet.columns.find(place.key);
  if (column == sheet.columns.end()) return place.key.empty() ? row : fmt::format("{}, column '{}'", row, place.key);
  return fmt::format("{}, column {} '{}'", row, column_letters(column->second), place.key);
}

const std::string& file_of(const Draft& draft, const Place& place) {
  auto variant = draft.added_in.find(place);
  if (variant == draft.added_in.end() && place.part == Place::Part::deck)
    variant = draft.added_in.find(Place::card(place.deck));
  if (variant == draft.added_in.end() && place.part == Place::Part::section &&
      !record_at(draft.edition.data, place).has(place.key))
    variant = draft.added_in.find(Place::in_section(place.deck));
  return variant == draft.added_in.end() ? draft.file : variant->second;
}

// The cell of a rule in a workbook or, for one that is missing, its row or sheet.
const std::string& cell_or_file_of(const Draft& draft, const Place& place) {
  const std::string& file = file_of(draft, place);
  if (&file != &draft.file) return file;
  auto cell = draft.cells.find(place);
  if (cell == draft.cells.end()) cell = draft.cells.find({place.part, place.deck});
  return cell == draft.cells.end() ? file : cell->second;
}

std::string place_in_words(const Draft& draft, const Place& place) {
  const EditionData& data = draft.edition.data;
  if (place.part == Place::Part::whole) return place.key.empty() ? draft.file : draft.file + ": " + place.key;
  if (const std::string* change = change_at(draft, place)) return *change + ": " + path_of(data, place);
  if (place.part == Place::Part::rules || place.part == Place::Part::section)
    return cell_or_file_of(draft, place) + ": " + path_of(data, place);

  const std::string id = place.row < 0 ? "" : rows_at(data, place)[place.row].id();
  const std::string id_note = id.empty() ? "" : fmt::format(" (id {})", in_quotes(id));
  const auto sheet = draft.sheets.find(place.deck);
  if (sheet != draft.sheets.end()) return place_in_sheet(sheet->second, place) + id_note;
  return fmt::format("{}: {}{}{}{}{}", file_of(draft, place), part_path(place),
                     place.row < 0 ? "" : fmt::format("[{}]", place.row), place.key.empty() ? "" : ".", place.key,
                     id_note);
}

// A change can cause a fault elsewhere, as when more players make a deck too small.
std::string changes_footnote(const Draft& draft) {
  const auto elsewhere = [&](const Fault& fault) { return !fault.warning && change_at(draft, fault.place) == nullptr; };
  if (draft.changed.empty() || std::none_of(draft.faults.begin(), draft.faults.end(), elsewhere)) return "";
  std::set<std::string_view> changes;
  for (const auto& [place, change] : draft.changed) changes.insert(change);
  return excerpt(fmt::format("The edition was checked after: {}", fmt::join(changes, "; ")), 400);
}

// Effects are compiled only against an edition that is otherwise sound, since their names rest on it. An
// unknown key has been left out, and so does no harm.
void check_and_settle_spec(Draft& draft) {
  Edition& edition = draft.edition;
  const GameSpec& game = game_named(edition.spec->name);
  edition.has_own_rules = own::has_own_rules(game, edition.data);
  if (edition.has_own_rules) {
    edition.use_spec(reading_spec(edition));
  } else {
    edition.spec = &game;
    for (Record& space : edition.data.board) space.values.erase("stop");  // a column of false
  }
  check_edition(*edition.spec, edition.data, draft.complete, draft.faults);
  const auto is_harmless = [](const Fault& fault) { return fault.warning || fault.problem.starts_with("unknown key"); };
  if (edition.has_own_rules && draft.complete && std::ranges::all_of(draft.faults, is_harmless)) {
    edition.use_spec(game.with_own_rules(edition.data, draft.faults));
    if (edition.is_stored) std::erase_if(draft.faults, [](const Fault& fault) { return fault.is_doubt; });
    for (Fault& fault : draft.faults) fault.warning = fault.warning && !fault.is_doubt;
  }
  if (edition.lineup.empty()) return;
  GameSpec spec = *edition.spec;
  spec.default_lineup = edition.lineup;
  edition.use_spec(std::move(spec));
}

// A path that matches nothing would excuse nothing, without a word.
void check_intended(Draft& draft) {
  const Edition& edition = draft.edition;
  std::vector<std::string> known{"seats", "routes", "forks", "cards", "decisions", "skill", "length", "comebacks"};
  for (const Record& space : edition.data.board) {
    if (space.texts("next").size() < 2) continue;
    known.push_back("forks." + space.id());
    for (const std::string& next : space.texts("next")) known.push_back(fmt::format("forks.{}.{}", space.id(), next));
  }
  for (const auto& [deck, cards] : edition.data.decks) {
    known.push_back("cards." + deck);
    for (const Record& card : cards) known.push_back(fmt::format("cards.{}.{}", deck, card.id()));
  }
  for (const DecisionSpec& decision : edition.spec->decisions) known.push_back("decisions." + decision.name);
  for (const std::string& path : edition.intended) {
    const std::string stem = path.starts_with("decisions.") ? path.substr(0, path.find('.', path.find('.') + 1)) : path;
    if (std::ranges::count(known, stem) == 0)
      draft.errors.add(draft.file + ": intended", "an audit has no finding " + in_quotes(path),
                       fmt::format("Did you mean {}?", in_quotes(nearest_spelling(path, known))));
  }
}

struct RepeatedFault {
  const Fault* first;
  std::vector<int> other_rows;  // numbered as the message numbers the first
};

// Faults are one when they have the same problem, column and cause.
std::vector<RepeatedFault> without_repeats(const Draft& draft) {
  std::vector<RepeatedFault> distinct;
  std::map<std::tuple<Place::Part, std::string, std::string, std::string, std::string>, std::size_t> index_of;
  for (const Fault& fault : draft.faults) {
    const Place& place = fault.place;
    if (place.row < 0) {
      distinct.push_back({&fault});
      continue;
    }
    const std::string* change = change_at(draft, place);
    const auto [entry, fresh] = index_of.try_emplace(
        {place.part, place.deck, place.key, fault.problem + fault.excerpt, change != nullptr ? *change : ""},
        distinct.size());
    if (fresh) distinct.push_back({&fault});
    RepeatedFault& repeated = distinct[entry->second];
    if (repeated.first->place.row == place.row) continue;
    const auto sheet = draft.sheets.find(place.deck);
    repeated.other_rows.push_back(sheet == draft.sheets.end() ? place.row : sheet->second.row_numbers[place.row]);
  }
  return distinct;
}

std::vector<PlacedFault> placed_faults(const Draft& draft) {
  std::vector<PlacedFault> placed;
  for (const Fault& fault : draft.faults) {
    const Place& place = fault.place;
    if (fault.warning || place.part == Place::Part::whole || placed.size() == kMostFaultsListed) continue;
    placed.push_back(
        {part_path(place), place.row < 0 ? "" : rows_at(draft.edition.data, place)[place.row].id(), place.key,
         fmt::format("{}. {}{}{}", fault.problem, fault.fix, fault.excerpt.empty() ? "" : "\n", fault.excerpt)});
  }
  return placed;
}

}  // namespace

const std::vector<Record>& rows_at(const EditionData& data, const Place& place) {
  return place.part == Place::Part::board ? data.board : data.deck(place.deck);
}

std::vector<Record>& rows_at(EditionData& data, const Place& place) {
  return place.part == Place::Part::board ? data.board : data.decks[place.deck];
}

const Record& record_at(const EditionData& data, const Place& place) {
  if (place.part == Place::Part::section) return data.section(place.deck);
  return place.part == Place::Part::rules ? data.rules : rows_at(data, place)[place.row];
}

Record& record_at(EditionData& data, const Place& place) {
  if (place.part == Place::Part::section) return data.sections[place.deck];
  return place.part == Place::Part::rules ? data.rules : rows_at(data, place)[place.row];
}

GameSpec reading_spec(const Edition& edition, own::Names columns) {
  const GameSpec& game = game_named(edition.spec->name);
  if (game.with_own_rules == nullptr) return game;
  columns.merge(own::possible_columns(edition.data));
  return own::with_own_parts(game, edition.data, columns);
}

Fields fields_at(const GameSpec& spec, const Place& place) {
  if (place.part == Place::Part::rules) return spec.rules;
  if (place.part == Place::Part::board) return board_fields(spec);
  return card_fields(spec.decks[index_by_name(spec.decks, place.deck)]);
}

std::string path_of(const EditionData& data, const Place& place) {
  std::string path = part_path(place);
  if (place.row >= 0) path += "." + rows_at(data, place)[place.row].id();
  return place.key.empty() ? path : path + "." + place.key;
}

bool admit_rows(Draft& draft, const Place& part, std::size_t rows) {
  const bool board = part.part == Place::Part::board;
  const int limit = board ? kMaxSpaces : kMaxDeck;
  if (rows <= static_cast<std::size_t>(limit)) return true;
  draft.faults.push_back(
      {part, fmt::format("it is past the limit of {} {}", with_commas(limit), board ? "spaces" : "cards in a deck"),
       "Remove some rows."});
  draft.complete = false;
  return false;
}

Edition validated(Draft draft) {
  std::erase_if(draft.faults, [&](const Fault& fault) { return draft.changed.contains(fault.place); });
  check_and_settle_spec(draft);
  std::stable_sort(draft.faults.begin(), draft.faults.end(), [](const Fault& a, const Fault& b) {
    return std::tie(a.place.part, a.place.deck, a.place.row) < std::tie(b.place.part, b.place.deck, b.place.row);
  });
  for (const RepeatedFault& repeated : without_repeats(draft)) {
    const Fault& fault = *repeated.first;
    FaultLines& lines = fault.warning ? draft.warnings : draft.errors;
    lines.add(lines.full() ? "" : place_in_words(draft, fault.place), fault.problem,
              fault.fix + other_rows_note(repeated.other_rows), fault.excerpt);
  }
  if (draft.errors.empty() && !draft.edition.intended.empty()) check_intended(draft);
  for (const std::string& line : draft.unread_tables)
    (draft.errors.empty() ? draft.warnings : draft.errors).add_line(line);
  try {
    draft.errors.throw_if_any(changes_footnote(draft));
  } catch (const InputError& error) {
    throw EditionError(error, placed_faults(draft));
  }
  draft.edition.warnings = draft.warnings.lines();
  draft.edition.hash = edition_hash(*draft.edition.spec, draft.edition.data);
  return std::move(draft.edition);
}

}  // namespace lifesim
