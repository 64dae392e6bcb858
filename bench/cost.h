// The cost of a move on one thread, tallies included, as a ratio to the spin.
#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

namespace lifesim::bench {

inline constexpr const char* kScalar = "scalar";

struct Case {
  std::string edition;
  std::vector<std::string> lineup;
  std::string engine = kScalar;  // or one of lane_targets()
  int board_times = 1;
  std::uint64_t games = 0;  // in one run; 0 for enough that starting it counts for little
  bool detail = false;
  int effect_times = 0;  // how often the ten effects of EDITION-effects.json are on the board
  int deck_times = 1;    // or as many as the limit on a deck allows
};

// Sets the counters spins_per_game, spins_per_move, spin_ns and moves_per_game.
void measure(benchmark::State& state, const Case& measured);

}  // namespace lifesim::bench
