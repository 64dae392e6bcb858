#include "sim/commands/edition/describe.h"

#include <algorithm>

#include "sim/commands/estimates/parts.h"
#include "sim/commands/setup/variable.h"
#include "sim/games/catalog.h"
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

report::Table facts_table(const std::vector<Fact>& facts, const std::function<bool(DecisionSet)>& wanted) {
  report::Table table{"", {"Fact", "Meaning"}};
  for (const Fact& fact : facts) {
    if (wanted(fact.decisions)) table.rows.push_back({std::string(fact.name), std::string(fact.meaning)});
  }
  return table;
}

report::Document listing(std::string title, const Json& entries,
                         const std::vector<std::pair<std::string, std::string>>& columns) {
  report::Table table;
  for (const auto& [heading, key] : columns) table.columns.push_back(heading);
  for (const Json& entry : entries) {
    table.rows.emplace_back();
    for (const auto& [heading, key] : columns) table.rows.back().emplace_back(entry.at(key).get<std::string>());
  }
  return {.title = std::move(title), .sections = {{"", {table}}}};
}

}  // namespace

report::Document describe_editions(const Json& editions) {
  return listing("Built-in editions", editions, {{"Name", "name"}, {"Title", "title"}, {"Stand-ins", "stand_ins"}});
}

report::Document describe_strategies(const Json& strategies) {
  return listing("Built-in strategies", strategies,
                 {{"Game", "game"}, {"Name", "name"}, {"How it plays", "description"}});
}

report::Document describe_edition(const Edition& edition) {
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
  report::Document document{
      .title = edition.title,
      .subtitle = fmt::format("{}, an edition of {}, hash {}", edition.name, spec.name, edition.hash),
      .sections = {{"Provenance", {provenance}},
                   {"Rules", {rules}},
                   {"Board", {rows_table(edition.data.board, board_fields(spec))}}}};
  for (const DeckSpec& deck : spec.decks) {
    const std::vector<Record>& cards = edition.data.deck(deck.name);
    if (!cards.empty())
      document.sections.push_back({fmt::format("Deck: {}", deck.name), {rows_table(cards, card_fields(deck))}});
  }
  return document;
}

report::Document describe_strategy(const StrategySource& source, const Edition& edition) {
  const std::vector<Fact> facts = game_of(edition).facts(edition);
  report::Document document{.title = fmt::format("{}, a strategy for {}", source.name, edition.spec->name),
                            .subtitle = source.description};
  report::Table parameters{"", {"Parameter", "Value", "Min", "Max"}};
  for (const Parameter& parameter : source.parameters) {
    parameters.rows.push_back({parameter.name, plain_number(parameter.value),
                               parameter.min ? plain_number(*parameter.min) : "",
                               parameter.max ? plain_number(*parameter.max) : ""});
  }
  if (source.rollouts > 0) parameters.rows.push_back({"rollouts", std::to_string(source.rollouts)});
  if (!parameters.rows.empty()) document.sections.push_back({"Parameters", {parameters}});
  for (int index = 0; index < static_cast<int>(source.rules.size()); ++index) {
    const DecisionSpec& decision = edition.spec->decisions[index];
    report::Section section{
        fmt::format("Decision: {}", decision.name),
        {report::List{{fmt::format("Options: {}", decision.options), "Rule: " + source.rules[index].text}}}};
    const report::Table own =
        facts_table(facts, [&](DecisionSet set) { return set != kEveryDecision && (set & decisions(index)) != 0; });
    if (!own.rows.empty()) section.blocks.emplace_back(own);
    document.sections.push_back(std::move(section));
  }
  document.sections.push_back(
      {"Facts of every decision", {facts_table(facts, [](DecisionSet set) { return set == kEveryDecision; })}});
  return document;
}

}  // namespace lifesim
