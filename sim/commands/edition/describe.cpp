#include <fmt/ranges.h>

#include "sim/commands/edition/edition_commands.h"

#include <algorithm>
#include <sstream>

#include "sim/commands/describe/sections.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/input/records/fields.h"

namespace lifesim {
namespace {

std::string value_in_cell(const Record& record, std::string_view key) {
  const auto found = record.values.find(key);
  if (found == record.values.end()) return "";
  const auto word = [](const Json& item) { return item.is_string() ? item.get<std::string>() : item.dump(); };
  const Json value = json_of(found->second);
  std::vector<std::string> words;
  for (const Json& item : value) words.push_back(word(item));  // a single value is a list of one
  return fmt::format("{}", fmt::join(words, "|"));
}

// With only the columns that some row fills.
report::Table rows_table(const std::vector<Record>& rows, Fields fields) {
  std::erase_if(fields, [&](const FieldSpec& field) {
    return std::ranges::none_of(rows, [&](const Record& row) { return row.has(field.name); });
  });
  report::Table table;
  for (const FieldSpec& field : fields) table.columns.emplace_back(field.name);
  for (const Record& row : rows) {
    table.rows.emplace_back();
    for (const FieldSpec& field : fields) table.rows.back().emplace_back(value_in_cell(row, field.name));
  }
  return table;
}

// A row for each line of an effect.
report::Table own_rules_table(const Record& section) {
  report::Table table{"", {"Name", "Value"}};
  for (const auto& entry : section.values) {
    std::istringstream lines(value_in_cell(section, entry.first));
    std::string name = entry.first;
    for (std::string line; std::getline(lines, line);) table.rows.push_back({std::exchange(name, ""), line});
  }
  return table;
}

}  // namespace

void describe_edition(const JsonReader& setup, const JsonReader& /*results*/, report::Document& document) {
  const EditionPtr stored = read_stored_edition(setup["edition"]);
  const Edition& edition = *stored;
  const GameSpec& spec = *edition.spec;
  report::Table rules{"", {"Rule", "Value", "Meaning"}};
  for (const FieldSpec& field : spec.rules)
    rules.rows.push_back(
        {std::string(field.name), value_in_cell(edition.data.rules, field.name), std::string(field.meaning)});
  report::List provenance;
  for (const auto& entry : edition.provenance.items()) {
    provenance.items.push_back(fmt::format(
        "{}: {}", entry.key(), entry.value().is_string() ? entry.value().get<std::string>() : entry.value().dump()));
  }
  document.title = edition.title;
  document.subtitle = fmt::format("{}, an edition of {}, hash {}", edition.name, spec.name, edition.hash);
  document.sections = {{"", {describe::board_map(edition)}},
                       {"Provenance", {provenance}},
                       {"Rules", {rules}},
                       {"Board", {rows_table(edition.data.board, board_fields(spec))}}};
  if (provenance.items.empty()) document.sections.erase(document.sections.begin() + 1);
  for (const auto& [name, section] : edition.data.sections) {
    if (!section.values.empty()) document.sections.push_back({"Own rules: " + name, {own_rules_table(section)}});
  }
  for (const DeckSpec& deck : spec.decks) {
    const std::vector<Record>& cards = edition.data.deck(deck.name);
    if (!cards.empty())
      document.sections.push_back({fmt::format("Deck: {}", deck.name), {rows_table(cards, card_fields(deck))}});
  }
}

}  // namespace lifesim
