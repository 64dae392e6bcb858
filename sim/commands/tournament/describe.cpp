#include <fmt/ranges.h>

#include "sim/commands/describe/parts.h"
#include "sim/commands/tournament/tournament.h"

namespace lifesim::describe {
namespace {

Section ranking_section(const JsonReader& results) {
  Table table{.columns = {"Strategy", "Rank", "Win share per seat"}, .bar_column = 2};
  Table by_size{"Win share per seat, by size of table", {"Strategy"}};
  for (const JsonReader& size : results["ranking"].at(0)["tables"].items())
    by_size.columns.push_back(count_text(size["players"]) + " players");
  for (const JsonReader& entrant : results["ranking"].items()) {
    const std::string best = count_text(entrant["best_rank"]);
    const std::string worst = count_text(entrant["worst_rank"]);
    table.rows.push_back({entrant["strategy"].text(), best == worst ? best : fmt::format("{} to {}", best, worst),
                          figure(entrant["win_share"], Unit::share)});
    by_size.rows.push_back({entrant["strategy"].text()});
    for (const JsonReader& size : entrant["tables"].items())
      by_size.rows.back().emplace_back(figure(size["win_share"], Unit::share));
  }
  add_unfinished_column(table, results["ranking"].items());
  Section section{
      "Ranking",
      {bars_of(table, 2, "Win share for each seat taken", fair_share(results["fair_share"].number())), table,
       note("Each size of table counts equally. Where seats outnumber strategies, a strategy takes several and only "
            "one of "
            "them can win, so even one that wins every game stays below 100%."),
       note("A range of ranks means that these games cannot tell the strategy from its neighbours, after Holm's "
            "correction across all pairs.")}};
  if (by_size.columns.size() > 2) section.blocks.emplace_back(std::move(by_size));
  return section;
}

Section head_to_head_section(const JsonReader& results) {
  HeatMap map{"How often the row finishes ahead of the column", "Strategy", "Rival", "Finishes ahead"};
  map.centre = 0.5;
  for (const JsonReader& entrant : results["ranking"].items()) map.rows.push_back(entrant["strategy"].text());
  map.columns = map.rows;
  Table matrix{"The row finishes ahead of the column; level counts half", {"Strategy"}};
  matrix.charted = true;
  matrix.columns.insert(matrix.columns.end(), map.rows.begin(), map.rows.end());
  for (std::size_t row = 0; row < map.rows.size(); ++row) {
    map.cells.emplace_back();
    matrix.rows.push_back({map.rows[row]});
    for (std::size_t column = 0; column < map.rows.size(); ++column) {
      map.cells.back().push_back(row == column
                                     ? std::nullopt
                                     : std::optional(figure(results["head_to_head"].at(row).at(column), Unit::share)));
      matrix.rows.back().push_back(row == column ? Cell{} : Cell{*map.cells.back().back()});
    }
  }
  Table pairs{"Each pair's difference in win share", {"Strategy", "Minus", "Difference", "Clear"}, {}, 2};
  for (const JsonReader& pair : results["pairs"].items()) {
    pairs.rows.push_back({pair["a"].text(), pair["b"].text(), figure(pair["difference"], Unit::points),
                          pair["clear"].flag() ? "yes" : "no"});
  }
  return {"Head to head", {map, matrix, lengthy(pairs), interval_note(), points_note()}};
}

Section equilibrium_section(const JsonReader& results) {
  Section section{"Equilibrium"};
  Table table{"The share of players who take each strategy", {"Strategy"}};
  List sentences;
  for (const JsonReader& size : results["equilibrium"].items(kMaxPlayers)) {
    table.columns.push_back(count_text(size["players"]) + " players");
    sentences.items.push_back(size["text"].text());
    const std::vector<JsonReader> mix = size["mix"].items(results["ranking"].items().size());
    for (std::size_t row = 0; row < mix.size(); ++row) {
      if (row == table.rows.size()) table.rows.push_back({mix[row]["strategy"].text()});
      table.rows[row].emplace_back(figure(mix[row]["share"], Unit::share));
    }
  }
  section.blocks = {
      sentences, table,
      note("If each player picks a strategy at random with these chances, nobody gains by picking another way. "
           "A wide range means that these games can hardly tell the strategies apart there.")};
  return section;
}

}  // namespace

void tournament(const JsonReader& setup, const JsonReader& results, Document& document) {
  constexpr std::size_t kMostRanked = 64;
  results["ranking"].items(kMostRanked);
  std::vector<std::string> sizes;
  for (const JsonReader& size : setup["players"].items()) sizes.push_back(count_text(size));
  document.subtitle =
      fmt::format("{} at tables of {}, with every seat order", games_text(results["games"]), fmt::join(sizes, ", "));
  document.sections = {
      {"", {headline(results["verdict"].text())}}, ranking_section(results), head_to_head_section(results)};
  if (results.has("equilibrium")) document.sections.insert(document.sections.begin() + 1, equilibrium_section(results));
}

}  // namespace lifesim::describe
