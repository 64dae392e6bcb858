#include "sim/input/editions/set_path.h"

#include <fmt/format.h>

#include "engine/core/errors.h"

namespace lifesim {
namespace {

constexpr std::size_t kMostIdsComparedInPaths = 10'000;  // bounds the time spent on spelling suggestions
constexpr const char* kPathForms = "Write rules.KEY, board.ID.KEY, decks.DECK.ID.KEY or values.NAME.";

PathMatch no_match(std::string problem, std::string fix) { return {{}, {}, std::move(problem), std::move(fix)}; }

PathMatch unknown_in_path(std::string_view noun, std::string_view word, const std::vector<std::string>& valid) {
  return no_match(fmt::format("unknown {} {}", noun, in_quotes(word)), suggest(word, valid));
}

std::string_view take_path_step(std::string_view& path) {
  const std::string_view step = path.substr(0, path.find('.'));
  path.remove_prefix(std::min(step.size() + 1, path.size()));
  return step;
}

}  // namespace

PathMatch PathFinder::find(std::string_view path) {
  const GameSpec& spec = spec_;
  const std::string_view part = take_path_step(path);
  if (part == "rules") {
    const FieldSpec* field = find_field(spec.rules, path);
    if (field == nullptr) return unknown_in_path("rule", path, names_of(spec.rules));
    return {*field, {Place::rule(std::string(path))}};
  }
  if (part == "board") return find_in_rows(Place::space(), path);
  if (part == "decks") {
    const std::string deck(take_path_step(path));
    if (index_by_name(spec.decks, deck) < 0) return unknown_in_path("deck", deck, names_of(spec.decks));
    return find_in_rows(Place::card(deck), path);
  }
  if (spec.with_own_rules != nullptr && part == "kinds") {
    const std::string_view kind = take_path_step(path);
    const std::vector<std::string> kinds = own::own_kind_names(edition_.data);
    if (std::ranges::count(kinds, kind) == 0) return unknown_in_path("own kind", kind, kinds);
    return find_in_section(own::kind_section(kind), path);
  }
  if (spec.with_own_rules != nullptr && std::ranges::count(own::kSections, part) > 0)
    return find_in_section(std::string(part), path);
  if (edition_.data.section(own::kValues).has(part)) {
    return no_match("a path cannot begin with " + in_quotes(part), fmt::format("Did you mean 'values.{}'?", part));
  }
  const bool rule = find_field(spec.rules, part) != nullptr;
  return no_match("a path cannot begin with " + in_quotes(part),
                  rule ? fmt::format("Did you mean 'rules.{}'?", part) : kPathForms);
}

// A value or counter must be in the file already, so that a misspelt one is never quietly added.
PathMatch PathFinder::find_in_section(const std::string& section, std::string_view key) const {
  if (key.empty())
    return no_match("a path needs a name after " + in_quotes(section),
                    fmt::format("To add new ones, put '{}' beside 'set', and not inside it.", section));
  const Record any_name{{{std::string(key), Value()}}};
  const Fields fields =
      own::section_fields(section, section == own::kDecide ? any_name : edition_.data.section(section));
  const FieldSpec* field = find_field(fields, key);
  if (field == nullptr) return unknown_in_path("key", key, names_of(fields));
  return {*field, {Place::in_section(section, std::string(key))}};
}

const PathFinder::Part& PathFinder::part_at(const Place& place) {
  const auto [entry, fresh] = parts_.try_emplace(place);
  Part& part = entry->second;
  if (fresh) {
    part.fields = fields_at(spec_, place);
    part.ids.add_all(rows_at(edition_.data, place), "id");
    int row = 0;
    for (const Record& record : rows_at(edition_.data, place)) part.row_by_id.emplace(record.id(), row++);
  }
  return part;
}

PathMatch PathFinder::find_in_rows(Place place, std::string_view id_and_key) {
  const std::size_t dot = id_and_key.rfind('.');  // ids may contain dots, and keys do not
  if (dot == std::string_view::npos) return no_match("the path needs an id and a key", kPathForms);
  const std::string_view id = id_and_key.substr(0, dot);
  const Part& part = part_at(place);
  const std::vector<Record>& rows = rows_at(edition_.data, place);
  place.key = id_and_key.substr(dot + 1);
  const FieldSpec* field = find_field(part.fields, place.key);
  if (field == nullptr) return unknown_in_path("key", place.key, names_of(part.fields));

  const std::string_view noun = place.deck.empty() ? "space" : "card";
  if (id == "*") {
    PathMatch match{*field};
    for (place.row = 0; place.row < std::ssize(rows); ++place.row) {
      if (rows[place.row].has(place.key) || default_value(*field)) match.places.push_back(place);
    }
    if (!match.places.empty()) return match;
    return no_match(fmt::format("* matches nothing: no {} has '{}'", noun, place.key), "Name one by its id.");
  }
  if (const auto found = part.row_by_id.find(part.ids.of(std::string(id))); found != part.row_by_id.end()) {
    place.row = found->second;
    return {*field, {place}};
  }
  ids_compared_ += rows.size();
  return no_match(fmt::format("no {} has the id {}", noun, in_quotes(id)),
                  ids_compared_ < kMostIdsComparedInPaths ? suggest(id, ids_of(rows)) : "Use an id of the edition.");
}

std::optional<Value> value_at(const EditionData& data, const Place& place, const FieldSpec& field) {
  const Record& record = record_at(data, place);
  const auto found = record.values.find(place.key);
  return found != record.values.end() ? found->second : default_value(field);
}

}  // namespace lifesim
