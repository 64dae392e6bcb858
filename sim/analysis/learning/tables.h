// The tables at which `learn` and `explain` try strategies.
#pragma once

#include "sim/run/runner.h"
#include "sim/stats/mean.h"

namespace lifesim {

// Some strategies, each tried in the same games. Every size of table counts equally.
struct Tryout {
  std::vector<Tally> by_size;

  Mean share(int strategy) const;
  Mean gain(int strategy) const;  // over the first
  std::uint64_t games() const;    // of each strategy
};

struct Tables {
  MatchSetup match;  // its lineup is the rivals, if they are given
  std::vector<int> sizes;
  std::optional<StrategySource> sparring;  // the rivals in a part of self-play

  bool has_rivals() const { return !match.lineup.empty(); }
  // One for each size, with the player first. `stand_in` takes the other seats unless there are rivals, of whom a lone
  // one takes them all.
  std::vector<MatchSetup> seat(const StrategySource& player, const StrategySource& stand_in) const;
  // The games are for all the players and sizes together, and are rounded so that the player takes each seat equally
  // often.
  Tryout try_out(const std::vector<StrategySource>& players, const StrategySource& stand_in, std::uint64_t first_game,
                 std::uint64_t games, Runner& runner, const RunExtras& extras) const;
  // The games that take about that long on one core, when every player's rules are learned ones.
  std::uint64_t games_in(double seconds, StrategySource player) const;
};

}  // namespace lifesim
