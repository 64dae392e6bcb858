#include "engine/language/rule.h"

#include <fmt/format.h>

#include <algorithm>

namespace lifesim {
namespace {

using Shape = DecisionSpec::Shape;

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

bool is_fact_of_option(std::string_view name, const Scope& scope) {
  return !scope.parameters.contains(std::string(name)) && std::ranges::any_of(scope.facts, [&](const Fact& fact) {
    return fact.of_option && fact.name == name && (fact.decisions & decisions(scope.decision)) != 0;
  });
}

// A rule that names nothing of the options can only be meant as a number to take, or as a condition.
Program rule_without_options(std::string_view text, const DecisionSpec& decision, const Scope& scope) {
  const Program program = compile_expression(text, scope);
  if (!decision.number.empty() && program.is_only(Op::constant)) {
    return compile_expression(fmt::format("{} == ({})", decision.number, text), scope);
  }
  const std::string form =
      !decision.decline.empty()
          ? fmt::format("To take one only sometimes, write CONDITION ? not {0} : {0}.", decision.decline)
      : !decision.number.empty() ? fmt::format("To take a number, write {} == NUMBER.", decision.number)
                                 : "Name one, or give a score that differs between them.";
  throw TextError(
      text, 0, fmt::format("this is the same for every option, where the options are: {}. {}", decision.options, form));
}

}  // namespace

std::optional<Program> compile_rule(std::string_view text, const DecisionSpec& decision, const Scope& scope) {
  const std::string_view word = trimmed(text);
  if (word == "first") return std::nullopt;
  if (decision.shape == Shape::yes_no) return compile_expression(text, scope);
  if (word == "yes" || (word == "no" && decision.shape == Shape::pick)) {
    throw TextError(
        text, 0,
        fmt::format(
            "'{}' is no answer here, where the options are: {}. Give a score for each option, 'first' or 'random'.",
            word, decision.options));
  }
  if (!decision.own || word == "no") return compile_expression(text, scope);

  std::string id(word);
  std::ranges::replace(id, '-', '_');
  if (is_fact_of_option(id, scope)) return compile_expression(id, scope);
  const auto tells_options_apart = [&](const Term& term) {
    return term.op == Op::random || is_fact_of_option(term.name, scope);
  };
  if (std::ranges::any_of(parse_expression(text), tells_options_apart)) return compile_expression(text, scope);
  return rule_without_options(text, decision, scope);
}

}  // namespace lifesim
