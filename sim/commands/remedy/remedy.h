// The search for one change that closes a gap in win share.
#pragma once

#include "sim/commands/remedy/contrast.h"
#include "sim/commands/remedy/levers.h"
#include "sim/stats/estimate.h"

namespace lifesim {

struct Ailment {
  Contrast contrast;
  Suspects suspects;
  Estimate size;
  double tolerance = 0;  // a gap below this is closed
  // Measures a spread afresh on a changed edition, where other cards or seats may have become the extremes. Without it
  // the contrast is the whole fault.
  std::function<Estimate(const std::vector<std::string>& changes, std::uint64_t first_game, std::uint64_t games,
                         Runner&, const RunExtras&)>
      spread_after;
};

struct Remedy {
  Tweak tweak;
  Estimate after;  // on games that played no part in choosing it
  bool closes = false;
};

struct RemedySearch {
  std::optional<Remedy> remedy;  // it closes the gap, or at least halves it
  std::size_t tried = 0;         // levers
};

// A remedy is judged on `games` games. Each trial on the way to it gets a part of `search_games`.
RemedySearch find_remedy(const Ailment& ailment, std::uint64_t games, std::uint64_t search_games, Runner& runner,
                         const RunExtras& extras);

}  // namespace lifesim
