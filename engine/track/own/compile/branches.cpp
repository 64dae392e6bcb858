// Marks the effects and branches whose runs --detail counts, with the most that each might pay.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/track/own/compile/routine_compiler.h"

namespace lifesim::own {

// It begins with the next step. An empty label is for the effect as a whole.
void RoutineCompiler::begin_branch(std::size_t at, const std::string& label) {
  const bool has_lines = text_.find('\n') != std::string_view::npos && !label.empty();
  std::string place = routine_.name;
  if (has_lines) place += fmt::format(", line {}", 1 + std::ranges::count(text_.substr(0, at), '\n'));
  if (!label.empty()) place += ": " + label;
  if (const int count = ++all_.places_counted[place]; count > 1) place += fmt::format(" ({})", count);
  const bool is_option = label.starts_with("choose ") && !label.ends_with(": else");
  book_.spec.branches.push_back({std::move(place), 0, branch_in_hand_, is_option});
  branch_to_mark_ = branch_in_hand_ = static_cast<int>(book_.spec.branches.size()) - 1;
}

void RoutineCompiler::counted_block(const Statements& statements, std::size_t at, const std::string& label) {
  if (pass_ == Pass::deciding) return block(statements);
  const int outer = branch_in_hand_;
  begin_branch(at, label);
  block(statements);
  if (branch_to_mark_ >= 0) emit({.code = Code::jump, .number = here() + 1});
  branch_in_hand_ = outer;
}

std::string RoutineCompiler::heading_of(const Statement& statement) const {
  if (statement.verb == Verb::choose) return "choose " + statement.name.text;
  std::string_view heading = text_.substr(statement.at, statement.end - statement.at);
  heading = heading.substr(0, heading.find_first_of("\n#"));
  return std::string(heading.substr(0, heading.find_last_not_of(" \t\r") + 1));
}

// A fact that only play can tell counts as 1. Each side of a `?` is a branch of its own.
double RoutineCompiler::most_of(const Node& node) const {
  const Term& term = *node.term;
  const auto side = [&](int index) { return most_of(*node.operands[index]); };
  if (term.op == Op::name) {
    const std::string column = term.name.substr(term.name.find('.') + 1);
    const Fact* const fact = fact_in(term.name);
    double most = fact != nullptr && fact->reading == kNoReading ? std::abs(fact->values.front()) : 1;
    const auto look_through = [&](const std::vector<Record>& rows) {
      for (const Record& row : rows) most = std::max(most, std::abs(row.real(column)));
    };
    if (column == term.name) return most;
    if (!term.name.starts_with("card.")) look_through(all_.data.board);
    for (const auto& deck : all_.data.decks) {
      if (!term.name.starts_with("space.")) look_through(deck.second);
    }
    return most;
  }
  switch (term.op) {
    case Op::constant: return term.number;
    case Op::spin: return book_.spinner;
    case Op::add:
    case Op::subtract: return side(0) + side(1);
    case Op::multiply: return side(0) * side(1);
    case Op::divide: return side(0) / std::max(node.operands[1]->term->op == Op::constant ? side(1) : 1, 1e-9);
    case Op::power: return power(side(0), side(1));
    case Op::min:
    case Op::max: return std::max(side(0), side(1));
    default: return term.op >= Op::roll && term.op <= Op::abs && term.op != Op::logical_not ? side(0) : 1;
  }
}

}  // namespace lifesim::own
