#include "sim/commands/estimates/metric.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "engine/core/errors.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

bool is_estimate(const Json& json) { return json.is_object() && json.contains("se"); }

// `pattern` is what is left of the metric; "**" matches all that lies below.
void collect_estimates(const Json& json, std::string_view pattern, const std::string& path,
                       std::vector<Measured>& found) {
  if (is_estimate(json)) {
    if (pattern.empty() || pattern == "**") found.push_back({path, estimate_from(json)});
    return;
  }
  if (!json.is_structured() || pattern.empty()) return;
  const std::string_view step = pattern.substr(0, pattern.find('.'));
  const std::string_view rest = pattern == "**" ? pattern : pattern.substr(std::min(step.size() + 1, pattern.size()));
  for (const auto& entry : json.items()) {
    if (step != "*" && pattern != "**" && step != entry.key()) continue;
    collect_estimates(entry.value(), rest, path.empty() ? entry.key() : path + "." + entry.key(), found);
  }
}

}  // namespace

Estimate table_estimate(const ArmMeans& means, std::string_view path, double alpha) {
  const ArmTally& tally = means.tally();
  if (path == "moves") return estimate_mean(means.per_game(tally.moves), alpha);
  if (path == "turns") return estimate_mean(means.per_game(tally.turns), alpha);
  if (path == "tie_rate") return estimate_share(means.per_game(tally.ties), alpha);
  if (path == "unfinished_rate") return estimate_share(means.per_game(tally.unfinished), alpha);
  const bool of_seat = path.starts_with("seats.");
  const int index = path[path.find('.') + 1] - '0';
  if (path.ends_with(".win_share"))
    return estimate_share(of_seat ? means.seat_win(index) : means.player_win(index), alpha);
  if (path.ends_with(".score"))
    return estimate_mean(of_seat ? means.seat_score(index) : means.player_score(index), alpha);
  throw std::logic_error(fmt::format("a table has no estimate {}", path));
}

bool is_share_metric(std::string_view metric) { return metric.ends_with("win_share") || metric.ends_with("_rate"); }

void check_level(std::string_view metric, double level, const std::string& where) {
  if (is_share_metric(metric) && std::abs(level) > 1) refuse(where, "shares run from 0 to 1", "Write 25% as 0.25.");
}

std::vector<Measured> measure(const Json& results, const std::string& metric, const std::string& where) {
  const std::string_view root = "results.";
  const std::string pattern = metric.substr(metric.starts_with(root) ? root.size() : 0);
  std::vector<Measured> found;
  if (pattern.find("**") == std::string::npos) collect_estimates(results, pattern, "", found);
  if (!found.empty()) return found;

  collect_estimates(results, "**", "", found);
  std::vector<std::string> paths;
  paths.reserve(found.size());
  for (const Measured& known : found) paths.push_back(known.path);
  refuse(where, fmt::format("the metric {} matches no estimate", in_quotes(metric)),
         fmt::format("Did you mean '{}'?", nearest_spelling(pattern, paths)));
}

}  // namespace lifesim
