#include "sim/input/editions/differences.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/input/editions/changes.h"
#include "sim/input/editions/set_path.h"

namespace lifesim {
namespace {

constexpr const char* kEditedMark = " (edited)";

// Later releases may add to a note, so only its first sentence is compared.
std::string start_of_note(const Json& provenance) {
  if (!provenance.contains("note") || !provenance["note"].is_string()) return "";
  const auto& note = provenance["note"].get_ref<const std::string&>();
  return note.substr(0, note.find(". "));
}

bool is_borrowed(const std::string& label, const std::string& original) {
  return label == original || label == original + kEditedMark;
}

// The second's items, and then those that only the first has.
template <class Item>
std::vector<Item> in_either(const std::vector<Item>& first, std::vector<Item> second) {
  for (const Item& item : first) {
    if (index_by_name(second, item.name) < 0) second.push_back(item);
  }
  return second;
}

class EditionPairer {
 public:
  EditionPairer(const Edition& first, const Edition& second) : first_(first), second_(second) {}

  std::vector<Counterparts> pair_all() && {
    pair_keys(Place::rule(""), Place::rule(""), second_.spec->rules);
    pair_sections();
    pair_rows(Place::space());
    for (const DeckSpec& deck : in_either(first_.spec->decks, second_.spec->decks)) pair_deck(Place::card(deck.name));
    return std::move(found_);
  }

 private:
  using Thing = Counterparts::Thing;

  void pair_keys(Place in_first, Place in_second, const Fields& fields) {
    for (const FieldSpec& field : fields) {
      in_first.key = in_second.key = field.name;
      found_.push_back({Thing::value, path_of(second_.data, in_second), in_second, field,
                        value_at(first_.data, in_first, field), value_at(second_.data, in_second, field)});
    }
  }

  void pair_sections() {
    std::map<std::string, Record, std::less<>> sections = second_.data.sections;
    for (const auto& [name, section] : first_.data.sections)
      sections[name].values.insert(section.values.begin(), section.values.end());
    for (const auto& [name, keys] : sections)
      pair_keys(Place::in_section(name), Place::in_section(name), own::section_fields(name, keys));
  }

  void pair_deck(const Place& deck) {
    const auto cards_of = [&](const Edition& edition) -> std::optional<Value> {
      if (index_by_name(edition.spec->decks, deck.deck) < 0) return std::nullopt;
      return std::ssize(edition.data.cards(deck.deck));
    };
    if (cards_of(first_) && cards_of(second_)) return pair_rows(deck);
    found_.push_back({Thing::own_deck, path_of(second_.data, deck), deck, {}, cards_of(first_), cards_of(second_)});
  }

  void pair_rows(const Place& part) {
    const std::vector<Record>& first_rows = rows_at(first_.data, part);
    const std::vector<Record>& second_rows = rows_at(second_.data, part);
    const Fields fields = in_either(fields_at(*first_.spec, part), fields_at(*second_.spec, part));
    std::vector<int> order;
    for (Place row = part; ++row.row < std::ssize(second_rows);) {
      const Place in_first{part.part, part.deck, find_row(first_rows, second_rows[row.row].id())};
      found_.push_back({Thing::row, path_of(second_.data, row), row, {}, in_first.row >= 0, true});
      if (in_first.row < 0) continue;
      order.push_back(in_first.row);
      pair_keys(in_first, row, fields);
    }
    for (Place row = part; ++row.row < std::ssize(first_rows);) {
      if (std::ranges::count(order, row.row) == 0)
        found_.push_back({Thing::row, path_of(first_.data, row), row, {}, true, false});
    }
    found_.push_back({Thing::order, path_of(second_.data, part), part, {}, true, std::ranges::is_sorted(order)});
  }

  const Edition& first_;
  const Edition& second_;
  std::vector<Counterparts> found_;
};

// One side of a pair, as the provenance lists it.
Json as_listed(const Counterparts& pair, const std::optional<Value>& side) {
  if (!side) return {};
  switch (pair.thing) {
    case Counterparts::Thing::row: return std::get<bool>(*side) ? "present" : "absent";
    case Counterparts::Thing::order: return std::get<bool>(*side) ? "the built-in order" : "another order";
    case Counterparts::Thing::own_deck: return fmt::format("{} cards", std::get<std::int64_t>(*side));
    default: return json_of(*side);
  }
}

// The last value that the provenance lists for each path.
std::map<std::string, Json> listed_values(const Json& provenance) {
  std::map<std::string, Json> listed;
  if (!provenance.contains("changes")) return listed;
  for (const Json& change : provenance["changes"]) {
    if (change.contains("path") && change["path"].is_string() && change.contains("to"))
      listed[change["path"].get<std::string>()] = change["to"];
  }
  return listed;
}

// Adds them to the copy's provenance, and gives the keys of it that they bear on.
std::set<std::string> list_unlisted_changes(Edition& copy, const Edition& built_in) {
  const std::map<std::string, Json> listed = listed_values(copy.provenance);
  std::set<std::string> edited;
  std::vector<Json> entries;
  for (const Counterparts& pair : counterparts(built_in, copy)) {
    if (pair.is_label()) continue;
    const Place::Part part = pair.place.part;
    const bool is_link = part == Place::Part::board && pair.place.key == "next";
    const Json when_absent =
        as_listed(pair, is_link ? row_below(copy.data, pair.place.row) : default_value(pair.field));
    Json original = listed.contains(pair.path) ? listed.at(pair.path) : as_listed(pair, pair.first);
    Json present = as_listed(pair, pair.second);
    if (original.is_null()) original = when_absent;
    if (present.is_null()) present = when_absent;
    if (original == present) continue;
    entries.push_back(change_entry(pair.path, std::move(original), std::move(present)));
    edited.insert(part == Place::Part::board ? "board" : part == Place::Part::deck ? "cards" : "rules");
  }
  list_changes(copy.provenance, std::move(entries));
  return edited;
}

}  // namespace

std::vector<Counterparts> counterparts(const Edition& first, const Edition& second) {
  return EditionPairer(first, second).pair_all();
}

Value row_below(const EditionData& data, int row) {
  return std::vector<std::string>{data.board[(row + 1) % data.board.size()].id()};
}

void mark_if_edited(Edition& copy, const Edition& built_in) {
  const bool same_name = is_borrowed(copy.name, built_in.name);
  const bool same_title = is_borrowed(copy.title, built_in.title);
  const std::string note = start_of_note(copy.provenance);
  if (!same_name && !same_title && (note.empty() || note != start_of_note(built_in.provenance))) return;

  const std::set<std::string> edited = list_unlisted_changes(copy, built_in);
  if (edited.empty()) return;

  if (same_title) copy.title = built_in.title + kEditedMark;
  if (same_name && copy.title == copy.name) copy.title = built_in.name + kEditedMark;
  if (same_name) copy.name = built_in.name + kEditedMark;
  for (const std::string& part : edited) {
    const std::string label = built_in.provenance.value(part, "");
    if (!label.ends_with("stand-in") && copy.provenance.contains(part) && copy.provenance[part] == label) {
      copy.provenance[part] = label + ", then edited";
    }
  }
}

}  // namespace lifesim
