#include "sim/input/editions/own_rules_reader.h"

#include <fmt/format.h>

namespace lifesim {
namespace {

constexpr std::size_t kMostNames = 1000;  // above any section's limit, and few enough to search

bool is_object_within(const EditionFile& file, const std::string& key, std::size_t most, Draft& draft) {
  const Json& json = file.json[key];
  if (json.is_object() && json.size() <= most) return true;
  draft.errors.add(file.label + ": " + key,
                   json.is_object() ? fmt::format("its {} names are past the limit", with_commas(std::ssize(json)))
                                    : in_words(json) + " is not an object",
                   json.is_object() ? "Use fewer." : "Write {\"NAME\": ..., ...}.");
  draft.complete = false;
  return false;
}

void read_section(const Json& json, const std::string& section, Draft& draft, std::vector<Place>& places) {
  Record names;
  for (auto entry = json.begin(); json.is_object() && entry != json.end(); ++entry)
    names.values.emplace(entry.key(), Value());
  Record given = read_given_keys(json, own::section_fields(section, names), Place::in_section(section), draft.faults);
  Record& record = draft.edition.data.sections[section];
  for (const auto& entry : names.values) {
    record.values.erase(entry.first);
    places.push_back(Place::in_section(section, entry.first));
  }
  record.values.merge(given.values);
}

}  // namespace

std::vector<Place> read_sections(const EditionFile& file, Draft& draft) {
  std::vector<Place> places;
  const auto is_given = [&](const std::string& key, std::size_t most) {
    if (!file.json.contains(key)) return false;
    if (draft.edition.spec->with_own_rules != nullptr) return is_object_within(file, key, most, draft);
    draft.errors.add(file.label + ": " + key, fmt::format("{} takes no rules of your own", draft.edition.spec->name),
                     "Remove it.");
    return false;
  };
  for (const std::string_view name : own::kSections) {
    const std::string section(name);
    if (is_given(section, kMostNames)) read_section(file.json[section], section, draft, places);
  }
  if (!is_given("kinds", own::kMaxKinds)) return places;
  for (const auto& [name, kind] : file.json["kinds"].get_ref<const Json::object_t&>()) {
    // A kind that is only an effect may be written as that effect.
    read_section(kind.is_string() || kind.is_array() ? Json{{"effect", kind}} : kind, own::kind_section(name), draft,
                 places);
  }
  return places;
}

void add_possible_columns(const Json& json, own::Names& columns) {
  if (json.is_string()) return own::add_possible_columns(json.get_ref<const std::string&>(), columns);
  if (!json.is_structured()) return;
  for (auto entry = json.begin(); entry != json.end(); ++entry) {
    const bool is_prose = json.is_object() && (entry.key() == "provenance" || entry.key() == "$schema");
    const bool names_sheet = entry->is_string() && entry->get_ref<const std::string&>().ends_with(".csv");
    if (!is_prose && !names_sheet) add_possible_columns(*entry, columns);
  }
}

}  // namespace lifesim
