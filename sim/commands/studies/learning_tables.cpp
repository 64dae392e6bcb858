#include "sim/commands/studies/learning_tables.h"

#include <fmt/ranges.h>
#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/text/messages.h"

namespace lifesim {

Json before_and_after(const Tables& tables, const Tryout& tryout, int before, bool they_differ) {
  const auto figures_of = [&](const Tryout& some) {
    return Json{{"before", Estimator{}.share(some.share(before))},
                {"after", Estimator{}.share(some.share(1 - before))},
                {"gain", they_differ ? Estimator{}.gap(some.gain(1).scaled(before == 0 ? 1 : -1))
                                     : estimate_json(known_exactly(0))}};
  };
  Json results{{"games", tryout.games()}, {"unfinished_rate", Estimator{}.share(most_unfinished(tryout.by_size))}};
  results.update(figures_of(tryout));
  for (std::size_t size = 0; size < tables.sizes.size(); ++size) {
    results["tables"].push_back({{"players", tables.sizes[size]}});
    results["tables"].back().update(figures_of({{tryout.by_size[size]}}));
  }
  return results;
}

Json stored_tables(const Tables& tables, const StrategySource& player, std::uint64_t games) {
  MatchSetup named = tables.match;
  named.lineup.insert(named.lineup.begin(), player);
  Json stored = stored_match(named, {games});
  stored["players"] = tables.sizes;
  if (tables.sparring) stored["also_against"] = stored_strategy(*tables.sparring, *named.edition->spec);
  return stored;
}

Tables tables_of(Options& options) {
  Tables tables{options.unseated_match()};
  const Edition& edition = *tables.match.edition;
  const auto rivals_named = [&](const std::vector<std::string>& names, const std::string& option) {
    std::vector<StrategySource> rivals = options.strategies(names, edition);
    check_lineup({tables.match.edition, rivals}, option);
    if (std::ranges::any_of(rivals, &StrategySource::rollouts))
      refuse(option, "search is too slow a rival for so many games", "Give its base strategy.");
    return rivals;
  };
  if (!options.has("against")) {
    tables.sizes = options.table_sizes(edition);
    if (options.has("also-against"))
      tables.sparring = rivals_named({options.text("also-against")}, "--also-against").front();
    return tables;
  }
  options.forbid({"also-against"}, "with --against");
  tables.match.lineup = rivals_named(rivals_of(options, edition), "--against");
  const auto rivals = static_cast<int>(tables.match.lineup.size());
  if (rivals > 1) options.forbid({"players"}, "with several strategies in --against, which fill the table");
  tables.sizes = options.has("players") ? options.table_sizes(edition) : std::vector{rivals + 1};
  return tables;
}

namespace describe {

std::string tables_text(const JsonReader& setup) {
  const std::vector<std::string> lineup = texts(setup["lineup"]);
  std::vector<std::string> sizes;
  for (const JsonReader& size : setup["players"].items()) sizes.push_back(count_text(size));
  std::string tables = fmt::format("at tables of {}", fmt::join(sizes, ", "));
  if (lineup.size() <= 1) return tables;
  return fmt::format("against {}{}", fmt::join(lineup.begin() + 1, lineup.end(), ", "),
                     lineup.size() == 2 ? " " + tables : "");
}

Table before_and_after(const JsonReader& results, const std::string& before, const std::string& after) {
  Table table{fmt::format("Win share in {} that played no part before", games_text(results["games"])),
              {"Players", before, after, "Difference"}};
  const auto add_row = [&](const std::string& label, const JsonReader& entry) {
    table.rows.push_back({label, figure(entry["before"], Unit::share), figure(entry["after"], Unit::share),
                          figure(entry["gain"], Unit::points)});
  };
  for (const JsonReader& size : results["tables"].items()) add_row(count_text(size["players"]), size);
  if (table.rows.size() > 1) add_row("all alike", results);
  return table;
}

}  // namespace describe

}  // namespace lifesim
