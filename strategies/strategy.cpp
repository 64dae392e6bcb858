#include "strategies/strategy.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/language/rule.h"

namespace lifesim {
namespace {

Chooser compile_chooser(const RuleSource& rule, const DecisionSpec& decision, const Scope& scope) {
  Chooser chooser{.yes_no = decision.shape == DecisionSpec::Shape::yes_no};
  if (rule.callback) {
    chooser.kind = Chooser::Kind::callback;
    chooser.callback = rule.callback;
    for (const std::string& fact : rule.callback_facts)
      chooser.callback_facts.push_back(compile_expression(fact, scope));
    return chooser;
  }
  if (const Doubts doubts = rule.is_typed ? doubts_of_rule(rule.text, &decision, scope) : Doubts{}; !doubts.empty())
    throw TextError(rule.text, doubts.front().at, doubts.front().message);
  std::optional<Program> compiled = compile_rule(rule.text, decision, scope);
  if (!compiled) return chooser;
  Program& program = *compiled;
  chooser.program.corrects_decimals = program.corrects_decimals;
  if (program.is_only(Op::constant)) {
    chooser.fixed_option = chooser.yes_no && program.steps.front().number != 0 ? 1 : 0;
    return chooser;
  }
  chooser.kind = program.is_only(Op::random)  ? Chooser::Kind::random
                 : program.is_only(Op::table) ? Chooser::Kind::look_up
                                              : Chooser::Kind::program;
  chooser.needs_luck =
      std::any_of(program.steps.begin(), program.steps.end(), [](const Step& step) { return step.op == Op::random; });
  chooser.program = std::move(program);
  return chooser;
}

}  // namespace

int Chooser::ask_callback(const FactReader& reader) const {
  const int option = callback(reader);
  if (option < 0 || option >= reader.options()) {
    throw InputError(
        fmt::format("a C++ strategy chose option {}. Return one from 0 to {}.", option, reader.options() - 1));
  }
  return option;
}

StrategySource fitted_to(const GameSpec& spec, StrategySource source) {
  const bool is_random = !source.rules.empty() && std::ranges::all_of(source.rules, [](const RuleSource& rule) {
    return rule.text == "random";
  });
  std::vector<RuleSource> rules;
  for (const DecisionSpec& decision : spec.decisions) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(source.decisions, decision.name) - source.decisions.begin());
    rules.push_back(index < source.decisions.size() ? std::move(source.rules[index])
                                                    : RuleSource{is_random ? "random" : decision.default_rule,
                                                                 "the edition's decide." + decision.name});
  }
  source.rules = std::move(rules);
  source.decisions = names_of(spec.decisions);
  return source;
}

Strategy compile_strategy(const StrategySource& written, const GameSpec& spec, const std::vector<Fact>& facts) {
  const StrategySource source = fitted_to(spec, written);
  std::map<std::string, double> parameters;
  for (const Parameter& parameter : source.parameters) parameters[parameter.name] = parameter.value;

  const auto choosers = std::make_shared<std::vector<Chooser>>();
  Strategy strategy{.compiled = choosers, .rollouts = source.rollouts};
  for (int decision = 0; decision < static_cast<int>(spec.decisions.size()); ++decision) {
    const RuleSource& rule = source.rules.at(decision);
    const DecisionSpec& asked = spec.decisions[decision];
    // Learned weights are no one's decimals, and the built-in games' strategies keep their ties.
    const bool compares_decimals =
        (asked.own || spec.needs_own_rules) && (!source.learned_on || rule.text == asked.default_rule);
    try {
      choosers->push_back(compile_chooser(rule, asked, {facts, decision, parameters, compares_decimals}));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", rule.origin, error.what()));
    }
    const Chooser& chooser = choosers->back();
    if (chooser.kind == Chooser::Kind::fixed && chooser.fixed_option == 0) strategy.foregone |= decisions(decision);
  }
  strategy.choosers = *choosers;
  return strategy;
}

bool plays_alike(const StrategySource& a, const StrategySource& b) {
  const auto same_parameter = [](const Parameter& x, const Parameter& y) {
    return x.name == y.name && x.value == y.value;
  };
  const auto same_rule = [](const RuleSource& x, const RuleSource& y) {
    return x.text == y.text && !x.callback && !y.callback;
  };
  return a.rollouts == b.rollouts && std::ranges::equal(a.rules, b.rules, same_rule) &&
         std::ranges::equal(a.parameters, b.parameters, same_parameter);
}

}  // namespace lifesim
