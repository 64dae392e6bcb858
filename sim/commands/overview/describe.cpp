#include <algorithm>

#include "sim/analysis/estimates/metric.h"
#include "sim/commands/describe/sections.h"
#include "sim/commands/overview/overview.h"
#include "sim/commands/setup/stored_setup.h"

namespace lifesim::describe {
namespace {

Section figures_section(const JsonReader& setup, const JsonReader& results) {
  const std::vector<JsonReader> figures = each(results["figures"]);
  const bool compares = std::ranges::any_of(figures, [](const JsonReader& entry) { return entry.has("before"); });
  const bool is_first_look = setup["first_look"].flag();
  Table table{"", {"Figure", "Value"}};
  if (compares) table.columns = {"Figure", "Unchanged", "Now", "Change", ""};
  for (const JsonReader& entry : figures) {
    const Metric& metric = metric_at(entry["path"].text());
    std::vector<Cell>& row = table.rows.emplace_back(1, entry["label"].text());
    if (compares) row.push_back(entry.has("before") ? Cell(figure(entry["before"], metric.unit)) : Cell());
    row.emplace_back(figure(entry["now"], metric.unit));
    if (!entry.has("before")) continue;
    row.emplace_back(figure(entry["change"], metric.is_share() ? Unit::points : Unit::change));
    row.emplace_back(entry["by_play"].flag()  ? "by play"
                     : !entry["clear"].flag() ? "noise?"
                     : is_first_look          ? "moved?"
                                              : "moved");
  }
  Section section{"", {std::move(table)}};
  if (!results["verdict"].text().empty())
    section.blocks.insert(section.blocks.begin(), headline(results["verdict"].text()));
  section.blocks.emplace_back(note(
      fmt::format("Everyone plays {}{}. ± marks a 95% interval, and pts are percentage points.", setup["player"].text(),
                  is_first_look ? " as on the unchanged game, and so may misplay the change" : "")));
  return section;
}

Section spaces_section(const JsonReader& setup, const JsonReader& spaces, bool stands_alone) {
  const EditionPtr edition = read_stored_edition(setup["edition"]);
  const bool has_gains = spaces.at(0).has("gain");
  BoardMap map = board_map(*edition);
  map.title = has_gains ? "What landing on a space does to the chance of winning" : "How often a space is landed on";
  map.measure = has_gains             ? "Chance of winning; grey where no change is clear"
                : edition->spec->loop ? "Landings in a game"
                                      : "Landings in a game; stops may lie off the scale";
  map.shows_gains = has_gains;
  Table table{"Every space", {"Space", "Name"}, {}, 2};
  if (spaces.at(0).has("landings")) table.columns.emplace_back("Landings in a game");
  if (has_gains) table.columns.emplace_back("Chance of winning");
  for (BoardMap::Space& space : map.spaces) {
    const JsonReader entry = spaces.at(table.rows.size());
    table.rows.push_back({space.id, space.kind});
    if (entry.has("landings")) table.rows.back().emplace_back(space.shade = figure(entry["landings"], Unit::number));
    if (has_gains) table.rows.back().emplace_back(space.shade = figure(entry["gain"], Unit::points));
  }
  (stands_alone ? table.charted : table.lengthy) = true;
  Section section{"The board", {std::move(map), std::move(table)}};
  if (setup["first_look"].flag())
    section.blocks.emplace_back(note("The shading is a first look, by players who have not learned the change."));
  if (has_gains) {
    section.blocks.emplace_back(
        note("A landing is set against all turns that began on the same space, and a stop has no figure. "
             "Where players choose where to land, it "
             "also shows who makes that choice. One space in twenty that does nothing is shaded by luck."));
  }
  return section;
}

}  // namespace

void overview(const JsonReader& setup, const JsonReader& results, Document& document) {
  document.subtitle = fmt::format("{}, {} at the table", games_text(results["games"]), setup["lineup"].items().size());
  if (!results["figures"].json().empty()) document.sections.push_back(figures_section(setup, results));
  if (results.has("spaces"))
    document.sections.push_back(spaces_section(setup, results["spaces"], document.sections.empty()));
}

}  // namespace lifesim::describe
