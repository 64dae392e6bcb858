#include "sim/input/strategies/lineup.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/input/strategies/strategy_file.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/text/messages.h"

namespace lifesim {

int max_players(const Edition& edition) { return edition.data.rules.small("max_players"); }

std::vector<std::string> default_lineup(const Edition& edition) {
  std::vector<std::string> names = split_list(edition.spec->default_lineup);
  names.resize(std::min<std::size_t>(names.size(), max_players(edition)));
  return names;
}

std::optional<StrategySource> master_of(const Edition& edition) {
  if (std::ranges::count(built_in_strategies(*edition.spec), "master") == 0) return std::nullopt;
  StrategySource master = load_named_strategy("master", *edition.spec, {});
  if (master.learned_on->hash != edition.hash) return std::nullopt;
  return master;
}

void check_player_count(std::size_t players, const Edition& edition, const std::string& where) {
  if (players >= 1 && players <= static_cast<std::size_t>(max_players(edition))) return;
  refuse(where,
         fmt::format("that makes {} players, and the limit in {} is {}", players, edition.name, max_players(edition)),
         fmt::format("Seat from 1 to {}.", max_players(edition)));
}

void check_lineup(const MatchSetup& match, const std::string& where) {
  check_player_count(match.lineup.size(), *match.edition, where);
  make_match(match, {Engine::scalar});
}

}  // namespace lifesim
