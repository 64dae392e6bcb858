#include "sim/commands/estimates/metric.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/core/errors.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

using report::Unit;
using Role = Metric::Role;

template <Mean (ArmMeans::*kOf)(int) const>
Mean by_index(const ArmMeans& means, int index) {
  return (means.*kOf)(index);
}

template <Moments ArmTally::* kCounted>
Mean by_game(const ArmMeans& means, int /*index*/) {
  return means.per_game(means.tally().*kCounted);
}

constexpr auto kMetrics = std::to_array<Metric>({
    {"seats.#.win_share", "win share", Unit::share, Role::win_share, by_index<&ArmMeans::seat_win>},
    {"seats.#.score", "score", Unit::number, Role::plain, by_index<&ArmMeans::seat_score>},
    {"players.#.win_share", "win share", Unit::share, Role::win_share, by_index<&ArmMeans::player_win>},
    {"players.#.score", "score", Unit::number, Role::plain, by_index<&ArmMeans::player_score>},
    {"moves", "moves", Unit::number, Role::plain, by_game<&ArmTally::moves>},
    {"turns", "turns", Unit::number, Role::plain, by_game<&ArmTally::turns>},
    {"tie_rate", "ends in a tie", Unit::share, Role::plain, by_game<&ArmTally::ties>},
    {"unfinished_rate", "unfinished", Unit::share, Role::unfinished_games, by_game<&ArmTally::unfinished>},
    {"players.#.score_quantiles.p#", "a percentile of the score"},
    {"turns_quantiles.p#", "a percentile of the turns"},

    {"detail.money.#.players.#.per_game", "money from one source"},
    {"detail.landings.#.per_game", "landings in a game"},
    {"detail.cards.#.held", "games in which a card is held", Unit::share},
    {"detail.cards.#.drawn", "times that a card turns up"},
    {"detail.options.#.players.#.offered", "times that an option is offered"},
    {"detail.options.#.players.#.taken", "how often an offer is taken", Unit::share},
    {"detail.lead.#.reached", "games still going", Unit::share},
    {"detail.lead.#.leader_wins", "the leader wins", Unit::share},
    {"detail.lead.#.players.#.leads", "in the lead", Unit::share},
    {"detail.lead.#.players.#.standing", "standing"},

    {"difference.win_share", "win share, A minus B", Unit::points, Role::win_share},
    {"difference.score", "score, A minus B", Unit::change},
    {"difference.moves", "moves, A minus B", Unit::change},
    {"difference.turns", "turns, A minus B", Unit::change},
    {"difference.seats.#.win_share", "win share, A minus B", Unit::points, Role::win_share},
    {"difference.seats.#.score", "score, A minus B", Unit::change},
    {"a.win_share", "win share", Unit::share, Role::win_share},
    {"b.win_share", "win share", Unit::share, Role::win_share},
    {"a.score", "score"},
    {"b.score", "score"},
    {"a.moves", "moves"},
    {"b.moves", "moves"},
    {"a.turns", "turns"},
    {"b.turns", "turns"},
    {"a.unfinished_rate", "unfinished", Unit::share, Role::unfinished_games},
    {"b.unfinished_rate", "unfinished", Unit::share, Role::unfinished_games},
});

std::string_view without_root(std::string_view path) {
  constexpr std::string_view kRoot = "results.";
  return path.substr(path.starts_with(kRoot) ? kRoot.size() : 0);
}

std::string_view take_step(std::string_view& path) {
  const std::string_view step = path.substr(0, path.find('.'));
  path.remove_prefix(std::min(step.size() + 1, path.size()));
  return step;
}

bool names_metric(std::string_view path, std::string_view declared) {
  while (!path.empty() && !declared.empty()) {
    const std::string_view step = take_step(path);
    const std::string_view wanted = take_step(declared);
    const std::string_view stem = step.substr(0, step.find_last_not_of("0123456789") + 1);
    if (step != "*" && wanted != (stem == step ? std::string(step) : std::string(stem) + "#")) return false;
  }
  return path.empty() && declared.empty();
}

Estimate estimate_of(const Metric& metric, const ArmMeans& means, int index, double alpha) {
  return (metric.is_share() ? estimate_share : estimate_mean)(metric.mean(means, index), alpha);
}

bool is_estimate(const Json& json) { return json.is_object() && json.contains("se"); }

// `pattern` is what is left of the metric; "**" matches all that lies below.
void collect_estimates(const Json& json, std::string_view pattern, const std::string& path,
                       std::vector<Measured>& found) {
  if (is_estimate(json)) {
    if (pattern.empty() || pattern == "**") found.push_back({path, estimate_from(json)});
    return;
  }
  if (!json.is_structured() || pattern.empty()) return;
  std::string_view rest = pattern;
  const std::string_view step = pattern == "**" ? "*" : take_step(rest);
  for (const auto& entry : json.items()) {
    if (step != "*" && step != entry.key()) continue;
    collect_estimates(entry.value(), rest, path.empty() ? entry.key() : path + "." + entry.key(), found);
  }
}

}  // namespace

const Metric& metric_at(std::string_view path) {
  static constexpr Metric kMixed{"*", "several estimates"};
  const Metric* first = nullptr;
  for (const Metric& metric : kMetrics) {
    if (!names_metric(without_root(path), metric.path)) continue;
    if (first == nullptr) first = &metric;
    if (metric.is_share() != first->is_share() || metric.role != first->role) return kMixed;
  }
  if (first == nullptr) refuse(in_quotes(path), "there is no such metric", "Check its spelling.");
  return *first;
}

Json basic_results(const MatchSetup& match, const Tally& tally, double alpha) {
  const ArmMeans means(tally, 0, match.seating);
  Json results{{"games", tally.games}, {"seats", Json::array()}, {"players", Json::array()}};
  for (const StrategySource& player : match.lineup) results["players"].push_back({{"strategy", player.name}});
  for (const Metric& metric : kMetrics) {
    if (metric.mean == nullptr) continue;
    const std::string key(metric.path.substr(metric.path.rfind('.') + 1));
    const std::string list(metric.path.substr(0, metric.path.find(".#")));
    for (int index = 0; index < (list == key ? 1 : means.players()); ++index)
      (list == key ? results : results[list][index])[key] = estimate_json(estimate_of(metric, means, index, alpha));
  }
  return results;
}

Estimate basic_estimate(const ArmMeans& means, std::string_view path, double alpha) {
  const Metric& metric = metric_at(path);
  const std::size_t number = metric.path.find('#');
  return estimate_of(metric, means, number == std::string_view::npos ? 0 : path[number] - '0', alpha);
}

void check_level(std::string_view metric, double level, const std::string& where) {
  if (metric_at(metric).is_share() && std::abs(level) > 1)
    refuse(where, "shares run from 0 to 1", "Write 25% as 0.25.");
}

std::vector<Measured> measure(const Json& results, const std::string& metric, const std::string& where) {
  const std::string pattern(without_root(metric));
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
