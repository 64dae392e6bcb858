#include "engine/track/own/compile/compilation.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/track/own/compile/routine_compiler.h"

namespace lifesim::own {
namespace {

constexpr std::size_t kMostFaults = 200;  // each may scan every name for a spelling

template <class Compile>
int add_routine(Compilation& compilation, const Record& record, const Place& place, const std::string& name,
                Compile compile) {
  if (!record.has(place.key)) return kNoRoutine;
  if (compilation.faults.size() >= kMostFaults && has_errors(compilation.faults)) return kNoRoutine;
  const std::string& text = record.text(place.key);
  try {
    RoutineCompiler compiler(compilation, place, name, text);
    compilation.book.routines.push_back(compile(compiler));
    std::vector<Instruction>& code = compilation.book.routines.back().code;
    for (int index = 0; index < std::ssize(code); ++index) {
      if (!code[index].jumps()) continue;
      // The compiler names the step to go to. A jump to the end may as well be the end.
      if (code[index].code == Code::jump && code[code[index].number].code == Code::leave)
        code[index].code = Code::leave;
      code[index].number -= index + 1;
    }
    compilation.needs.push_back(compiler.needs());
    return static_cast<int>(compilation.book.routines.size()) - 1;
  } catch (const TextError& error) {
    compilation.report({place, text, error.at}, error.message);
    return kNoRoutine;
  }
}

int index_or_new(std::vector<std::string>& names, const std::string& name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) names.push_back(name);
  return static_cast<int>(index);
}

}  // namespace

void add_uses(ColumnUses& uses, const ColumnUses& more) {
  for (const auto& [name, use] : more) uses.try_emplace(name, use).first->second.money |= use.money;
}

void Needs::add(const Needs& other) {
  add_uses(of_space, other.of_space);
  add_uses(of_card, other.of_card);
  add_uses(of_self, other.of_self);
  if (!card) card = other.card;
  if (!moves) moves = other.moves;
  asks |= other.asks;
}

bool Compilation::is_column(const Record& row, const std::string& key) const {
  return key == "target" || (survey.word_columns.contains(key) && !is_label(key)) ||
         (key != "count" && std::holds_alternative<std::int64_t>(row.values.at(key)));
}

int Compilation::effect(const Record& record, const Place& place, const std::string& name, const std::string& source) {
  return add_routine(*this, record, place, name, [&](RoutineCompiler& compiler) {
    Routine routine = compiler.effect();
    const auto pays = [](const Instruction& step) {
      return step.code >= Code::collect_from_bank && step.code <= Code::pay && step.number == 0;
    };
    if (!source.empty() && std::ranges::any_of(routine.code, pays)) routine.source = source_named(source);
    return routine;
  });
}

int Compilation::expression(const Record& record, const Place& place, const std::string& name) {
  return add_routine(*this, record, place, name,
                     [&](RoutineCompiler& compiler) { return compiler.expression(place.key == "move"); });
}

int Compilation::kind_effect(const std::string& kind, bool is_sure) {
  if (const auto found = kind_effects.find(kind); found != kind_effects.end()) return found->second;
  const auto stand_in_at = [](std::ptrdiff_t depth) { return kNoRoutine - 1 - static_cast<int>(depth); };
  if (const int depth = index_by_name(kinds_in_hand, kind); depth >= 0) return stand_in_at(depth);
  const std::string section = kind_section(kind);
  const auto first = static_cast<int>(book.routines.size());
  kinds_in_hand.push_back({kind, is_sure});
  const int routine = effect(data.section(section), Place::in_section(section, "effect"), section + ".effect", kind);
  kinds_in_hand.pop_back();
  // Each routine comes after those that it calls, so one pass finds all that lead back here.
  std::set<int> leading_back{stand_in_at(std::ssize(kinds_in_hand))};
  for (int caller = first; caller <= routine; ++caller) {
    for (Instruction& step : book.routines[caller].code) {
      if (step.code != Code::call || !leading_back.contains(step.number)) continue;
      if (step.number < kNoRoutine) step.number = routine;
      if (leading_back.insert(caller).second && caller != routine) needs[caller].add(needs[routine]);
    }
  }
  return kind_effects[kind] = routine;
}

int Compilation::in_turn(std::vector<int> routines) {
  std::erase(routines, kNoRoutine);
  if (routines.size() < 2) return routines.empty() ? kNoRoutine : routines.front();
  Routine all{.name = book.routines[routines.front()].name};
  Needs all_needs;
  for (const int routine : routines) {
    all.code.push_back({.code = Code::call_part, .number = routine});
    all_needs.add(needs[routine]);
  }
  all.code.push_back({Code::leave});
  book.routines.push_back(std::move(all));
  needs.push_back(std::move(all_needs));
  return static_cast<int>(book.routines.size()) - 1;
}

int Compilation::source_named(const std::string& name) { return index_or_new(book.spec.sources, name); }

int Compilation::column_named(const std::string& name) { return index_or_new(book.columns, name); }

int Compilation::own_deck_named(std::string_view name) const {
  return std::max(index_by_name(book.spec.decks, name) - book.game_decks, -1);
}

int Compilation::add_counter(const std::string& name, std::int64_t start) {
  book.counter_names.push_back(name);
  book.counters_at_start.push_back(static_cast<double>(start));
  return static_cast<int>(book.counter_names.size()) - 1;
}

int Compilation::word_numbered(std::string_view word) const {
  const auto found = std::ranges::find(book.words, word);
  return found == book.words.end() ? -1 : static_cast<int>(found - book.words.begin());
}

Names Compilation::columns_in(const std::vector<Record>& rows) const {
  Names columns;
  for (const Record& row : rows) {
    for (const auto& entry : row.values) {
      if (is_column(row, entry.first)) columns.insert(entry.first);
    }
  }
  return columns;
}

Group Compilation::resolved(Group group) const {
  if (group.deck.text != "spaces" || own_deck_named("spaces") >= 0) return group;
  if (group.of == Group::Of::held_cards) group.of = Group::Of::owned_spaces;
  if (group.of == Group::Of::pile) group.of = Group::Of::all_spaces;
  return group;
}

void Compilation::report(const Mention& mention, const std::string& message, bool warning) {
  const std::size_t stop = std::min(message.find(". "), message.size() - 1);
  const auto line = 1 + std::ranges::count(mention.text.substr(0, mention.at), '\n');
  const std::string lead = mention.text.find('\n') == std::string_view::npos ? "" : fmt::format("line {}: ", line);
  faults.push_back({mention.place, lead + message.substr(0, stop), message.substr(std::min(stop + 2, message.size())),
                    warning, caret_under(mention.text, mention.at)});
}

// The compiling goes on as after a warning, so that a stored edition is whole.
void Compilation::report(const Place& place, std::string_view text, const Doubts& doubts) {
  for (const Doubt& doubt : doubts) {
    if (faults.size() >= kMostFaults && faults.back().is_doubt) return;
    report({place, text, doubt.at}, doubt.message, true);
    faults.back().is_doubt = true;
  }
}

}  // namespace lifesim::own
