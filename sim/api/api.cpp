#include <fmt/format.h>
#include <lifesim/lifesim.h>

#include "engine/core/errors.h"
#include "sim/commands/core/run_record.h"
#include "sim/commands/estimates/metric.h"
#include "sim/commands/setup/result.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_text.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

class NamedFacts final : public Choice {
 public:
  NamedFacts(const Rule& rule, const FactReader& reader) : rule_(rule), reader_(reader) {}

  int options() const override { return reader_.options(); }

  double fact(std::string_view name, int option) const override {
    const auto found = std::find(rule_.facts.begin(), rule_.facts.end(), name);
    if (found == rule_.facts.end()) {
      refuse(rule_.decision, fmt::format("the rule did not ask for {}", in_quotes(name)),
             "Add it to the rule's facts.");
    }
    if (option < 0 || option >= options()) {
      refuse(rule_.decision, fmt::format("there is no option {}", option), "Ask about one from 0 to options() - 1.");
    }
    return reader_.fact(found - rule_.facts.begin(), option);
  }

 private:
  const Rule& rule_;
  const FactReader& reader_;
};

StrategySource source_of(const Contestant& contestant, const Options& options, const Edition& edition) {
  StrategySource source = options.strategies({contestant.strategy}, edition).front();
  if (!contestant.rules.empty()) source.name += " with C++ rules";
  if (!contestant.name.empty()) source.name = contestant.name;
  for (const Rule& rule : contestant.rules) {
    const int decision = index_by_name(edition.spec->decisions, rule.decision);
    if (decision < 0) {
      refuse(source.name, "there is no decision " + in_quotes(rule.decision),
             suggest(rule.decision, names_of(edition.spec->decisions)));
    }
    if (!rule.choose) refuse(source.name, "the rule for " + rule.decision + " has no function", "Set its 'choose'.");
    source.rules[decision] = {
        .origin = source.name + ": " + rule.decision,
        .callback = [&rule](const FactReader& reader) { return rule.choose(NamedFacts(rule, reader)); },
        .callback_facts = rule.facts};
  }
  return source;
}

Json run_simulation(const Simulation& simulation) {
  Options options{{{"edition", {simulation.edition}},
                   {"set", simulation.set},
                   {"seating", {simulation.seating}},
                   {"games", {std::to_string(simulation.games)}},
                   {"seed", {std::to_string(simulation.seed)}}}};
  if (simulation.threads != 0) options.values["threads"] = {std::to_string(simulation.threads)};
  MatchSetup table = simulation.lineup.empty() ? options.table() : options.empty_table();
  for (const Contestant& contestant : simulation.lineup)
    table.lineup.push_back(source_of(contestant, options, *table.edition));
  check_table(table, "lineup");

  const Study study = simulate_study(table, options.run_length(), false);
  Runner runner({options.threads()});
  Json results = study.conclude(runner.run(study.jobs), kUsualAlpha);
  return make_result("simulate", {study.setup, std::move(results)}, run_record(runner, ""));
}

template <class Action>
auto with_public_errors(const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw Error(error.what());
  }
}

}  // namespace

Measurement Result::at(const std::string& path) const {
  return with_public_errors([&] {
    const SavedResult result(parse_json(json_, "the result"), "the result");
    const std::vector<Measured> found = measure(result.reader()["results"].json(), path, "Result::at");
    if (found.size() > 1) refuse("Result::at", in_quotes(path) + " matches several estimates", "Spell out each *.");
    const Estimate& estimate = found.front().estimate;
    return Measurement{estimate.value.value_or(kUnknown), estimate.se.value_or(kUnknown),
                       estimate.low.value_or(kUnknown), estimate.high.value_or(kUnknown)};
  });
}

Result simulate(const Simulation& simulation) {
  return with_public_errors([&] { return Result(json_text(run_simulation(simulation))); });
}

}  // namespace lifesim
