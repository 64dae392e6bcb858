// Playing an overview.
#pragma once

#include "sim/run/runner.h"

namespace lifesim {

struct Overview {
  using Parts = std::vector<std::string>;

  MatchSetup match;
  std::optional<MatchSetup> unchanged;
  std::optional<MatchSetup> unadapted;  // the changed game with the unchanged one's players, if `match` has its own
  bool is_first_look = false;           // `match` is such a table
  Parts parts;
  std::uint64_t games = 0;
};

Json overview_results(const Overview& overview, Runner& runner);

}  // namespace lifesim
