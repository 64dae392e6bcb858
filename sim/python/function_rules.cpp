#include "sim/python/function_rules.h"

#include <fmt/format.h>
#include <pybind11/stl.h>

#include <cmath>
#include <unordered_map>

#include "engine/core/errors.h"
#include "sim/games/game_entry.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/text/messages.h"

namespace lifesim::python {
namespace {

namespace py = pybind11;

struct FunctionRule {
  py::handle function;
  std::string origin;
  bool yes_no = false;
  std::vector<std::string> fact_names;
  std::unordered_map<std::string, std::size_t> fact_indexes;
};

// What the function is given. Python may keep it for longer than the game stands still.
struct OptionFacts {
  double at(const std::string& name) const {
    if (reader == nullptr)
      refuse(rule->origin, "its facts were read after it returned", "Keep a copy of them, as in dict(facts).");
    const auto found = rule->fact_indexes.find(name);
    if (found == rule->fact_indexes.end())
      refuse(rule->origin, "this decision has no fact " + in_quotes(name), suggest(name, rule->fact_names));
    return reader->fact(found->second, option);
  }

  std::shared_ptr<const FunctionRule> rule;
  const FactReader* reader;
  int option;
};

double value_of_option(const std::shared_ptr<const FunctionRule>& rule, const FactReader& reader, int option) {
  const py::object facts = py::cast(OptionFacts{rule, &reader, option});
  const auto expire = [](OptionFacts* lent) { lent->reader = nullptr; };
  const std::unique_ptr<OptionFacts, decltype(expire)> loan(facts.cast<OptionFacts*>());
  const py::object answer = rule->function(facts);
  const double value = PyFloat_AsDouble(answer.ptr());
  if (PyErr_Occurred() == nullptr && !std::isnan(value)) return value;
  PyErr_Clear();
  refuse(rule->origin, "the function returned " + excerpt(std::string(py::repr(answer)), 60),
         rule->yes_no ? "Return True or False." : "Return a number: the option with the highest is taken.");
}

// As a rule in a file decides: by a condition, or else by the highest score, with a tie going to the first.
int choose_by_function(const std::shared_ptr<const FunctionRule>& rule, const FactReader& reader) {
  const py::gil_scoped_acquire held;
  if (rule->yes_no) return value_of_option(rule, reader, 1) != 0 ? 1 : 0;
  int chosen = 0;
  double top = value_of_option(rule, reader, 0);
  for (int option = 1; option < reader.options(); ++option) {
    const double value = value_of_option(rule, reader, option);
    if (value <= top) continue;
    top = value;
    chosen = option;
  }
  return chosen;
}

void use_function(py::handle function, const Edition& edition, int decision, RuleSource& source) {
  const auto rule = std::make_shared<FunctionRule>(
      function, source.origin, edition.spec->decisions[decision].shape == DecisionSpec::Shape::yes_no);
  for (const Fact& fact : game_of(edition).facts(edition)) {
    if ((fact.decisions & decisions(decision)) != 0 &&
        rule->fact_indexes.emplace(fact.name, rule->fact_names.size()).second)
      rule->fact_names.push_back(fact.name);
  }
  source.text.clear();
  source.callback = [rule](const FactReader& reader) { return choose_by_function(rule, reader); };
  source.callback_facts = rule->fact_names;
}

}  // namespace

CodedStrategy with_functions(const std::string& name, const py::dict& functions) {
  return [name, by_decision = functions.cast<std::map<std::string, py::handle>>()](const Edition& edition,
                                                                                   const InputFolder& folder) {
    StrategySource source = load_strategy(name, *edition.spec, folder);
    for (int decision = 0; decision < std::ssize(source.rules); ++decision) {
      const auto found = by_decision.find(edition.spec->decisions[decision].name);
      if (found != by_decision.end()) use_function(found->second, edition, decision, source.rules[decision]);
    }
    return source;
  };
}

void bind_facts(py::module_& module) {
  py::class_<OptionFacts>(module, "Facts", "What a player may see of one option, as in facts['cash'].")
      .def("__getitem__", &OptionFacts::at)
      .def("keys", [](const OptionFacts& facts) { return facts.rule->fact_names; })
      .def("__iter__", [](const OptionFacts& facts) { return py::iter(py::cast(facts.rule->fact_names)); });
}

}  // namespace lifesim::python
