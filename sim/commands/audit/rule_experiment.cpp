// Each rule value moved by a quarter, and each switch thrown.
#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/commands/audit/experiments.h"

namespace lifesim {
namespace {

// In order of preference, since the first may not be valid.
std::vector<std::string> other_settings(const FieldSpec& field, const Record& rules) {
  if (!rules.has(field.name)) return {};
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

bool is_valid_change(const Edition& edition, const std::string& change) {
  try {
    change_edition(edition, {change});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

const char* why_unmoved(const FieldSpec& field, const Record& rules) {
  if (!rules.has(field.name)) return "the edition does not set it";
  if (field.type == FieldSpec::Type::number && rules.number(field.name) == 0)
    return "it is 0, so it cannot move by a quarter";
  return other_settings(field, rules).empty() ? "it is not a number or a switch"
                                              : "no nearby value gives a valid edition";
}

}  // namespace

// Among equals a rule moves nobody's share, so the player watched is one who differs: the only graduate, or else the
// first seat.
void add_rule_experiment(const MatchSetup& table, AuditPlan& plan) {
  const bool routes = has_routes(*table.edition);
  MatchSetup watched = table;
  for (int player = 0; player < static_cast<int>(table.lineup.size()); ++player) {
    watched = with_rule(watched, player, "college", player == 0 ? "yes" : "no");
  }
  if (!routes) watched.seating = Seating::fixed;
  Experiment experiment{Topic::rules, routes ? "the only college player" : "the first seat", {"as it stands", watched}};
  for (const FieldSpec& field : table.edition->spec->rules) {
    if (field.name == "max_players") continue;  // the seats are tested at every size of table
    const Record& rules = table.edition->data.rules;
    const std::string path = fmt::format("rules.{}", field.name);
    const std::vector<std::string> settings = other_settings(field, rules);
    const auto valid = std::ranges::find_if(
        settings, [&](const std::string& setting) { return is_valid_change(*table.edition, path + "=" + setting); });
    if (valid == settings.end()) {
      plan.untested.push_back({Topic::rules, path, why_unmoved(field, rules)});
    } else {
      experiment.variations.push_back({path + "=" + *valid, watched, path + "=" + *valid});
    }
  }
  plan.experiments.push_back(std::move(experiment));
}

}  // namespace lifesim
