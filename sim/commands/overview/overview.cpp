#include "sim/commands/overview/overview.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/analysis/experiments/experiments.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/overview/main_figures.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kUsualGames = 100'000;

using Parts = Overview::Parts;

Parts chosen_parts(const Options& options) {
  const Parts known{"seats", "routes", "length", "comebacks", "landings", "spaces"};
  const Parts parts = options.list("only", "seats,routes,length,comebacks,landings");
  for (const std::string& part : parts) {
    if (std::ranges::count(known, part) == 0)
      refuse("--only", in_quotes(part) + " is not a part", suggest(part, known));
  }
  return parts;
}

bool can_play(const StrategySource& player, const EditionPtr& edition) {
  try {
    check_lineup({edition, {player}}, "--strategy");
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Task overview_task(Options& options) {
  Overview overview{.parts = chosen_parts(options), .games = options.games(kUsualGames)};
  const EditionPtr edition = options.edition();
  const bool compares = options.has("baseline") || options.has("set");
  const EditionPtr unchanged =
      compares ? options.edition(options.text("baseline", options.text("edition", kDefaultEdition)), {}) : edition;
  if (unchanged->spec->name != edition->spec->name) {
    refuse("--baseline",
           fmt::format("it is an edition of {}, and not of {}", unchanged->spec->name, edition->spec->name),
           "Name an older edition of the game that --edition names.");
  }
  const auto most = static_cast<std::size_t>(std::min(max_players(*edition), max_players(*unchanged)));
  const auto players =
      static_cast<int>(options.count("players", std::min(most, default_lineup(*edition).size()), 1, most));
  const auto table = [&](const StrategySource& player, const EditionPtr& of) {
    check_lineup({of, {player}}, "--strategy");
    return table_of(player, players, {.edition = of, .seed = options.seed()});
  };
  StrategySource older = options.strategies({options.text("strategy", kLearned)}, *unchanged).front();
  const bool differs = unchanged->hash != edition->hash;
  overview.is_first_look = differs && options.has("first-look");
  const bool relearns = differs && !overview.is_first_look && !older.learned_word.empty();
  if (overview.is_first_look && !options.has("strategy") && !can_play(older, edition))
    older = options.strategies({std::string(edition->spec->strong_strategy)}, *unchanged).front();
  overview.match = table(relearns ? options.strategies({older.learned_word}, *edition).front() : older, edition);
  if (compares) overview.unchanged = table(older, unchanged);
  if (relearns && can_play(older, edition)) overview.unadapted = table(older, edition);

  Json setup = stored_match(overview.match, {overview.games});
  setup.update({{"sections", overview.parts}, {"player", older.name}, {"first_look", overview.is_first_look}});
  if (compares)
    setup["baseline"] = {{"edition", stored_edition(*unchanged)}, {"expert", stored_strategy(older, *unchanged->spec)}};
  return {std::move(setup), std::bind_front(overview_results, std::move(overview))};
}

}  // namespace

Command overview_command() {
  using namespace option;
  return {.name = "overview",
          .summary = "The main figures at once, and what a change does to them",
          .options = playing(
              {{"baseline", "EDITION", "The unchanged edition; by default --edition without any --set"},
               {"players", "N", "The size of the table; 4 by default, or the most that the edition seats"},
               {"strategy", "STRATEGY", "How everyone plays; learned by default"},
               {"first-look", "", "Keep the unchanged edition's players, and so wait for no learning of the change"},
               {"games", "N", "The games for each figure; 100k by default"},
               {"only", "A,B,...",
                "Some of seats, routes, length, comebacks, landings and spaces; by default all but spaces"}}),
          .examples = {"overview --edition classic --set rules.spinner=12",
                       "overview --edition chutes --only spaces --out board.html"},
          .task = overview_task,
          .title = "Overview",
          .describe = describe::overview};
}

}  // namespace lifesim
