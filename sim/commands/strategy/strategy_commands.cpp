#include "sim/commands/strategy/strategy_commands.h"

#include "sim/commands/core/common_options.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variable.h"
#include "sim/games/game_entry.h"
#include "sim/games/specs.h"
#include "sim/input/strategies/strategy_words.h"

namespace lifesim {
namespace {

Task list_strategies(Options& options) {
  Json strategies = Json::array();
  for (const std::string& source : options.has("edition") ? options.all("edition") : built_in_editions()) {
    const EditionPtr edition = options.edition(source, {});
    const GameSpec& spec = *edition->spec;
    std::vector<std::string> names = built_in_strategies(spec);
    names.emplace_back(kLearned);
    for (const std::string& name : names) {
      const Json entry{
          {"game", spec.name},
          {"name", name},
          {"description", name == kLearned
                              ? "The good player of any edition: master on its own, and elsewhere learned on first use"
                              : load_strategy(name, spec).description}};
      if (std::find(strategies.begin(), strategies.end(), entry) == strategies.end())
        strategies.push_back(entry);  // editions can share a game
    }
  }
  return finished_task(strategies);
}

void describe_strategies(const JsonReader& /*setup*/, const JsonReader& results, report::Document& document) {
  document.title = "Built-in strategies";
  document.sections = {
      {"", {describe::listing(results, {{"Game", "game"}, {"Name", "name"}, {"How it plays", "description"}})}}};
}

// The first built-in edition of the game that a file names, or else the first that has a strategy of that name.
std::string edition_for_strategy(const std::string& name) {
  const GameSpec* game = game_of_strategy_file(name);
  for (const std::string& source : built_in_editions()) {
    const Edition edition = load_edition(source);
    if (game != nullptr ? game->name == edition.spec->name
                        : std::ranges::count(built_in_strategies(*edition.spec), name) > 0)
      return source;
  }
  return kDefaultEdition;
}

Task show_strategy(Options& options) {
  const std::string& word = options.operands.front();
  const EditionPtr edition =
      options.has("edition") ? options.edition()
                             : options.edition(edition_for_strategy(split_overrides(word).front()), options.all("set"));
  const StrategySource source = load_strategy(word, *edition, options.folder, options.learner);
  check_lineup({edition, {source}}, word);
  return finished_task(strategy_to_json(source, *edition->spec),
                       {{"edition", stored_edition(*edition)}, {"strategy", stored_strategy(source, *edition->spec)}});
}

report::Table facts_table(const std::vector<Fact>& facts, const std::function<bool(DecisionSet)>& wanted) {
  report::Table table{"", {"Fact", "Meaning"}};
  for (const Fact& fact : facts) {
    if (fact.listed && wanted(fact.decisions))
      table.rows.push_back({std::string(fact.name), std::string(fact.meaning)});
  }
  return table;
}

// With the facts that each decision may use.
void describe_strategy(const JsonReader& setup, const JsonReader& /*results*/, report::Document& document) {
  const EditionPtr stored = read_stored_edition(setup["edition"]);
  const Edition& edition = *stored;
  const StrategySource source = read_stored_strategy(setup["strategy"], *edition.spec);
  const std::vector<Fact> facts = game_of(edition).facts(edition);
  document.title = fmt::format("{}, a strategy for {}", source.name, edition.spec->name);
  document.subtitle = source.description;
  report::Table parameters{"", {"Parameter", "Value", "Min", "Max"}};
  for (const Parameter& parameter : source.parameters) {
    parameters.rows.push_back({parameter.name, plain_number(parameter.value),
                               parameter.min ? plain_number(*parameter.min) : "",
                               parameter.max ? plain_number(*parameter.max) : ""});
  }
  if (source.rollouts > 0) parameters.rows.push_back({"rollouts", std::to_string(source.rollouts)});
  if (!parameters.rows.empty()) document.sections.push_back({"Parameters", {parameters}});
  for (int index = 0; index < static_cast<int>(source.rules.size()); ++index) {
    const DecisionSpec& decision = edition.spec->decisions[index];
    report::Section section{
        fmt::format("Decision: {}", decision.name),
        {report::List{{fmt::format("Options: {}", decision.options), "Rule: " + source.rules[index].text}}}};
    const report::Table own =
        facts_table(facts, [&](DecisionSet set) { return set != kEveryDecision && (set & decisions(index)) != 0; });
    if (!own.rows.empty()) section.blocks.emplace_back(own);
    document.sections.push_back(std::move(section));
  }
  document.sections.push_back(
      {"Facts of every decision", {facts_table(facts, [](DecisionSet set) { return set == kEveryDecision; })}});
}

}  // namespace

Command strategy_list_command() {
  return {.name = "strategy list",
          .summary = "The built-in strategies",
          .options = {option::kEdition, option::kJson},
          .examples = {"strategy list --edition classic"},
          .task = list_strategies,
          .describe = describe_strategies};
}

Command strategy_show_command() {
  return {.name = "strategy show",
          .summary = "A strategy's rules, and the facts that each decision may use",
          .operands = {"NAME|FILE", 1, 1},
          .options = {option::kEdition, option::kSet, option::kJson},
          .examples = {"strategy show expert --edition classic"},
          .task = show_strategy,
          .describe = describe_strategy};
}

}  // namespace lifesim
