#include <fmt/ranges.h>

#include "sim/commands/describe/parts.h"
#include "sim/commands/learn/learn.h"
#include "sim/commands/studies/learning_tables.h"

namespace lifesim::describe {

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
