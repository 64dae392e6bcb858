// Each number among the rules and own values moved by a quarter, and each switch thrown.
#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/analysis/experiments/experiments.h"
#include "sim/input/editions/edition.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

bool is_number(const FieldSpec& field) {
  return field.type == FieldSpec::Type::number || field.type == FieldSpec::Type::real;
}

// In order of preference, since the first may not be valid.
std::vector<std::string> other_settings(const FieldSpec& field, const Record& rules) {
  if (!rules.has(field.name)) return {};
  if (field.type == FieldSpec::Type::flag) return {rules.flag(field.name) ? "false" : "true"};
  if (field.type == FieldSpec::Type::text) {
    std::vector<std::string> others = field.choices;
    std::erase(others, rules.text(field.name));
    return others;
  }
  if (!is_number(field) || rules.real(field.name) == 0) return {};
  if (const auto* real = std::get_if<double>(&rules.values.at(field.name)))
    return {plain_number(*real * 1.25), plain_number(*real * 0.75)};
  const std::int64_t value = rules.number(field.name);
  const std::int64_t step = std::max<std::int64_t>(1, (std::abs(value) + 2) / 4);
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
  if (is_number(field) && rules.real(field.name) == 0) return "it is 0, so it cannot move by a quarter";
  return other_settings(field, rules).empty() ? "it is not a number or a switch"
                                              : "no nearby value gives a valid edition";
}

}  // namespace

// Among equals a rule moves nobody's share, so the player watched is one who differs: the only one on the first route,
// or else the first seat.
void add_rule_experiment(const MatchSetup& match, AuditPlan& plan) {
  const Edition& edition = *match.edition;
  const std::vector<RouteSpec>& routes = edition.spec->routes;
  MatchSetup watched = match;
  for (int player = 0; player < static_cast<int>(match.lineup.size()) && !routes.empty(); ++player)
    watched = with_route_rule(watched, player, (player == 0 ? routes.front() : routes.back()).rule);
  if (routes.empty()) watched.seating = Seating::fixed;
  Experiment experiment{Topic::rules,
                        routes.empty() ? "the first seat" : fmt::format("the only {} player", routes.front().name),
                        {"as it stands", watched}};
  const auto move = [&](std::string_view part, const Record& record, const FieldSpec& field) {
    const std::string path = fmt::format("{}.{}", part, field.name);
    for (const std::string& setting : other_settings(field, record)) {
      const std::string change = fmt::format("{}={}", path, setting);
      if (is_valid_change(edition, change)) return experiment.variations.push_back({change, watched, change});
    }
    plan.untested.push_back({Topic::rules, path, why_unmoved(field, record)});
  };
  for (const FieldSpec& field : edition.spec->rules) {
    if (field.name == "max_players") continue;  // the seats are tested at every size of table
    const bool is_unused =
        (field.name == "max_turns" || edition.spec->needs_own_rules) && !edition.data.rules.has(field.name);
    if (field.type != FieldSpec::Type::script && !is_unused) move("rules", edition.data.rules, field);
  }
  const Record& values = edition.data.section("values");
  for (const auto& value : values.values) move("values", values, FieldSpec::real(value.first, ""));
  plan.experiments.push_back(std::move(experiment));
}

}  // namespace lifesim
