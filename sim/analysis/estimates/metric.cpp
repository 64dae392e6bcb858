#include "sim/analysis/estimates/metric.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/core/errors.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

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

    {"turns_per_player", "turns for each player"},
    {"halfway_leader_wins", "the leader half way wins", Unit::share},
    {"cards.$.spread", "the strongest card minus the weakest", Unit::points, Role::spread},
    {"cards.$.gain", "gain from the card", Unit::points, Role::gain},
    {"routes.difference", "college minus career", Unit::points, Role::gain},
    {"forks.$.gain", "gain from the branch", Unit::points, Role::gain},
    {"decisions.$.gain", "gain from the decision", Unit::points, Role::gain},
    {"skill.gain", "gain from skill", Unit::points, Role::gain},

    {"detail.money.#.players.#.per_game", "money from one source"},
    {"detail.landings.#.per_game", "landings in a game"},
    {"detail.cards.#.held", "games in which a card is held", Unit::share},
    {"detail.cards.#.drawn", "times that a card turns up"},
    {"detail.options.#.players.#.offered", "times that an option is offered"},
    {"detail.options.#.players.#.taken", "how often an offer is taken", Unit::share},
    {"detail.rules.#.ran", "times that a rule runs in a game"},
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

constexpr auto kGlossary = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"seats.N.win_share", "How often a seat wins; also seats.N.score. N counts from 0"},
    {"players.N.win_share", "The same for a player of the lineup; also .score and .score_quantiles.p50"},
    {"turns_per_player", "The turns that a player takes before retiring or winning"},
    {"turns, moves", "Those of a whole game"},
    {"turns_quantiles.p95", "The turns that 95% of games stay within; also p5, p25, p50 and p75"},
    {"tie_rate", "Games with several winners; unfinished_rate is those with none"},
    {"halfway_leader_wins", "How often the leader half way goes on to win"},
    {"cards.DECK.ID.gain", "What being dealt that card does to a player's win share"},
    {"cards.DECK.spread", "The strongest card's gain minus the weakest's"},
    {"routes.difference", "College's win share minus career's"},
    {"forks.ID.NEXT.gain", "The win share by that branch of a fork, minus that by its first"},
    {"decisions.NAME.gain", "The win share that is lost by making that decision at random"},
    {"skill.gain", "The first player's win share among random rivals, minus a random player's"},
    {"detail.PATH", "Any estimate of simulate --detail, as in detail.lead.12.leader_wins"},
});

std::string_view take_step(std::string_view& path) {
  const std::string_view step = path.substr(0, path.find('.'));
  path.remove_prefix(std::min(step.size() + 1, path.size()));
  return step;
}

bool names_metric(std::string_view path, std::string_view declared) {
  if (const std::size_t name = declared.find('$'); name != std::string_view::npos) {
    return path.starts_with(declared.substr(0, name)) &&
           (path.ends_with(declared.substr(name + 1)) || path.ends_with(".*"));
  }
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
  for (const auto& entry : json.items()) {
    std::string_view rest = pattern;
    if (pattern != "**" && !take_key(rest, entry.key())) continue;
    collect_estimates(entry.value(), rest, path.empty() ? entry.key() : path + "." + entry.key(), found);
  }
}

// Null when the path names none.
const Metric* declared_metric(std::string_view path) {
  static constexpr Metric kMixed{"*", "several estimates"};
  static constexpr Metric kMixedPoints{"*", "several estimates", Unit::points};
  const Metric* first = nullptr;
  for (const Metric& metric : kMetrics) {
    if (!names_metric(path, metric.path)) continue;
    if (first == nullptr) first = &metric;
    if (metric.is_share() != first->is_share() || metric.role != first->role)
      return path.starts_with("cards.") ? &kMixedPoints : &kMixed;
  }
  return first;
}

}  // namespace

std::string_view without_root(std::string_view path) {
  constexpr std::string_view kRoot = "results.";
  return path.substr(path.starts_with(kRoot) ? kRoot.size() : 0);
}

bool take_key(std::string_view& pattern, std::string_view key) {
  for (const std::string_view step : {key, std::string_view("*")}) {
    const bool is_last = pattern == step;
    if (!is_last && !(pattern.starts_with(step) && pattern.size() > step.size() + 1 && pattern[step.size()] == '.'))
      continue;
    pattern.remove_prefix(step.size() + (is_last ? 0 : 1));
    return true;
  }
  return false;
}

bool is_basic(std::string_view path) {
  return std::ranges::all_of(kMetrics, [&](const Metric& metric) {
    return metric.mean != nullptr || !names_metric(without_root(path), metric.path);
  });
}

std::span<const std::pair<std::string_view, std::string_view>> metric_glossary() { return kGlossary; }

const Metric& metric_at(std::string_view path) {
  static constexpr Metric kShareGap{"difference.*", "A minus B", Unit::points, Role::gain};
  static constexpr Metric kChange{"difference.*", "A minus B", Unit::change};
  std::string_view rest = without_root(path);
  if (const Metric* metric = declared_metric(rest)) return *metric;
  // Any path may stand behind a side of a comparison.
  const std::string_view side = take_step(rest);
  const Metric* inner = declared_metric(rest);
  if (inner != nullptr && (side == "a" || side == "b")) return *inner;
  if (inner != nullptr && side == "difference") return inner->is_share() ? kShareGap : kChange;
  refuse(in_quotes(path), "there is no such metric", "Check its spelling.");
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

std::vector<Measured> estimates_at(const Json& results, std::string_view metric) {
  std::vector<Measured> found;
  if (metric.find("**") == std::string_view::npos) collect_estimates(results, without_root(metric), "", found);
  return found;
}

std::vector<Measured> measure(const Json& results, const std::string& metric, const std::string& where) {
  std::vector<Measured> found = estimates_at(results, metric);
  if (!found.empty()) return found;
  refuse(where, fmt::format("the metric {} matches no estimate", in_quotes(metric)),
         fmt::format("Did you mean '{}'?", nearest_spelling(without_root(metric), estimate_paths(results))));
}

std::vector<std::string> estimate_paths(const Json& results) {
  std::vector<Measured> found;
  collect_estimates(results, "**", "", found);
  std::vector<std::string> paths;
  paths.reserve(found.size());
  for (const Measured& known : found) paths.push_back(known.path);
  return paths;
}

void refuse_metric(const std::string& metric, const std::vector<std::string>& known, const std::string& where,
                   const std::string& edition) {
  refuse(where,
         fmt::format("the metric {} matches no estimate{}", in_quotes(metric),
                     edition.empty() ? "" : " in the edition " + in_quotes(edition)),
         fmt::format("Did you mean {}? 'lifesim check --help' lists the metrics.",
                     in_quotes(nearest_spelling(without_root(metric), known))));
}

}  // namespace lifesim
