#include "sim/input/editions/edition_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "sim/input/editions/draft.h"
#include "sim/input/records/spellings.h"
#include "sim/input/sheets/cell.h"

namespace lifesim {
namespace {

class EditionChecker {
 public:
  EditionChecker(const GameSpec& spec, Faults& faults) : spec_(spec), faults_(faults) {
    for (const Fault& fault : faults) {
      if (!fault.warning) at_fault_.insert(fault.place);
    }
  }

  // A key is not reported as missing when it, or its whole row, has already been reported as unreadable.
  void check_required(const Record& record, const Fields& fields, const Place& place) {
    for (const FieldSpec& field : fields) {
      if (!field.required || record.has(field.name)) continue;
      Fault fault = missing_key(field, place);
      if (!at_fault_.contains(fault.place) && !at_fault_.contains(place)) faults_.push_back(std::move(fault));
    }
  }

  void check_rows(const std::vector<Record>& rows, Place place) {
    const Fields fields = fields_at(spec_, place);
    std::set<std::string_view> ids;
    Spellings spellings;
    for (const Record& row : rows) {
      ++place.row;
      check_required(row, fields, place);
      if (!spellings.add(row.id())) {
        faults_.push_back({{place.part, place.deck, place.row, "id"},
                           "an earlier id looks the same, and differs only in how its accents are encoded",
                           "Rename one of them.",
                           true});
      }
      if (row.id().empty() || ids.insert(row.id()).second) continue;
      faults_.push_back(
          {{place.part, place.deck, place.row, "id"},
           fmt::format("duplicate id {}: an earlier row has it too", in_quotes(row.id())),
           place.deck.empty() ? "Give each space its own id." : "Give each card its own id, or use 'count'."});
    }
  }

  void check_keys_of_kind(Record& space, int row) {
    const int index = index_by_name(spec_.kinds, space.text("kind"));
    if (index < 0) return;
    const KindSpec& kind = spec_.kinds[index];
    check_required(space, kind.fields, Place::space(row));
    std::erase_if(space.values, [&](const auto& entry) {
      const std::string& key = entry.first;
      if (!depends_on_kind(key) || find_field(kind.fields, key) != nullptr) return false;
      // Whether an effect reads a number is known once the effects are compiled.
      const bool may_be_read = !spec_.space_fields.empty() && std::holds_alternative<std::int64_t>(entry.second);
      if (may_be_read || find_field(spec_.space_fields, key) != nullptr) return false;
      const std::vector<std::string_view> kinds = kinds_with(key);
      faults_.push_back({Place::space(row, key), fmt::format("a '{}' space has no '{}'", kind.name, key),
                         kinds.empty()
                             ? "Remove it."
                             : fmt::format("Remove it, or use a kind that has one: {}.", fmt::join(kinds, ", "))});
      return true;
    });
  }

  // Splits a fork written as "1,2", so that the game's own checks add no faults that follow from this one.
  void check_fork_separators(std::vector<Record>& board) {
    std::set<std::string> ids;
    for (const Record& space : board) ids.insert(space.id());
    const auto is_id = [&](const std::string& text) { return ids.contains(text); };
    for (int row = 0; row < std::ssize(board); ++row) {
      const std::vector<std::string>& next = board[row].texts("next");
      if (next.size() != 1 || is_id(next.front())) continue;
      const std::vector<std::string> branches = items_without_bars(next.front());
      if (branches.size() < 2 || !std::ranges::all_of(branches, is_id)) continue;
      faults_.push_back(
          {Place::space(row, "next"), in_quotes(next.front()) + " is read as one id, which no space has",
           fmt::format("For a fork, write {}, or in JSON {}.", fmt::join(branches, "|"), Json(branches).dump())});
      board[row].values["next"] = branches;
    }
  }

  // Cuts the counts down to the limit, so that the game's own checks can still run.
  void check_deck_size(std::vector<Record>& deck, const std::string& name) {
    std::int64_t cards = 0;
    for (Record& card : deck) {
      const std::int64_t room = std::max<std::int64_t>(kMaxDeck - cards, 0);
      cards += card.number("count", 1);
      if (cards > kMaxDeck) card.values["count"] = room;
    }
    if (cards <= kMaxDeck) return;
    faults_.push_back({Place::card(name),
                       fmt::format("{} cards are past the limit of {} cards in a deck", cards, kMaxDeck),
                       "Remove cards, or lower their 'count'."});
  }

 private:
  std::vector<std::string_view> kinds_with(std::string_view key) const {
    std::vector<std::string_view> names;
    for (const KindSpec& kind : spec_.kinds) {
      if (find_field(kind.fields, key) != nullptr) names.push_back(kind.name);
    }
    return names;
  }

  const GameSpec& spec_;
  Faults& faults_;
  std::set<Place, PlaceOrder> at_fault_;
};

// `next` and `target` name spaces. Any other free text in the rules or on the board names a card.
void respell_references(const GameSpec& spec, EditionData& data) {
  Spellings spaces;
  Spellings cards;
  spaces.add_all(data.board, "id");
  for (const auto& [name, deck] : data.decks) cards.add_all(deck, "id");
  const auto respell = [&](Record& record, const Fields& fields) {
    for (auto& [key, value] : record.values) {
      const FieldSpec* field = find_field(fields, key);
      if (key == "id" || key == "name" || field == nullptr || field->own || !field->choices.empty()) continue;
      if (field->type != FieldSpec::Type::script) (key == "next" || key == "target" ? spaces : cards).respell(value);
    }
  };
  respell(data.rules, spec.rules);
  const Fields space_fields = board_fields(spec);
  for (Record& space : data.board) respell(space, space_fields);
}

// A column that may hold words holds numbers after all if its only words are such as yes and no.
void settle_flags(const GameSpec& spec, EditionData& data) {
  for (const FieldSpec& field : spec.space_fields) {
    std::vector<std::pair<Value*, std::optional<Value>>> words;
    const auto find_in = [&](std::vector<Record>& rows) {
      for (Record& row : rows) {
        if (const std::string& word = row.text(field.name); field.takes_words && !word.empty())
          words.emplace_back(&row.values[field.name],
                             read_cell(word, own::column_field(field.name), DecimalMark::point).value);
      }
    };
    find_in(data.board);
    for (auto& deck : data.decks) find_in(deck.second);
    if (!std::ranges::all_of(words, [](const auto& word) { return word.second.has_value(); })) continue;
    for (const auto& [cell, number] : words) *cell = *number;
  }
}

}  // namespace

void check_edition(const GameSpec& spec, EditionData& data, bool complete, Faults& faults) {
  settle_flags(spec, data);
  respell_references(spec, data);
  EditionChecker checker(spec, faults);
  checker.check_fork_separators(data.board);
  checker.check_required(data.rules, spec.rules, Place::rule(""));
  checker.check_rows(data.board, Place::space());
  int row = 0;
  for (Record& space : data.board) checker.check_keys_of_kind(space, row++);
  for (auto& [name, deck] : data.decks) {
    checker.check_rows(deck, Place::card(name));
    checker.check_deck_size(deck, name);
  }
  if (complete) spec.check(data, faults);
}

}  // namespace lifesim
