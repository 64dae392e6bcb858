// Each rule value moved by a quarter, and each switch thrown.
#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/commands/audit/experiments.h"

namespace lifesim {
namespace {

// In order of preference, since the first may not be valid.
std::vector<std::string> other_settings(const FieldSpec& field, const Record& rules) {
  if (field.name == "max_players" || !rules.has(field.name)) return {};
  if (field.type == FieldSpec::Type::flag) return {rules.flag(field.name) ? "false" : "true"};
  if (field.type == FieldSpec::Type::text) {
    std::vector<std::string> others = field.choices;
    std::erase(others, rules.text(field.name));
    return others;
  }
  if (field.type != FieldSpec::Type::number || rules.number(field.name) == 0) return {};
  const std::int64_t value = rules.number(field.name);
  const std::int64_t step = std::max<std::int64_t>(1, (value + 2) / 4);
  return {std::to_string(value + step), std::to_string(value - step)};
}

std::optional<Variation> changed_rule(const MatchSetup& table, const std::string& change) {
  try {
    Variation variation{change, table};
    variation.table.edition = std::make_shared<const Edition>(change_edition(*table.edition, {change}));
    return variation;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

// Among equals a rule moves nobody's share, so the player watched is one who differs: the only graduate, or else the
// first seat.
Experiment rule_experiment(const MatchSetup& table) {
  const bool routes = has_routes(*table.edition);
  MatchSetup watched = table;
  for (int player = 0; player < static_cast<int>(table.lineup.size()); ++player) {
    watched = with_rule(watched, player, "college", player == 0 ? "yes" : "no");
  }
  if (!routes) watched.seating = Seating::fixed;
  Experiment experiment{Topic::rules, routes ? "the only college player" : "the first seat", {"as it stands", watched}};
  for (const FieldSpec& field : table.edition->spec->rules) {
    for (const std::string& setting : other_settings(field, table.edition->data.rules)) {
      const std::optional<Variation> variation = changed_rule(watched, fmt::format("rules.{}={}", field.name, setting));
      if (!variation) continue;
      experiment.variations.push_back(*variation);
      break;
    }
  }
  return experiment;
}

}  // namespace lifesim
