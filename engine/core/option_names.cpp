#include "engine/core/option_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lifesim {

std::string space_label(const EditionData& data, int row) { return "space " + data.board[row].id(); }

std::string card_label(const EditionData& data, const DeckSpec& deck, int row, const Record& now) {
  const Record& printed = data.deck(deck.name)[row];
  std::vector<std::string> values;
  for (const FieldSpec& field : deck.fields) {
    const Record& card = now.has(field.name) ? now : printed;
    if (deck.own && (field.type != FieldSpec::Type::number || !card.has(field.name))) continue;
    if (field.takes_words && !card.text(field.name).empty()) {
      values.push_back(fmt::format("{} {}", field.name, card.text(field.name)));
    } else if (field.type == FieldSpec::Type::number) {
      values.push_back(fmt::format("{} {}", field.name, fmt::group_digits(std::abs(card.number(field.name)))));
      if (card.number(field.name) < 0) values.back().insert(field.name.size() + 1, "-");
    } else if (field.type == FieldSpec::Type::numbers) {
      values.push_back(fmt::format("{} {}", field.name, fmt::join(card.numbers(field.name), " ")));
    } else if (field.type == FieldSpec::Type::text) {
      values.push_back(card.text(field.name));
    }
    if (field.changes && &card == &printed) values.back() += " at first";
  }
  return values.empty() ? printed.label() : fmt::format("{} ({})", printed.label(), fmt::join(values, ", "));
}

std::vector<std::string> plain_option_groups(const DecisionSpec& decision) {
  switch (decision.shape) {
    case DecisionSpec::Shape::yes_no: return {"no", "yes"};
    case DecisionSpec::Shape::keep_or_pick: return {"keep", "swap"};
    default: return {"first option", "a later option"};
  }
}

}  // namespace lifesim
