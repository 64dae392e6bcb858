// Changes that mend an edition's leading faults. They are searched for with the players at hand, and then judged all
// together, by players who have learned the changed game.
#pragma once

#include <map>

#include "sim/analysis/balance/balance.h"
#include "sim/analysis/search/parameters.h"

namespace lifesim::search {

// Only so many faults are given a search.
inline constexpr std::size_t kLeadingFaults = 5;

struct Remedy {
  std::vector<std::size_t> parameters;  // the changed ones that bear on the fault
  Estimate after;
  bool closes = false;  // or else it only narrows the gap
};

struct Remedies {
  Space space;
  Setting setting;                 // the start, unless some changes hold together
  std::vector<const Gap*> faults;  // of `before`, that were given a search
  std::map<const Gap*, Remedy> by_fault;
  std::shared_ptr<const Balance> after;  // the last edition that was judged
  std::vector<const Gap*> harmed;        // of `after`, if that is why its changes were dropped
  std::vector<std::string> dropped;      // those changes
};

// Measures the balance of a changed edition, with its own good players and from that game on.
using Judge = std::function<std::shared_ptr<const Balance>(const EditionPtr&, std::uint64_t first_game)>;

// With no `allowed`, it tries the faults' suspects. `games` is for each trial, of all its matches together.
Remedies find_remedies(const Balance& before, const std::optional<Space>& allowed, const Judge& judge, double games,
                       Runner& runner, const RunExtras& extras);

}  // namespace lifesim::search
