#include "sim/commands/tournament/tournament_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/text/messages.h"

namespace lifesim {
namespace {

std::uint64_t seat_orders(std::size_t players) { return players < 2 ? 1 : players * seat_orders(players - 1); }

std::vector<TournamentTable> tables_of_size(int entrants, int size) {
  std::vector<char> has_extra_seat(entrants);
  std::fill_n(has_extra_seat.begin(), size % entrants, 1);
  std::vector<TournamentTable> tables;
  do {
    TournamentTable& table = tables.emplace_back();
    for (int entrant = 0; entrant < entrants; ++entrant) {
      table.entrants.insert(table.entrants.end(), size / entrants + has_extra_seat[entrant], entrant);
    }
  } while (std::prev_permutation(has_extra_seat.begin(), has_extra_seat.end()));
  return tables;
}

}  // namespace

std::vector<TournamentTable> plan_tournament(int entrants, const std::vector<int>& sizes, std::uint64_t games) {
  std::vector<std::vector<TournamentTable>> by_size;
  std::uint64_t least = 0;
  for (auto size = sizes.rbegin(); size != sizes.rend(); ++size) {
    by_size.push_back(tables_of_size(entrants, *size));
    least += by_size.back().size() * seat_orders(*size);
  }
  if (games < least) {
    refuse("--games", fmt::format("{} games cannot seat every table in every order", games),
           fmt::format("Give at least {}, or fewer --players.", least));
  }

  // Every table gets one round, and then its part of what is spare. The largest go first, so that the last table,
  // which takes what is left over, has the shortest rounds.
  std::vector<TournamentTable> plan;
  std::uint64_t spare = games - least;
  std::uint64_t next_game = 0;
  for (std::size_t index = 0; index < by_size.size(); ++index) {
    std::uint64_t spare_for_size = spare / (by_size.size() - index);
    std::size_t tables_left = by_size[index].size();
    for (TournamentTable& table : by_size[index]) {
      const std::uint64_t round = seat_orders(table.entrants.size());
      const std::uint64_t extra = spare_for_size / tables_left-- / round * round;
      spare_for_size -= extra;
      spare -= extra;
      table.first_game = next_game;
      table.games = round + extra;
      next_game += table.games;
      plan.push_back(std::move(table));
    }
  }
  plan.back().games += spare;
  return plan;
}

}  // namespace lifesim
