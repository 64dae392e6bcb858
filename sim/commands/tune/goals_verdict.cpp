
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/commands/describe/checks.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/tune/tunings.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// The estimate of a check that lies furthest out of its range, or else nearest to its edge.
std::string worst_value_text(const JsonReader& check) {
  const auto excess = [](const JsonReader& value) {
    const double at = estimate_from(value["estimate"].json()).value.value_or(0);
    return std::pair(value["status"].text() != "passed",
                     std::max(value["within"].at(0).number() - at, at - value["within"].at(1).number()));
  };
  const JsonReader worst = std::ranges::max(describe::each(check["values"]), {}, excess);
  return fmt::format("{} is {}, and the goal is {}", worst["path"].text(),
                     report::figure_text(describe::checked_figure(worst)), describe::allowed_text(worst));
}

std::string goal_name(const JsonReader& check) { return in_quotes(check["name"].text()); }

std::string conflict_text(const JsonReader& conflict, const JsonReader& checks) {
  const JsonReader check = checks.at(static_cast<std::size_t>(conflict["check"].number()));
  const JsonReader alone = conflict["alone"];
  if (alone["status"].text() == "failed") {
    return fmt::format(" {} is out of reach{}: at best, {}.", goal_name(check),
                       checks.json().size() > 1 ? ", even alone" : "", worst_value_text(alone));
  }
  std::vector<std::string> others;
  for (const JsonReader& other : describe::each(conflict["with"]))
    others.push_back(goal_name(checks.at(static_cast<std::size_t>(other.number()))));
  return fmt::format(" {} {}: {}. Alone it {} be met.", goal_name(check),
                     others.empty() ? "gave way to the goals that are out of reach"
                                    : fmt::format("conflicts with {}", fmt::join(others, " and ")),
                     worst_value_text(check), alone["status"].text() == "passed" ? "can" : "might");
}

}  // namespace

std::string goals_verdict(const JsonReader& results) {
  const std::size_t changes = results["values"].json().size();
  const std::vector<JsonReader> checks = describe::each(results["checks"]);
  const std::string changed = changes == 0 ? "no change" : fmt::format("{} change{}", changes, changes == 1 ? "" : "s");
  if (results["reached"].flag()) {
    return changes == 0 ? "The edition already meets every goal, so nothing is changed."
                        : fmt::format("Every goal is met with {}, on games that the search never saw.", changed);
  }
  const auto passed =
      std::ranges::count_if(checks, [](const JsonReader& check) { return check["status"].text() == "passed"; });
  std::string verdict =
      fmt::format("{} The best, with {}, passes {} of {}.",
                  results["status"].text() == "missed" ? "No values were found that meet every goal."
                                                       : "These games cannot tell whether every goal is met.",
                  changed, passed, checks.size());
  for (const JsonReader& conflict : describe::each(results["conflicts"]))
    verdict += conflict_text(conflict, results["checks"]);
  for (const JsonReader& check : checks) {
    if (check["status"].text() == "undecided") {
      verdict += fmt::format(" {} is undecided: {}.", goal_name(check), worst_value_text(check));
    } else if (check["status"].text() == "failed" && !check["plays_edition"].flag()) {
      verdict += fmt::format(" {} fails on another edition, which tuning cannot change.", goal_name(check));
    }
  }
  return results["conflicts"].json().empty() ? verdict
                                             : verdict + " Let more values move, or move further, or ease a goal.";
}

}  // namespace lifesim
