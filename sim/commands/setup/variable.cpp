#include "sim/commands/setup/variable.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "sim/input/editions/set_path.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr double kMostSteps = 10'000;

// 1, 2 or 5 times a power of ten.
double round_step(double at_least) {
  const double power = std::pow(10.0, std::floor(std::log10(at_least)));
  for (const double step : {power, 2 * power, 5 * power}) {
    if (step >= at_least * (1 - 1e-9)) return step;
  }
  return 10 * power;
}

std::set<std::string> edition_places(std::string_view path, const Edition& edition) {
  if (path.ends_with('*')) path.remove_suffix(1);
  std::set<std::string> places;
  for (const Place& place : PathFinder(edition).find(path).places) places.insert(path_of(edition.data, place));
  return places;
}

std::string setting_path(std::size_t player, std::string_view setting) {
  return fmt::format("players.{}.{}", player, setting);
}

struct PlayerSetting {
  std::size_t first = 0;
  std::size_t end = 0;
  std::string name;
};

PlayerSetting player_setting(const Variable& variable, std::size_t players) {
  const std::string& path = variable.path;
  const std::size_t player_at = path.find('.') + 1;
  const std::size_t setting_at = path.find('.', player_at) + 1;
  if (player_at == 0 || setting_at == 0) {
    variable.refuse(
        "that is not a path",
        "Give a --set path such as rules.start_cash or values.NAME, players, or a setting of a strategy, as "
        "players.0.DECISION.");
  }
  const std::string who = path.substr(player_at, setting_at - player_at - 1);
  if (who == "*") return {0, players, path.substr(setting_at)};
  const std::size_t player = parse_count(who, "--vary " + in_quotes(variable.word), 0, players - 1);
  return {player, player + 1, path.substr(setting_at)};
}

bool holds_only_zeros(const Variable& variable, const Edition& edition) {
  const PathMatch match = PathFinder(edition).find(variable.path.substr(0, variable.path.size() - 1));
  return !match.places.empty() && std::ranges::all_of(match.places, [&](const Place& place) {
    return value_at(edition.data, place, match.field) == std::optional(Value(std::int64_t{0}));
  });
}

bool covers(const std::set<std::string>& outer, const std::set<std::string>& inner) {
  return !inner.empty() && std::ranges::includes(outer, inner);
}

}  // namespace

EditionPtr varied_edition(const Edition& edition, const std::vector<std::string>& changes) {
  try {
    return std::make_shared<const Edition>(change_edition(edition, changes));
  } catch (const InputError& error) {
    std::string message = error.what();
    for (std::size_t at = message.find("--set "); at != std::string::npos; at = message.find("--set ", at))
      message.replace(at, 5, "--vary");
    throw InputError(message);
  }
}

Variable::Variable(const std::string& typed) : word(typed), path(typed.substr(0, typed.find('='))) {
  if (path.empty() || path.size() + 1 >= typed.size()) {
    refuse("it needs a path and its values", "Write it as in rules.start_cash=0..1000.");
  }
  values = typed.substr(path.size() + 1);
}

bool Variable::is_in_edition() const { return path.find('.') != std::string::npos && !path.starts_with("players."); }

bool Variable::is_whole() const {
  if (counts_players()) return true;
  std::string bounds = values.substr(0, values.find(':'));
  if (const std::size_t dots = bounds.find(".."); dots != std::string::npos) bounds.erase(dots, 2);
  return is_in_edition() && !scales() &&
         !(path.starts_with("values.") && bounds.find_first_of(".%") != std::string::npos);
}

void Variable::refuse(std::string_view problem, std::string_view fix) const {
  lifesim::refuse("--vary " + in_quotes(word), problem, fix);
}

std::pair<double, double> Variable::bounds() const {
  const std::size_t dots = values.find("..");
  const std::optional<double> from = read_real(values.substr(0, dots));
  const std::optional<double> to = dots == std::string::npos ? std::nullopt : read_real(values.substr(dots + 2));
  if (!from || !to || !std::isfinite(*to - *from))
    refuse("that is not a range of numbers", "Write FROM..TO, as in 0..1000.");
  if (*from >= *to) refuse("the range does not rise", "Put the smaller number first.");
  return {*from, *to};
}

std::vector<std::string> Variable::points() const {
  const std::size_t colon = values.find(':');
  if (values.find("..") == std::string::npos) {
    if (colon != std::string::npos && read_real(values.substr(0, colon))) {
      refuse("that is not a range", "Write FROM..TO:STEP, as in 0..1000:100.");
    }
    std::vector<std::string> listed = split_list(values);
    for (auto item = listed.begin(); item != listed.end(); ++item) {
      if (item->empty()) refuse("the list has an empty item", "Put one value between each two commas.");
      if (item->starts_with('$') ||
          (item->size() == 3 && item->starts_with('0') && std::isdigit(static_cast<unsigned char>((*item)[1])) != 0)) {
        refuse("its commas could be thousands marks", "Write each number with digits only.");
      }
      if (std::find(listed.begin(), item, *item) != item) {
        refuse(in_quotes(*item) + " is listed twice", "List it once.");
      }
    }
    return listed;
  }

  const auto [from, to] = Variable(path + "=" + values.substr(0, colon)).bounds();
  double step = round_step((to - from) / 10);
  if (is_whole()) step = std::max(step, 1.0);
  if (colon != std::string::npos) step = read_real(values.substr(colon + 1)).value_or(0);
  if (!(step > 0)) refuse("the step is not a number above 0", "Write FROM..TO:STEP, as in 0..1000:100.");
  const double steps = std::floor((to - from) / step + 1e-9);
  if (steps >= kMostSteps) refuse("the range is past the limit of 10,000 points", "Take a longer step.");
  std::vector<std::string> points;
  for (int taken = 0; taken <= steps; ++taken) {
    const double value = from + taken * step;
    points.push_back(plain_number(std::abs(value) < step * 1e-9 ? 0 : value));
  }
  if (colon == std::string::npos && points.back() != plain_number(to)) points.push_back(plain_number(to));
  return points;
}

void Variable::apply(const std::string& value, MatchSetup& match) const {
  if (is_in_edition()) {
    match.edition = varied_edition(*match.edition, {path + "=" + value});
    return;
  }
  if (counts_players()) {
    const std::vector<StrategySource> lineup = std::exchange(match.lineup, {});
    const std::size_t players = parse_count(value, "--vary " + in_quotes(word), 1, kMaxPlayers);
    for (std::size_t player = 0; player < players; ++player) match.lineup.push_back(lineup[player % lineup.size()]);
    return;
  }
  const PlayerSetting setting = player_setting(*this, match.lineup.size());
  for (std::size_t player = setting.first; player < setting.end; ++player) {
    override_strategy(match.lineup[player], *match.edition->spec, setting.name, value, "--vary " + in_quotes(word));
  }
}

std::set<std::string> Variable::places(const MatchSetup& match) const {
  if (is_in_edition()) return edition_places(path, *match.edition);
  if (path.find('.') == std::string::npos) return {setting_path(0, path)};  // a parameter of the strategy being tuned
  const PlayerSetting setting = player_setting(*this, match.lineup.size());
  std::set<std::string> found;
  for (std::size_t player = setting.first; player < setting.end; ++player)
    found.insert(setting_path(player, setting.name));
  return found;
}

void refuse_idle_variables(const std::vector<std::string>& vary, const MatchSetup& match) {
  const std::vector<Variable> variables(vary.begin(), vary.end());
  std::set<std::string> assigned_later;
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    const std::set<std::string> places = variable->places(match);
    if (covers(assigned_later, places)) {
      variable->refuse("a later --vary overwrites all that it changes, so it would have no effect",
                       "Put the one with the wider path first, or leave one out.");
    }
    if (!variable->scales()) assigned_later.insert(places.begin(), places.end());
  }
  for (const Variable& variable : variables) {
    const auto is_assigned = [&](const std::string& place) { return assigned_later.contains(place); };
    if (variable.scales() && variable.is_in_edition() && holds_only_zeros(variable, *match.edition) &&
        std::ranges::none_of(variable.places(match), is_assigned)) {
      variable.refuse("it scales only values that are 0, so it would have no effect",
                      "Vary the value itself, with = in place of *=.");
    }
  }
}

void warn_of_replaced_settings(Options& options, const MatchSetup& match, std::string_view outcome) {
  std::set<std::string> assigned;
  for (const std::string& word : options.all("vary")) {
    if (const Variable variable(word); !variable.scales()) assigned.merge(variable.places(match));
  }
  const auto warn = [&](const std::string& what) {
    options.warnings.push_back(fmt::format("{}: --vary replaces this value, so {}.", what, outcome));
  };
  for (const std::string& word : options.all("set")) {
    if (covers(assigned, edition_places(word.substr(0, word.find('=')), *match.edition)))
      warn("--set " + in_quotes(word));
  }
  for (std::size_t player = 0; player < match.lineup.size(); ++player) {
    const std::vector<std::string> parts = split_overrides(match.lineup[player].name);
    for (const std::string& part : std::span(parts).subspan(1)) {
      std::string setting = part.substr(0, part.find('='));
      std::erase(setting, ' ');
      if (assigned.contains(setting_path(player, setting)))
        warn(in_quotes(part) + " in " + in_quotes(match.lineup[player].name));
    }
  }
}

}  // namespace lifesim
