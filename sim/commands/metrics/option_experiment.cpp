// Each named option taken whenever it is offered, against the player's own judgement.
#include <fmt/format.h>

#include <algorithm>

#include "engine/core/errors.h"
#include "sim/commands/metrics/experiments.h"
#include "sim/games/game_entry.h"

namespace lifesim {
namespace {

// Empty when the options are cards, numbers, rivals or spaces.
std::vector<std::string> named_options(const Edition& edition, int index) {
  constexpr std::size_t kMostOptions = 6;
  const DecisionSpec& decision = edition.spec->decisions[index];
  if (decision.name == edition.spec->route_decision) return {};
  if (decision.shape == DecisionSpec::Shape::yes_no) return {"no", "yes"};
  if (!decision.own || !decision.number.empty()) return {};
  std::vector<std::string> options = game_of(edition).option_groups(edition.data, index);
  const auto is_no_name = [&](const std::string& option) {
    const auto has_it = [&](const auto& deck) { return find_row(deck.second, option) >= 0; };
    return option.find(' ') != std::string::npos || std::ranges::any_of(edition.data.decks, has_it);
  };
  if (options.size() > kMostOptions || std::ranges::any_of(options, is_no_name)) return {};
  return options;
}

// Where the option is not on offer, the player's own rule still decides.
std::string rule_insisting_on(const std::string& option, const DecisionSpec& decision, const std::string& own_rule) {
  if (decision.shape == DecisionSpec::Shape::yes_no || own_rule.empty() || own_rule == "first") return option;
  return fmt::format("{} ? 1e15 : ({})", option, own_rule);
}

bool is_playable(const MatchSetup& match) {
  try {
    check_lineup(match, "");
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

void add_option_experiment(const MatchSetup& match, AuditPlan& plan) {
  const GameSpec& spec = *match.edition->spec;
  Experiment experiment{Topic::options, match.lineup.front().name, {match.lineup.front().name, match}};
  experiment.forgives_limits = true;
  for (int index = 0; index < static_cast<int>(spec.decisions.size()); ++index) {
    const DecisionSpec& decision = spec.decisions[index];
    for (const std::string& option : named_options(*match.edition, index)) {
      Variation variation{decision.name + "=" + option, match};
      RuleSource& rule = variation.match.lineup.front().rules.at(index);
      rule = {rule_insisting_on(option, decision, rule.text), "audit"};
      if (decision.shape == DecisionSpec::Shape::yes_no || is_playable(variation.match)) {
        experiment.variations.push_back(std::move(variation));
      } else {
        plan.untested.push_back({Topic::options, variation.name, "no rule could insist on it"});
      }
    }
  }
  if (!experiment.variations.empty()) plan.experiments.push_back(std::move(experiment));
}

}  // namespace lifesim
