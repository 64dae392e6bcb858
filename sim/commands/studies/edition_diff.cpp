#include "sim/commands/studies/edition_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/core/errors.h"
#include "engine/language/scanner.h"
#include "sim/input/editions/differences.h"
#include "sim/input/editions/draft.h"
#include "sim/input/editions/edition.h"
#include "sim/input/sheets/cell.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

struct ChangedValue {
  Counterparts pair;
  std::string word;  // for --set; empty when that cannot make the change

  bool is_script() const { return pair.field.type == FieldSpec::Type::script; }
  bool is_wording() const {
    const auto canonical = [](const Value& script) { return outline_of(std::get<std::string>(script)).canonical; };
    return pair.is_label() ||
           (is_script() && pair.first && pair.second && canonical(*pair.first) == canonical(*pair.second));
  }
};

// The changes to a row, or the one to a rule. They may be valid only together, as a kind and its amount are.
using ChangeGroup = std::vector<ChangedValue>;

bool values_differ(const Counterparts& pair, const Edition& a, const Edition& b) {
  if (pair.first == pair.second) return false;
  if (pair.place.part != Place::Part::board || pair.place.key != "next") return true;
  const int row_in_a = find_row(a.data.board, b.data.board[pair.place.row].id());
  return pair.first.value_or(row_below(a.data, row_in_a)) != pair.second.value_or(row_below(b.data, pair.place.row));
}

void add_to_groups(std::vector<ChangeGroup>& groups, const Counterparts& pair, const Edition& b) {
  const Place* last = groups.empty() ? nullptr : &groups.back().back().pair.place;
  if (last == nullptr || pair.place.row < 0 || last->row != pair.place.row || last->deck != pair.place.deck)
    groups.emplace_back();
  // A word ends its path at the first =, and takes * for every id.
  const bool can_be_named = pair.path.find('=') == std::string::npos && record_at(b.data, pair.place).id() != "*";
  groups.back().push_back({pair, can_be_named ? pair.path + "=" + (pair.second ? cell_of(*pair.second) : "") : ""});
  // A column can be set only once an effect reads it.
  std::ranges::stable_partition(groups.back(), &ChangedValue::is_script);
}

// Finds which groups --set can make, by trying them all and halving what fails.
class SetTrial {
 public:
  explicit SetTrial(const Edition& start) : start_(start), hash_(start.hash) {}

  const std::string& hash() const { return hash_; }

  void admit(std::span<ChangeGroup> groups) {
    if (groups.empty() || works(groups)) return;
    if (groups.size() > 1 && trials_ < kMostTrials) {
      admit(groups.first(groups.size() / 2));
      return admit(groups.subspan(groups.size() / 2));
    }
    for (ChangeGroup& group : groups) {
      for (ChangedValue& change : group) change.word.clear();
    }
  }

 private:
  static constexpr int kMostTrials = 200;  // each validates an edition

  bool works(std::span<const ChangeGroup> groups) {
    std::vector<std::string> words = words_;
    for (const ChangeGroup& group : groups) {
      for (const ChangedValue& change : group) {
        if (!change.word.empty()) words.push_back(change.word);
      }
    }
    ++trials_;
    try {
      hash_ = change_edition(start_, words).hash;
    } catch (const InputError&) {
      return false;
    }
    words_ = std::move(words);
    return true;
  }

  const Edition& start_;
  std::string hash_;
  std::vector<std::string> words_;
  int trials_ = 0;
};

Json changed_value_json(const ChangedValue& change, const Edition& b) {
  const Counterparts& pair = change.pair;
  return {{"path", pair.path},
          {"from", pair.first ? json_of(*pair.first) : Json()},
          {"to", pair.second ? json_of(*pair.second) : Json()},
          {"label", pair.place.row < 0 ? "" : record_at(b.data, pair.place).text("name")},
          {"set", change.word.empty() ? Json() : Json(change.word)},
          {"wording", change.is_wording()}};
}

Json changed_lineup_json(const Edition& a, const Edition& b) {
  const auto lineup = [](const Edition& edition) { return edition.spec->default_lineup; };
  return {{"path", "lineup"}, {"from", lineup(a)}, {"to", lineup(b)},
          {"label", ""},      {"set", nullptr},    {"wording", false}};
}

// Of a row or an own deck that only `holder` has.
Json unpaired_json(const Counterparts& pair, const Edition& holder) {
  if (pair.place.row < 0)
    return {{"path", pair.path}, {"label", ""}, {"cards", holder.data.cards(pair.place.deck).size()}};
  const Record& row = record_at(holder.data, pair.place);
  Json values = Json::object();
  for (const FieldSpec& field : fields_at(*holder.spec, pair.place)) {
    if (row.has(field.name) && field.name != "id" && field.name != "name")
      values[field.name] = json_of(row.values.at(field.name));
  }
  return {{"path", pair.path}, {"label", row.text("name")}, {"values", std::move(values)}};
}

}  // namespace

Json edition_diff(const Edition& a, const Edition& b) {
  if (a.spec->name != b.spec->name) {
    refuse(fmt::format("{} and {}", in_quotes(a.name), in_quotes(b.name)),
           fmt::format("they are editions of two games, {} and {}", a.spec->name, b.spec->name),
           "Name two editions of one game.");
  }
  std::vector<ChangeGroup> groups;
  Json added = Json::array();
  Json removed = Json::array();
  Json reordered = Json::array();
  for (const Counterparts& pair : counterparts(a, b)) {
    if (!values_differ(pair, a, b)) continue;
    if (pair.thing == Counterparts::Thing::value) {
      add_to_groups(groups, pair, b);
    } else if (pair.thing == Counterparts::Thing::order) {
      reordered.push_back(pair.path);
    } else if (pair.second.value_or(false) == Value(false)) {
      removed.push_back(unpaired_json(pair, a));
    } else {
      added.push_back(unpaired_json(pair, b));
    }
  }
  SetTrial trial(a);
  trial.admit(groups);
  Json values = Json::array();
  for (const ChangeGroup& group : groups) {
    for (const ChangedValue& change : group) values.push_back(changed_value_json(change, b));
  }
  if (a.spec->default_lineup != b.spec->default_lineup) values.push_back(changed_lineup_json(a, b));
  const bool complete =
      trial.hash() == b.hash && std::ranges::none_of(values, [](const Json& value) { return value["set"].is_null(); });
  return {{"a", {{"name", a.name}, {"hash", a.hash}}},
          {"b", {{"name", b.name}, {"hash", b.hash}}},
          {"values", std::move(values)},
          {"added", std::move(added)},
          {"removed", std::move(removed)},
          {"reordered", std::move(reordered)},
          {"complete", complete}};
}

}  // namespace lifesim
