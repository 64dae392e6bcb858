#include "engine/track/own_keys.h"

#include <algorithm>
#include <functional>

#include "engine/core/in_order.h"

namespace lifesim::own {
namespace {

constexpr std::int64_t kMostTurns = 1'000'000;
constexpr std::int64_t kMostRounds = 10'000;
constexpr std::size_t kMostPossibleColumns = 1000;  // a file full of dotted words must not slow the reading of it

void for_each_script_in(const Record& record, const std::vector<FieldSpec>& fields,
                        const std::function<void(const std::string&)>& visit) {
  for (const FieldSpec& field : fields) {
    if (field.type == FieldSpec::Type::script && record.has(field.name)) visit(record.text(field.name));
  }
}

void for_each_script(const EditionData& data, const std::function<void(const std::string&)>& visit) {
  for_each_script_in(data.rules, with_own_rule_fields({}), visit);
  for (const Record& space : data.board) for_each_script_in(space, space_fields(), visit);
  for (const auto& [name, cards] : data.decks) {
    for (const Record& card : cards) for_each_script_in(card, kind_fields(), visit);
  }
  for (const auto& [name, section] : data.sections) {
    for (const auto& entry : section.values) visit(section.text(entry.first));
  }
}

void add_columns_mentioned(const EditionData& data, const Record& record, Names& kinds_seen, Names& columns) {
  for_each_script_in(record, kind_fields(), [&](const std::string& script) {
    const std::vector<std::string> names = outline_of(script).names;
    for (std::size_t index = 0; index < names.size(); ++index) {
      const std::string& name = names[index];
      if (name.starts_with("space.") || name.starts_with("this.") || name.starts_with("card."))
        columns.insert(name.substr(name.find('.') + 1));
      if (index > 0 && names[index - 1] == "do" && kinds_seen.insert(name).second) {
        add_columns_mentioned(data, data.section(kind_section(name)), kinds_seen, columns);
      }
    }
  });
}

bool uses_any(const Record& record, const std::vector<FieldSpec>& fields) {
  return std::ranges::any_of(fields, [&](const FieldSpec& field) {
    return field.type == FieldSpec::Type::flag ? record.flag(field.name) : record.has(field.name);
  });
}

void add_columns(std::vector<FieldSpec>& fields, const Names& columns) {
  for (const std::string& name : columns) {
    const bool has_meaning = name == "id" || name == "kind" || name == "next" || name == "name" || name == "count";
    if (has_meaning || name.starts_with(kCompared)) continue;
    if (index_by_name(fields, name) < 0) fields.push_back(column_field(name));
    FieldSpec& field = fields[index_by_name(fields, name)];
    field.takes_words |= field.own && columns.contains(kCompared + name);
  }
}

// Whether == or != stands next to the name between these two texts.
bool is_compared(std::string_view before, std::string_view after) {
  const auto is_in_name = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
  };
  while (!before.empty() && is_in_name(before.back())) before.remove_suffix(1);
  while (before.ends_with(' ')) before.remove_suffix(1);
  while (after.starts_with(' ')) after.remove_prefix(1);
  return std::ranges::any_of(std::array{"==", "!=", "≠"},
                             [&](const char* sign) { return before.ends_with(sign) || after.starts_with(sign); });
}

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

std::vector<FieldSpec> with_own_rule_fields(std::vector<FieldSpec> rules) {
  rules.push_back(FieldSpec::script("move", "The steps of a move; spin() by default"));
  rules.push_back(FieldSpec::script("assets", "What a player owns besides cash, for standings while the game is on"));
  rules.push_back(
      FieldSpec::number("max_turns", "The turns after which a game is unfinished", 1, kMostTurns).optional());
  rules.push_back(FieldSpec::number("rounds", "The turns that each player has", 1, kMostRounds).optional());
  rules.push_back(FieldSpec::script("score", "A player's score, when that is not their money"));
  rules.push_back(FieldSpec::texts("secret", "The decks whose held cards only their holder sees").optional());
  return rules;
}

const std::vector<FieldSpec>& occasion_fields() {
  using List = InOrder<FieldSpec, 0, kOccasions>;
  static const std::vector<FieldSpec> fields =
      List::after({}, List::at<kOnStart>(FieldSpec::script("start", "Runs for each player before the first turn")),
                  List::at<kOnTurn>(FieldSpec::script("turn", "Runs as each of a player's turns begins")),
                  List::at<kOnSpin>(FieldSpec::script("spin", "Runs after each spin to move")),
                  List::at<kOnPayDay>(FieldSpec::script("pay_day", "Runs on each pay day landed on or passed")),
                  List::at<kOnRetire>(FieldSpec::script("retire", "Runs as a player is about to retire")),
                  List::at<kOnEnd>(FieldSpec::script("end", "Runs for each player before the final count")));
  return fields;
}

const std::vector<FieldSpec>& kind_fields() {
  static const std::vector<FieldSpec> fields{
      FieldSpec::script("effect", "Runs when a move ends here"),
      FieldSpec::script("pass_effect", "Runs when a move steps onto the space and goes on"),
      FieldSpec::script("leave_effect", "Runs when a pawn steps forward off the space"),
      FieldSpec::flag("stop", "A move ends here, and the player then spins again").optional(),
      FieldSpec::text("when", "pass: the effect also runs in passing. stop: the space is a stop",
                      {"land", "pass", "stop"})
          .optional(),
      FieldSpec::script("only_if", "The space is plain to a player for whom this is false"),
      FieldSpec::script("open_if", "At a fork, the branch that begins here is open only when this is true")};
  return fields;
}

const std::vector<FieldSpec>& space_fields() {
  static const std::vector<FieldSpec> fields = [] {
    std::vector<FieldSpec> all = kind_fields();
    all.push_back(FieldSpec::text("target", "The id of a space, for 'go to'").optional());
    return all;
  }();
  return fields;
}

FieldSpec column_field(std::string_view name) {
  FieldSpec field = FieldSpec::number(name, "A number that effects read", -kMaxAmount).optional();
  field.own = true;
  return field;
}

std::vector<FieldSpec> section_fields(std::string_view section, const Record& names) {
  if (section == kOn) return occasion_fields();
  if (section.starts_with(kKindPrefix)) return kind_fields();
  std::vector<FieldSpec> fields;
  fields.reserve(names.values.size());
  for (const auto& [name, value] : names.values) {
    fields.push_back(section == kValues ? FieldSpec::real(name, "A number that effects and strategies read")
                     : section == kDecide
                         ? FieldSpec::script(name, "The rule of a strategy that has none for this decision")
                         : FieldSpec::number(name, "Its starting value", -kMaxAmount));
  }
  return fields;
}

std::vector<std::string> own_kind_names(const EditionData& data) {
  std::vector<std::string> names;
  for (const auto& [name, section] : data.sections) {
    if (name.starts_with(kKindPrefix)) names.push_back(name.substr(kKindPrefix.size()));
  }
  return names;
}

bool is_own_stop(const EditionData& data, const Record& space) {
  const auto stops = [](const Record& record) { return record.flag("stop") || record.text("when") == "stop"; };
  return stops(space) || (!data.sections.empty() && stops(data.section(kind_section(space.text("kind")))));
}

bool has_own_rules(const GameSpec& game, const EditionData& data) {
  if (game.with_own_rules == nullptr) return false;
  const auto is_used = [](const auto& section) {
    return section.first.starts_with(kKindPrefix) || !section.second.values.empty();
  };
  return game.needs_own_rules || data.decks.size() > game.decks.size() || std::ranges::any_of(data.sections, is_used) ||
         uses_any(data.rules, with_own_rule_fields({})) ||
         std::ranges::any_of(data.board, [](const Record& space) { return uses_any(space, space_fields()); });
}

void for_each_statement(const EditionData& data, const StatementVisitor& visit) {
  const auto visit_effect = [&](const Record& holder, std::string_view key) {
    try {
      if (holder.has(key)) visit_statements(parse_effect(holder.text(key)), holder, nullptr, visit);
    } catch (const TextError&) {
      return;  // the compiler reports it
    }
  };
  const auto visit_effects = [&](const Record& holder) {
    for (const char* key : {"effect", "pass_effect", "leave_effect"}) visit_effect(holder, key);
  };
  for (const auto& [name, section] : data.sections) {
    if (name.starts_with(kKindPrefix)) visit_effects(section);
  }
  for (const auto& occasion : data.section(kOn).values) visit_effect(data.section(kOn), occasion.first);
  for (const Record& space : data.board) visit_effects(space);
  for (const auto& deck : data.decks) {
    for (const Record& card : deck.second) visit_effects(card);
  }
}

bool mentions(const EditionData& data, std::string_view name) {
  bool found = false;
  for_each_script(data, [&](const std::string& script) {
    const std::string spelling = script.find(name) == std::string::npos ? "" : outline_of(script).canonical + ' ';
    for (std::size_t at = spelling.find(name); at != std::string::npos; at = spelling.find(name, at + 1)) {
      const std::string_view after = std::string_view(spelling).substr(at + name.size());
      const auto parts = [](char letter) { return letter == ' ' || letter == ';'; };
      found |= parts(spelling[at - 1]) && parts(after.front()) && !after.starts_with(" (");
    }
  });
  return found;
}

void add_possible_columns(std::string_view text, Names& columns) {
  constexpr std::size_t kLongestOwner = 100;
  const auto in_name = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
  };
  for (std::size_t dot = text.find('.', 1); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
    const std::string_view rest = text.substr(dot + 1);
    const std::string_view name = rest.substr(0, std::ranges::find_if_not(rest, in_name) - rest.begin());
    if (!in_name(text[dot - 1]) || !is_plain_name(name) || columns.size() >= kMostPossibleColumns) continue;
    columns.emplace(name);
    const std::size_t from = dot - std::min<std::size_t>(dot, kLongestOwner);
    if (is_compared(text.substr(from, dot - from), rest.substr(name.size())))
      columns.insert(kCompared + std::string(name));
  }
}

Names possible_columns(const EditionData& data) {
  Names columns;
  for_each_script(data, [&](const std::string& script) { add_possible_columns(script, columns); });
  const auto add_present = [&](const std::vector<Record>& rows) {
    for (const Record& row : rows) {
      for (const auto& [key, value] : row.values) {
        if (std::holds_alternative<std::int64_t>(value)) columns.insert(key);
      }
    }
  };
  add_present(data.board);
  for (const auto& [name, cards] : data.decks) add_present(cards);
  return columns;
}

Names columns_mentioned(const EditionData& data, const Record& space_or_kind) {
  Names kinds_seen;
  Names columns;
  add_columns_mentioned(data, space_or_kind, kinds_seen, columns);
  return columns;
}

std::vector<int> jump_targets(const EditionData& data) {
  Names ids;
  for_each_script(data, [&](const std::string& script) {
    for (const std::string& quoted : outline_of(script).quoted) ids.insert(quoted);
  });
  const bool retires = mentions(data, "retire");
  for (const Record& space : data.board) {
    ids.insert(space.text("target"));
    if (retires && space.text("kind") == "retire") ids.insert(space.id());
  }
  for (const auto& [name, cards] : data.decks) {
    for (const Record& card : cards) ids.insert(card.text("target"));
  }
  std::vector<int> rows;
  for (int row = 0; row < std::ssize(data.board); ++row) {
    if (data.board[row].has("id") && ids.contains(data.board[row].id())) rows.push_back(row);
  }
  return rows;
}

GameSpec with_own_parts(GameSpec game, const EditionData& data, const Names& columns) {
  const std::vector<std::string> kinds = own_kind_names(data);
  for (const std::string& name : kinds) {
    if (index_by_name(game.kinds, name) < 0) game.kinds.push_back({name, "A kind of the edition's own"});
    KindSpec& kind = game.kinds[index_by_name(game.kinds, name)];
    kind.landmark |= is_own_stop(data, {{{"kind", name}}});
    Names mentioned = columns_mentioned(data, data.section(kind_section(name)));
    std::erase_if(mentioned, [&](const std::string& column) { return column.find('.') != std::string::npos; });
    for (const std::string& column : columns) {
      if (column.starts_with(kCompared)) mentioned.insert(column);
    }
    add_columns(kind.fields, mentioned);
    std::erase_if(kind.fields, [](const FieldSpec& field) { return field.name == "target"; });
  }
  game.space_fields = space_fields();
  add_columns(game.space_fields, columns);
  for (const auto& [name, cards] : data.decks) {
    if (index_by_name(game.decks, name) >= 0) continue;
    DeckSpec deck{.name = name, .fields = {space_fields().front(), space_fields().back()}, .own = true};
    if (!kinds.empty())
      deck.fields.insert(deck.fields.begin(),
                         FieldSpec::text("kind", "The own kind whose effect it has", kinds).optional());
    add_columns(deck.fields, columns);
    game.decks.push_back(std::move(deck));
  }
  return game;
}

}  // namespace lifesim::own
