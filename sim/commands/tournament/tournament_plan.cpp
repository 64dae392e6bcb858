#include "sim/commands/tournament/tournament_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/text/messages.h"

namespace lifesim {
namespace {

std::uint64_t seat_orders(std::size_t players) { return players < 2 ? 1 : players * seat_orders(players - 1); }

std::vector<TournamentMatch> matches_of_size(int entrants, int size) {
  std::vector<char> has_extra_seat(entrants);
  std::fill_n(has_extra_seat.begin(), size % entrants, 1);
  std::vector<TournamentMatch> matches;
  do {
    TournamentMatch& match = matches.emplace_back();
    for (int entrant = 0; entrant < entrants; ++entrant) {
      match.entrants.insert(match.entrants.end(), size / entrants + has_extra_seat[entrant], entrant);
    }
  } while (std::prev_permutation(has_extra_seat.begin(), has_extra_seat.end()));
  return matches;
}

}  // namespace

std::vector<TournamentMatch> plan_tournament(int entrants, const std::vector<int>& sizes, std::uint64_t games,
                                             int parts) {
  std::vector<std::vector<TournamentMatch>> by_size;
  std::uint64_t least = 0;
  for (auto size = sizes.rbegin(); size != sizes.rend(); ++size) {
    by_size.push_back(matches_of_size(entrants, *size));
    least += by_size.back().size() * seat_orders(*size);
  }
  if (games / parts < least) {
    refuse("--games", fmt::format("{} games cannot seat every table in every order", games),
           fmt::format("Give at least {}, or fewer --players.", least * parts));
  }

  // Every table gets one round, and then its part of what is spare. The largest go first, so that the last table,
  // which takes what is left over, has the shortest rounds.
  std::vector<TournamentMatch> plan;
  std::uint64_t spare = games / parts - least;
  std::uint64_t next_game = 0;
  for (std::size_t index = 0; index < by_size.size(); ++index) {
    std::uint64_t spare_for_size = spare / (by_size.size() - index);
    std::size_t matches_left = by_size[index].size();
    for (TournamentMatch& match : by_size[index]) {
      const std::uint64_t round = seat_orders(match.entrants.size());
      const std::uint64_t extra = spare_for_size / matches_left-- / round * round;
      spare_for_size -= extra;
      spare -= extra;
      match.first_game = next_game;
      match.games = round + extra;
      next_game += match.games;
      plan.push_back(std::move(match));
    }
  }
  plan.back().games += spare;
  return plan;
}

std::vector<TournamentMatch> plan_every_table(int entrants, const std::vector<int>& sizes, std::uint64_t first_game,
                                              std::uint64_t games) {
  constexpr std::size_t kMostTables = 6000;
  // A table of one strategy shows only how many games go unfinished.
  constexpr std::uint64_t kPartsOfAMixedTable = 16;
  const auto parts_of = [](const TournamentMatch& table) {
    return table.entrants.front() == table.entrants.back() ? 1 : kPartsOfAMixedTable;
  };
  std::vector<TournamentMatch> plan;
  std::map<std::size_t, std::uint64_t> parts;  // by size
  std::uint64_t least = 0;
  for (const int size : sizes) {
    for (std::vector<int> seats(size); seats.front() < entrants;) {
      parts[size] += parts_of(plan.emplace_back(TournamentMatch{seats}));
      least += size;
      if (plan.size() > kMostTables)
        refuse("--equilibrium", "these strategies can fill the tables in more than the limit of 6,000 ways",
               "Give fewer --strategies, or smaller --players.");
      auto raised = seats.end() - 1;
      while (raised != seats.begin() && *raised == entrants - 1) --raised;
      std::fill(raised, seats.end(), *raised + 1);
    }
  }
  if (games - first_game < least) {
    refuse("--games", fmt::format("{} games cannot seat every table that --equilibrium needs", games),
           fmt::format("Give at least {}, or fewer --players.", 2 * least));
  }
  const std::uint64_t spare_for_a_size = (games - first_game - least) / sizes.size();
  for (TournamentMatch& table : plan) {
    const std::uint64_t round = table.entrants.size();
    table.first_game = first_game;
    table.games = round + spare_for_a_size * parts_of(table) / parts[round] / round * round;
    first_game += table.games;
  }
  plan.back().games += games - first_game;
  return plan;
}

}  // namespace lifesim
