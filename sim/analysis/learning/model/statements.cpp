#include "sim/analysis/learning/model/statements.h"

#include "engine/track/own_keys.h"

namespace lifesim {
namespace {

void visit_statements(const Statements& statements, const Record& holder, const Statement* choice,
                      const StatementVisitor& visit) {
  for (const Statement& statement : statements) {
    visit(statement, holder, choice);
    for (const Option& option : statement.options)
      visit_statements(option.body, holder, statement.verb == Verb::choose ? &statement : choice, visit);
    visit_statements(statement.body, holder, choice, visit);
    visit_statements(statement.otherwise, holder, choice, visit);
  }
}

}  // namespace

void for_each_statement(const Edition& edition, const StatementVisitor& visit) {
  if (!edition.has_own_rules) return;  // Trouble's cards have an `effect` of another kind
  const EditionData& data = edition.data;
  const auto visit_effects = [&](const Record& holder) {
    for (const char* key : {"effect", "pass_effect", "leave_effect"})
      visit_statements(parse_effect(holder.text(key)), holder, nullptr, visit);
  };
  for (const auto& [name, section] : data.sections) {
    if (name.starts_with(own::kKindPrefix)) visit_effects(section);
  }
  const Record& on = data.section(own::kOn);
  for (const auto& occasion : on.values) visit_statements(parse_effect(on.text(occasion.first)), on, nullptr, visit);
  for (const Record& space : data.board) visit_effects(space);
  for (const auto& deck : data.decks) {
    for (const Record& card : deck.second) visit_effects(card);
  }
}

}  // namespace lifesim
