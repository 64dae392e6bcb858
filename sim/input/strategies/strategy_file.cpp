#include "sim/input/strategies/strategy_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/core/errors.h"
#include "engine/language/expression.h"
#include "sim/games/specs.h"
#include "sim/input/json/embedded.h"
#include "sim/input/json/given_files.h"
#include "sim/input/json/json_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr int kLongestExtendsChain = 32;

std::string library_folder(const GameSpec& spec) { return fmt::format("strategies/library/{}/", spec.name); }

std::string name_of(const EmbeddedFile& file) { return std::filesystem::path(file.path).stem(); }

// An edition without routes has no use for a strategy that is named for one. A printing's strategies lie in a folder
// of their own, and serve any edition that has its decisions.
bool suits(const EmbeddedFile& file, const GameSpec& spec) {
  if (!file.path.starts_with(library_folder(spec))) return false;
  if (file.path.find('/', library_folder(spec).size()) == std::string_view::npos)
    return !spec.routes.empty() || index_by_name(game_named(spec.name).routes, name_of(file)) < 0;
  const Json json = parse_json(file.text, name_of(file));
  return std::ranges::all_of(JsonReader(json, name_of(file))["decide"].entries(),
                             [&](const auto& rule) { return index_by_name(spec.decisions, rule.first) >= 0; });
}

const GameSpec& game_named_in(const JsonReader& file) {
  std::vector<std::string> games;
  for (const GameSpec* spec : game_specs()) games.emplace_back(spec->name);
  return *game_specs()[file["game"].choice(games)];
}

void check_parameter_name(const std::string& name, const JsonReader& entry, const GameSpec& spec) {
  const auto is_letter = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
  };
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::all_of(name.begin(), name.end(), is_letter)) {
    entry.refuse("an expression could not use this name", "Use letters, digits and _, starting with a letter.");
  }
  if (std::count(reserved_words().begin(), reserved_words().end(), name) > 0 || name == "base" || name == "rollouts" ||
      index_by_name(spec.decisions, name) >= 0) {
    entry.refuse("this name belongs to a decision or to the language", "Call the parameter something else.");
  }
}

void read_parameter(const std::string& name, const JsonReader& entry, const GameSpec& spec, StrategySource& source) {
  check_parameter_name(name, entry, spec);
  const int inherited = index_by_name(source.parameters, name);
  Parameter& parameter =
      inherited >= 0 ? source.parameters[inherited] : source.parameters.emplace_back(Parameter{name});
  if (!entry.json().is_object()) return parameter.set(entry.number());
  entry.allow_keys({"value", "min", "max"});
  parameter = {name, entry["value"].number()};
  if (entry.has("min")) parameter.min = entry["min"].number();
  if (entry.has("max")) parameter.max = entry["max"].number();
  if (parameter.value < parameter.min.value_or(parameter.value) ||
      parameter.value > parameter.max.value_or(parameter.value)) {
    entry.refuse("the value is outside min and max", "Move it, or widen them.");
  }
}

void read_own_part(const JsonReader& file, const GameSpec& spec, StrategySource& source) {
  source.description = file.has("description") ? file["description"].text() : "";
  if (file.has("name")) source.name = file["name"].text();
  if (file.has("learned_on")) {
    file["learned_on"].allow_keys({"edition", "hash"});
    source.learned_on = {file["learned_on"]["edition"].text(), file["learned_on"]["hash"].text()};
  }
  if (file.has("parameters")) {
    for (const auto& [name, entry] : file["parameters"].entries()) read_parameter(name, entry, spec, source);
  }
  if (!file.has("decide")) return;
  for (const auto& [decision, rule] : file["decide"].entries()) {
    if (file.has("learned_on") && decision != "$schema" && index_by_name(spec.decisions, decision) < 0) {
      rule.refuse(fmt::format("this edition has no such decision, and the strategy was learned on {}",
                              in_quotes(source.learned_on->edition)),
                  "Give that --edition, or learn afresh. " + suggest(decision, names_of(spec.decisions)));
    }
  }
  file["decide"].allow_keys(names_of(spec.decisions));
  for (const auto& [decision, rule] : file["decide"].entries()) {
    if (decision == "$schema") continue;
    const std::string text = rule.json().is_boolean() ? (rule.flag() ? "yes" : "no") : rule.word();
    source.rules[index_by_name(spec.decisions, decision)] = {
        .text = text, .origin = rule.where(), .is_typed = !file.has("learned_on")};
  }
}

void check_header(const JsonReader& file, const GameSpec& spec) {
  file.require_format();
  if (file.has("kind") && file.has("results"))
    file.refuse("this is a result, not a strategy", "Write the strategy with --to, in place of --out.");
  file.allow_keys({"format", "game", "name", "description", "learned_on", "extends", "parameters", "decide"});
  if (const GameSpec& game = game_named_in(file); game.name != spec.name) {
    file["game"].refuse(fmt::format("the strategy is for {}, but the edition is {}", game.name, spec.name),
                        game.needs_own_rules ? "Add --edition with the one that it was written for."
                                             : fmt::format("Add --edition {}.", game.name));
  }
}

StrategySource load_strategy_chain(const std::string& name, const GameSpec& spec, const InputFolder& base, int depth);

StrategySource read_strategy(const JsonReader& file, const GameSpec& spec, const InputFolder& folder, bool is_root,
                             int depth) {
  check_header(file, spec);
  StrategySource source = fitted_to(spec, {});
  if (file.has("extends")) {
    if (depth == kLongestExtendsChain)
      file["extends"].refuse("these files extend one another without end", "Extend a built-in strategy.");
    try {
      source = load_strategy_chain(file["extends"].text(), spec, folder, depth + 1);
    } catch (const InputError& error) {
      if (depth > 0) throw;
      throw InputError(fmt::format("{}: {}", file["extends"].where(), error.what()));
    }
  } else if (!is_root) {
    source = load_strategy_chain(std::string(spec.base_strategy), spec, {}, depth + 1);
  }
  read_own_part(file, spec, source);
  return source;
}

StrategySource load_strategy_chain(const std::string& name, const GameSpec& spec, const InputFolder& base, int depth) {
  if (name == "random") {
    return {.name = name,
            .description = "Picks evenly among the options",
            .rules = std::vector<RuleSource>(spec.decisions.size(), {"random", name}),
            .decisions = names_of(spec.decisions)};
  }
  if (name == "search")
    throw InputError("search cannot be extended or be its own base. Write search:base=NAME in the lineup.");
  for (const EmbeddedFile& file : embedded_files()) {
    if (name_of(file) != name || !suits(file, spec)) continue;
    const Json json = parse_json(file.text, name);
    return read_strategy({json, name}, spec, {}, name == spec.base_strategy, depth);
  }
  const std::filesystem::path path = base.path / name;
  if (name == "learned" && base.learned && !input_exists(path)) {
    const Json json = base.learned();
    return read_strategy({json, name}, spec, {}, false, depth);
  }
  if (name.empty() || (name.find_first_of("./") == std::string::npos && !input_exists(path))) {
    std::vector<std::string> known = built_in_strategies(spec);
    if (base.learned) known.emplace_back("learned");
    throw InputError(fmt::format(
        "{} has no strategy {}. {}", spec.needs_own_rules ? "this edition" : spec.name, in_quotes(name),
        input_exists(base.path / (name + ".json")) ? fmt::format("For the file, write {}.", in_quotes(name + ".json"))
                                                   : suggest(name, known)));
  }
  Json json = read_json(base.noted(path));
  if (GivenFiles::is_literal(path)) json.emplace("game", spec.name);
  StrategySource source = read_strategy({json, path.string()}, spec, base.of(path), false, depth);
  if (!json.contains("name")) source.name = path.stem().string();
  return source;
}

}  // namespace

std::vector<std::string> built_in_strategies(const GameSpec& spec) {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (suits(file, spec) && std::ranges::count(names, name_of(file)) == 0) names.push_back(name_of(file));
  }
  names.insert(names.end(), {"random", "search"});
  return names;
}

StrategySource load_named_strategy(const std::string& name, const GameSpec& spec, const InputFolder& base) {
  return load_strategy_chain(name, spec, base, 0);
}

const GameSpec* game_of_strategy_file(const std::string& name) {
  const bool is_file = name.find_first_of("./") != std::string::npos && is_input_file(name);
  if (!is_file && GivenFiles::find(name) == nullptr) return nullptr;
  const Json json = read_json(name);
  return is_file || json.contains("game") ? &game_named_in({json, name}) : nullptr;
}

Json strategy_to_json(const StrategySource& written, const GameSpec& spec) {
  const StrategySource source = fitted_to(spec, written);
  Json json{{"format", 1}, {"game", spec.name}, {"name", source.name}};
  if (!source.description.empty()) json["description"] = source.description;
  if (source.learned_on)
    json["learned_on"] = {{"edition", source.learned_on->edition}, {"hash", source.learned_on->hash}};
  for (const Parameter& parameter : source.parameters) {
    Json& entry = json["parameters"][parameter.name] = {{"value", parameter.value}};
    if (parameter.min) entry["min"] = *parameter.min;
    if (parameter.max) entry["max"] = *parameter.max;
  }
  for (std::size_t decision = 0; decision < source.rules.size(); ++decision) {
    const RuleSource& rule = source.rules[decision];
    json["decide"][spec.decisions[decision].name] = rule.callback ? Json() : Json(rule.text);
  }
  return json;
}

StrategySource strategy_from_json(const JsonReader& file, const GameSpec& spec) {
  if (file.has("extends")) file["extends"].refuse("a stored strategy must be whole", "Run the command afresh.");
  if (file.has("decide")) {
    for (const auto& [decision, rule] : file["decide"].entries()) {
      if (rule.json().is_null())
        rule.refuse("this decision was made by Python or C++ code, which a result cannot hold",
                    "Run that program again.");
    }
  }
  StrategySource source = read_strategy(file, spec, {}, false, 0);
  for (RuleSource& rule : source.rules) rule.is_typed = false;
  return source;
}

}  // namespace lifesim
