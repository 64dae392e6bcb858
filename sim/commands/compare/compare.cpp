#include "sim/commands/compare/compare.h"

#include "sim/commands/core/common_options.h"

namespace lifesim {

Command compare_command() {
  using namespace option;
  return {
      .name = "compare",
      .summary = "Is A better than B, or what does this rule change do?",
      .options = resumable(
          {{"a", "STRATEGY", "The first strategy"},
           {"b", "STRATEGY", "The second, or several to rank against A; with other rules, A by default", true},
           kAgainst,
           {"edition-b", "NAME|FILE", "The edition that B plays"},
           {"set-b", "PATH=VALUE", "Change a value for B only, after any --set", true},
           {"metric", "PATH", "Also give this metric for A and B", true},
           kSeating,
           kGames,
           {"precision", "P", "Play until the difference in win share is within ±P; --games is then the cap (100M)"},
           kGamesOut,
           kColumns}),
      .examples = {"compare --edition classic --a college --b career --against career,career,career",
                   "compare --a college --b career --b gambler --b loyal",
                   "compare --a college --b college --against career --set-b rules.start_cash=800"},
      .featured = true,
      .takes_metrics = true,
      .study = compare_study,
      .stored_study = stored_compare_study,
      .title = "Comparison",
      .describe = describe::compare};
}

}  // namespace lifesim
