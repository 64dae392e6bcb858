#include "sim/input/editions/edited_copy.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/input/editions/changes.h"
#include "sim/input/editions/edition_hash.h"
#include "sim/input/editions/set_path.h"

namespace lifesim {
namespace {

// Classic as release 1 exported it, before a space was corrected. Such a copy differs without having been edited.
constexpr std::string_view kClassicOfRelease1 = "20a515427790bc22";
constexpr const char* kEditedMark = " (edited)";
constexpr const char* kRelease1Mark = " (release 1)";

// Later releases may add to a note, so only its first sentence is compared.
std::string start_of_note(const Json& provenance) {
  if (!provenance.contains("note") || !provenance["note"].is_string()) return "";
  const auto& note = provenance["note"].get_ref<const std::string&>();
  return note.substr(0, note.find(". "));
}

bool is_borrowed(const std::string& label, const std::string& original) {
  return label == original || label == original + kEditedMark || label == original + kRelease1Mark;
}

class UnlistedChanges {
 public:
  UnlistedChanges(const Edition& copy, const Edition& built_in) : copy_(copy), built_in_(built_in) {
    if (!copy.provenance.contains("changes")) return;
    for (const Json& change : copy.provenance["changes"]) {
      if (change.contains("path") && change["path"].is_string() && change.contains("to")) {
        listed_[change["path"].get<std::string>()] = change["to"];
      }
    }
  }

  // Whether that part of the edition has any.
  bool find_in(const Place& part) {
    const std::size_t before = found_.size();
    if (part.part == Place::Part::rules) {
      compare_keys(part, part, copy_.spec->rules);
      compare_sections();
    } else {
      compare_rows(part);
    }
    return found_.size() > before;
  }

  std::vector<Json> take() { return std::move(found_); }

 private:
  void compare(const std::string& path, Json original, Json present, const Json& when_absent = {}) {
    if (const auto listed = listed_.find(path); listed != listed_.end()) original = listed->second;
    if (original.is_null()) original = when_absent;
    if (present.is_null()) present = when_absent;
    if (original != present) found_.push_back(change_entry(path, std::move(original), std::move(present)));
  }

  void compare_keys(Place original, Place present, const Fields& fields) {
    const auto json_or_null = [](const std::optional<Value>& value) { return value ? json_of(*value) : Json(); };
    for (const FieldSpec& field : fields) {
      if (field.name == "name") continue;
      original.key = present.key = field.name;
      Json when_absent = json_or_null(default_value(field));
      if (field.name == "next") {
        const std::vector<Record>& board = copy_.data.board;
        when_absent = Json::array({board[(present.row + 1) % board.size()].id()});
      }
      compare(path_of(copy_.data, present), json_or_null(value_at(built_in_.data, original, field)),
              json_or_null(value_at(copy_.data, present, field)), when_absent);
    }
  }

  void compare_sections() {
    std::map<std::string, Record, std::less<>> sections = copy_.data.sections;
    for (const auto& [name, section] : built_in_.data.sections)
      sections[name].values.insert(section.values.begin(), section.values.end());
    for (const auto& [name, keys] : sections) {
      compare_keys(Place::in_section(name), Place::in_section(name), own::section_fields(name, keys));
    }
  }

  void compare_rows(const Place& part) {
    const std::vector<Record>& originals = rows_at(built_in_.data, part);
    const std::vector<Record>& rows = rows_at(copy_.data, part);
    if (originals.empty() && !rows.empty()) {  // a deck of the copy's own
      const std::string path = path_of(copy_.data, part);
      return compare(path, Json(), fmt::format("{} cards", copy_.data.cards(part.deck).size()));
    }
    const Fields fields = fields_at(*copy_.spec, part);
    std::vector<int> order;
    for (Place present = part; ++present.row < std::ssize(rows);) {
      const Place original{part.part, part.deck, find_row(originals, rows[present.row].id())};
      compare(path_of(copy_.data, present), original.row < 0 ? "absent" : "present", "present");
      if (original.row < 0) continue;
      order.push_back(original.row);
      compare_keys(original, present, fields);
    }
    for (Place original = part; ++original.row < std::ssize(originals);) {
      if (std::ranges::count(order, original.row) == 0) compare(path_of(built_in_.data, original), "present", "absent");
    }
    const char* usual_order = "the built-in order";
    compare(path_of(copy_.data, part), usual_order, std::ranges::is_sorted(order) ? usual_order : "another order");
  }

  const Edition& copy_;
  const Edition& built_in_;
  std::map<std::string, Json> listed_;  // the last value that the provenance lists for each path
  std::vector<Json> found_;
};

}  // namespace

void mark_if_edited(Edition& copy, const Edition& built_in) {
  const bool same_name = is_borrowed(copy.name, built_in.name);
  const bool same_title = is_borrowed(copy.title, built_in.title);
  const std::string note = start_of_note(copy.provenance);
  if (!same_name && !same_title && (note.empty() || note != start_of_note(built_in.provenance))) return;

  UnlistedChanges changes(copy, built_in);
  std::set<std::string> edited;  // keys of the provenance
  if (changes.find_in(Place::rule(""))) edited.insert("rules");
  if (changes.find_in(Place::space())) edited.insert("board");
  for (const DeckSpec& deck : copy.spec->decks) {
    if (changes.find_in(Place::card(std::string(deck.name)))) edited.insert("cards");
  }
  if (edited.empty()) return;
  list_changes(copy.provenance, changes.take());

  const bool only_older = edition_hash(*copy.spec, copy.data) == kClassicOfRelease1;
  const char* mark = only_older ? kRelease1Mark : kEditedMark;
  if (same_title) copy.title = built_in.title + mark;
  if (same_name && copy.title == copy.name) copy.title = built_in.name + mark;
  if (same_name) copy.name = built_in.name + mark;
  if (only_older) return;
  for (const std::string& part : edited) {
    const std::string label = built_in.provenance.value(part, "");
    if (!label.ends_with("stand-in") && copy.provenance.contains(part) && copy.provenance[part] == label) {
      copy.provenance[part] = label + ", then edited";
    }
  }
}

}  // namespace lifesim
