#include "engine/language/rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "engine/language/conditions.h"

namespace lifesim {
namespace {

using Shape = DecisionSpec::Shape;

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<const Fact*> facts_named(std::string_view name, const Scope& scope) {
  std::vector<const Fact*> facts;
  for (const Fact& fact : scope.facts) {
    if (fact.name == name && (fact.decisions & decisions(scope.decision)) != 0) facts.push_back(&fact);
  }
  return facts;
}

Known known_of(const std::string& name, const Scope& scope) {
  if (const auto found = scope.parameters.find(name); found != scope.parameters.end()) return {found->second};
  const std::vector<const Fact*> facts = facts_named(name, scope);
  if (facts.size() != 1) return {};
  if (facts.front()->reading == kNoReading) return {facts.front()->values.front()};
  return {.never_zero = counts_from_one(name)};
}

// What else an option's name stands for, if anything. A whole rule can only mean the option, unless that is hidden.
std::string other_meaning(const std::string& name, bool is_whole_rule, const Scope& scope) {
  const std::vector<const Fact*> facts = facts_named(name, scope);
  const auto option = std::ranges::find_if(facts, &Fact::names_option);
  if (option == facts.end()) return "";
  if (scope.parameters.contains(name)) return "the parameter";
  const auto other = std::ranges::find_if(facts, [&](const Fact* fact) { return fact->meaning != (*option)->meaning; });
  if (other == facts.end() || (is_whole_rule && option < other && !(*other)->of_option)) return "";
  return fmt::format("the fact of that name ({})", (*other)->meaning);
}

bool is_fact_of_option(std::string_view name, const Scope& scope) {
  return !scope.parameters.contains(std::string(name)) &&
         std::ranges::any_of(facts_named(name, scope), &Fact::of_option);
}

// Whether a rule such as `home.price <= cash` ranks the group's members, yet never above the option after `or`. It is
// tried on many numbers, among them its own. They are positive, unless the members are known to have negative ones.
bool always_declines(std::string_view text, const Expression& expression, const DecisionSpec& decision,
                     const Scope& scope) {
  constexpr int kTries = 500;
  std::vector<double> numbers{1, 2, 3, 1e3, 1e9};
  std::vector<Fact> named;  // each a reading of its own, unless it is known
  for (const Term& term : expression) {
    const std::vector<const Fact*> facts = facts_named(term.name, scope);
    const bool is_unknown = term.op == Op::name && facts.empty() && !scope.parameters.contains(term.name);
    if (is_unknown || decision.decline.empty() || term.op == Op::random || term.aggregate ||
        std::ranges::any_of(facts, &Fact::names_option))
      return false;
    const std::optional<double> known = known_of(term.name, scope).constant;
    if (const double number = known.value_or(term.number); number > 0)
      numbers.insert(numbers.end(), {number, number / 2, number * 2});
    named.push_back({.name = term.op == Op::holds ? holds_fact(term) : term.name,
                     .reading = known ? kNoReading : static_cast<int>(named.size()),
                     .values = known ? std::vector{*known} : std::vector<double>(),
                     .of_option = is_fact_of_option(term.name, scope),
                     .may_be_negative = std::ranges::any_of(facts, &Fact::may_be_negative)});
  }
  struct Trial {
    const std::vector<Fact>& named;
    std::vector<double> values;

    double read(int reading, int of_member) const {
      return values[reading] * (named[reading].of_option ? of_member : 1);
    }
  } trial{named, std::vector<double>(named.size())};
  const Program program = compile_expression(text, {named, scope.decision, scope.parameters});
  std::minstd_rand luck;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the verdict must not vary
  bool ranks = false;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    for (std::size_t fact = 0; fact < named.size(); ++fact) {
      trial.values[fact] = numbers[luck() % numbers.size()];
      if (named[fact].may_be_negative && luck() % 2 == 0) trial.values[fact] *= -1;
    }
    const double lead = program.run(trial, 1, 0) - program.run(trial, 0, 0);
    if (lead > 0) return false;
    ranks |= lead < 0;
  }
  return ranks;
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
    return term.op == Op::random || term.aggregate || is_fact_of_option(term.name, scope);
  };
  if (std::ranges::any_of(parse_expression(text), tells_options_apart)) return compile_expression(text, scope);
  return rule_without_options(text, decision, scope);
}

Doubts doubts_of_rule(std::string_view text, const DecisionSpec* decision, const Scope& scope) {
  Doubts doubts;
  Expression expression;
  try {
    expression = parse_expression(text, Scanner::Language::expression, &doubts);
  } catch (const TextError&) {
    return {};  // a card's id, or a mistake that compiling reports
  }
  const auto known = [&](const std::string& name) { return known_of(name, scope); };
  // A lone 1 is a common way to write yes.
  const bool is_condition = decision != nullptr && decision->shape == Shape::yes_no && trimmed(text) != "1";
  for (Doubt& doubt : doubts_of_conditions(expression, is_condition ? TakenAs::condition : TakenAs::number, known))
    doubts.push_back(std::move(doubt));
  if (decision != nullptr && always_declines(text, expression, *decision, scope)) {
    doubts.push_back({0, fmt::format("this would always take '{0}', whose numbers all count as 0. For a condition, "
                                     "write not {0} and (CONDITION). For a score, write {0} ? LEAST : SCORE.",
                                     decision->decline)});
  }
  for (const Term& term : expression) {
    const std::string other = term.op == Op::name ? other_meaning(term.name, expression.size() == 1, scope) : "";
    if (other.empty()) continue;
    doubts.push_back({term.at, fmt::format("'{}' could mean the option or {}. Rename one of them.", term.name, other)});
    break;
  }
  return doubts;
}

}  // namespace lifesim
