// Who sits at each table of a tournament, and which games they play.
#pragma once

#include <cstdint>
#include <vector>

namespace lifesim {

struct TournamentMatch {
  std::vector<int> entrants;  // one for each player
  std::uint64_t first_game = 0;
  std::uint64_t games = 0;
};

// Every choice of entrants for each size of table; when seats outnumber entrants, they share them as evenly as they
// can. Each size gets about the same games, in whole rounds of its seat orders, and no two tables share a game.
// It plays the first of `parts` equal parts of the games.
std::vector<TournamentMatch> plan_tournament(int entrants, const std::vector<int>& sizes, std::uint64_t games,
                                             int parts = 1);

// Every way to fill each size of table, with an entrant in any number of seats. They play the games from `first_game`
// up to `games`.
std::vector<TournamentMatch> plan_every_table(int entrants, const std::vector<int>& sizes, std::uint64_t first_game,
                                              std::uint64_t games);

}  // namespace lifesim
