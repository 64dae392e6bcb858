// A gap in win share that can be measured again, on a changed edition or at another size of table.
#pragma once

#include <optional>

#include "sim/run/runner.h"
#include "sim/stats/mean.h"

namespace lifesim {

struct Contrast {
  struct Pair {
    MatchSetup better;
    MatchSetup worse;
  };

  std::vector<Pair> pairs;  // the gap is the sum of theirs, for the first player
  // Or else it lies between two seats of the one pair's `better`.
  std::optional<std::pair<int, int>> seats;

  const Edition& edition() const { return *pairs.front().better.edition; }
  // Rivals like the last one are added, or the last ones leave.
  Contrast at_table_of(int players) const;
};

struct ContrastTrial {
  Contrast contrast;
  std::vector<std::string> changes;  // --set words
};

struct GapReading {
  Mean gap;
  double turns = 0;
  double unfinished = 0;
};

// Every trial plays the same games.
std::vector<GapReading> read_gaps(const std::vector<ContrastTrial>& trials, std::uint64_t first_game,
                                  std::uint64_t games, Runner& runner, const RunExtras& extras);

std::vector<Mean> seat_shares(const Tally& tally, Seating seating);
// One seat's win is another's loss, so this raises the variances until the sum of two is that of their difference.
std::vector<Mean> as_rivals(std::vector<Mean> seats);

}  // namespace lifesim
