// Each named option taken whenever it is offered, or never, against the player's own judgement.
#include <algorithm>

#include "sim/analysis/experiments/experiments.h"
#include "sim/games/game_entry.h"
#include "strategies/strategy.h"

namespace lifesim {
namespace {

// By group. Empty when the options are cards, numbers, rivals or spaces.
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

}  // namespace

void add_option_experiment(const MatchSetup& match, AuditPlan& plan) {
  const GameSpec& spec = *match.edition->spec;
  const std::string& player = match.lineup.front().name;
  Experiment experiment{Topic::options, player, {player, match.with({})}, {}, true};
  for (int decision = 0; decision < std::ssize(spec.decisions); ++decision) {
    for (int group = 0; const std::string& option : named_options(*match.edition, decision)) {
      experiment.variations.push_back(
          {spec.decisions[decision].name + "=" + option, match.with({Forcing::Way::insists, decision, group++})});
    }
  }
  if (!experiment.variations.empty()) plan.experiments.push_back(std::move(experiment));
}

Experiment ban_experiment(const MatchSetup& match, int decision, int group) {
  return {Topic::options, "", {"", match.with({})}, {{"", match.with({Forcing::Way::shuns, decision, group})}}, true};
}

}  // namespace lifesim
