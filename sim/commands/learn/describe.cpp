#include <fmt/ranges.h>

#include "sim/commands/estimates/parts.h"
#include "sim/commands/learn/learn.h"

namespace lifesim::describe {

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

void learn(const JsonReader& setup, const JsonReader& results, Document& document) {
  const std::string start = setup["lineup"].at(0).text();
  const bool has_rivals = setup["lineup"].items().size() > 1;
  document.subtitle = fmt::format("a budget of {}, from {}, {}", games_text(setup["games"]), start, tables_text(setup));
  const Table measured = before_and_after(results, start, "Learned");
  Section section{"", {headline(results["verdict"].text())}};
  if (results["games"].number() == 0) {
    document.sections = {section};
    return;
  }
  section.blocks.insert(section.blocks.end(), {bars_of(measured, 3, "Gain in win share, by size of table"), measured});
  if (!has_rivals)
    section.blocks.emplace_back(
        note(fmt::format("It learned by playing itself, to be hard to beat. In this table every rival plays {0}, whom "
                         "a weaker strategy may beat by more, so judge two learned strategies against each other. To "
                         "beat {0} above all, use --against or --also-against.",
                         start)));
  section.blocks.insert(
      section.blocks.end(),
      {note("--to FILE.json keeps the strategy, and `lifesim explain` turns that file into a few rules in words."),
       interval_note(), points_note()});
  Table rounds{"Each round against the best before it", {"Games so far", "Gain", "Kept"}};
  for (const JsonReader& round : each(results["rounds"]))
    rounds.rows.push_back(
        {count_text(round["games"]), figure(round["gain"], Unit::points), round["kept"].flag() ? "yes" : "no"});
  if (!rounds.rows.empty()) section.blocks.emplace_back(lengthy(rounds));
  document.sections = {section};
}

}  // namespace lifesim::describe
