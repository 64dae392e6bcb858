// The tables of `learn` and `explain`, in their options and their results.
#pragma once

#include "sim/analysis/learning/tables.h"
#include "sim/commands/setup/study.h"
#include "sim/report/document.h"

namespace lifesim {

// From --edition, --seed, and --against or --players.
Tables tables_of(Options& options);
// With the player first in the lineup.
Json stored_tables(const Tables& tables, const StrategySource& player, std::uint64_t games);
// The first two strategies of a tryout, overall and at each size. `before` is the place of the older one.
Json before_and_after(const Tables& tables, const Tryout& tryout, int before, bool they_differ);

namespace describe {
// "against expert, expert" or "at tables of 2, 3, 4".
std::string tables_text(const JsonReader& setup);
// The win share before and after, at each size of table.
report::Table before_and_after(const JsonReader& results, const std::string& before, const std::string& after);
}  // namespace describe

}  // namespace lifesim
