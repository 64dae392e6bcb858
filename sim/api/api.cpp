#include <fmt/format.h>
#include <fmt/ranges.h>
#include <lifesim/lifesim.h>

#include "engine/core/errors.h"
#include "sim/analysis/estimates/metric.h"
#include "sim/commands/core/run.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_text.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/run/output_file.h"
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

StrategySource source_of(const Contestant& contestant, const Edition& edition, const InputFolder& folder) {
  StrategySource source = load_strategy(contestant.strategy, *edition.spec, folder);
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

CodedStrategy coded(const Contestant& contestant) {
  return [&contestant](const Edition& edition, const InputFolder& folder) {
    return source_of(contestant, edition, folder);
  };
}

class Host final : public Context {
 public:
  Host(Cluster& alone, const Controls& controls) : Context(alone, controls.cancel), controls_(controls) {}

  void show_progress(const std::string& stage, double done) override {
    if (controls_.progress) controls_.progress(stage, done);
  }
  void warn(const std::string& message) override {
    if (controls_.warn) controls_.warn(message);
  }

 private:
  const Controls& controls_;
};

Result run_in_host(const Command& command, Options options, const Controls& controls) {
  Cluster alone;
  Host host(alone, controls);
  const FinishedRun finished = run(command, std::move(options), host);
  finished.failures.throw_if_any();
  return Result(json_text(finished.result->saved().json()));
}

SavedResult parsed(const Result& result) { return {parse_json(result.json(), "the result"), "the result"}; }

template <class Action>
auto with_public_errors(const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw Error(error.what());
  } catch (const IoError& error) {
    throw Error(error.what());
  } catch (const WriteAbandoned& error) {
    throw Error(error.what());
  }
}

}  // namespace

Measurement Result::at(const std::string& path) const {
  return with_public_errors([&] {
    const SavedResult result = parsed(*this);
    const std::vector<Measured> found = measure(result.reader()["results"].json(), path, "Result::at");
    if (found.size() > 1) refuse("Result::at", in_quotes(path) + " matches several estimates", "Spell out each *.");
    const Estimate& estimate = found.front().estimate;
    return Measurement{estimate.value.value_or(kUnknown), estimate.se.value_or(kUnknown),
                       estimate.low.value_or(kUnknown), estimate.high.value_or(kUnknown)};
  });
}

std::string Result::render(const std::string& format) const {
  return with_public_errors([&] { return Deliverable(parsed(*this)).render(format); });
}

bool Result::partial() const {
  return with_public_errors([&] { return parsed(*this).json().contains("partial"); });
}

int Result::status() const {
  return with_public_errors([&] {
    const SavedResult result = parsed(*this);
    const auto status = command_of(result).status;
    return status != nullptr ? status(result.reader()["results"]) : kDone;
  });
}

Result simulate(const Simulation& simulation) {
  Options options{{{"edition", {simulation.edition}},
                   {"set", simulation.set},
                   {"seating", {simulation.seating}},
                   {"games", {std::to_string(simulation.games)}},
                   {"seed", {std::to_string(simulation.seed)}}}};
  if (simulation.threads != 0) options.values["threads"] = {std::to_string(simulation.threads)};
  std::vector<std::string> keys;  // names may repeat, or hold commas
  for (const Contestant& contestant : simulation.lineup)
    options.coded[keys.emplace_back(std::to_string(keys.size()))] = coded(contestant);
  if (!keys.empty()) options.values["lineup"] = {fmt::format("{}", fmt::join(keys, ","))};
  return with_public_errors([&] { return run_in_host(command_named("simulate"), std::move(options), {}); });
}

Result run(const std::string& command, const Arguments& options, const Controls& controls) {
  return with_public_errors([&] {
    const Command& named = command_named(command);
    Options read = read_options(named, options);
    for (const Contestant& contestant : controls.strategies) {
      if (contestant.name.empty() || !read.coded.emplace(contestant.name, coded(contestant)).second)
        refuse("Controls::strategies", in_quotes(contestant.name) + " is empty or is used twice",
               "Give each a name of its own.");
    }
    return run_in_host(named, std::move(read), controls);
  });
}

}  // namespace lifesim
