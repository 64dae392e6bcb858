#include "sim/input/editions/edition_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "sim/input/editions/draft.h"

namespace lifesim {
namespace {

class EditionChecker {
 public:
  EditionChecker(const GameSpec& spec, Faults& faults) : spec_(spec), faults_(faults) {
    for (const Fault& fault : faults) at_fault_.insert(fault.place);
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
    for (const Record& row : rows) {
      ++place.row;
      check_required(row, fields, place);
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
      faults_.push_back({Place::space(row, key), fmt::format("a '{}' space has no '{}'", kind.name, key),
                         fmt::format("Remove it, or use a kind that has one: {}.", fmt::join(kinds_with(key), ", "))});
      return true;
    });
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

}  // namespace

void check_edition(const GameSpec& spec, EditionData& data, bool complete, Faults& faults) {
  EditionChecker checker(spec, faults);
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
