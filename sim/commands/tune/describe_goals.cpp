#include <algorithm>

#include "sim/commands/describe/checks.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/tune/tunings.h"
#include "sim/input/editions/edition.h"

namespace lifesim::describe {
namespace {

// The name that the edition prints on the space or card that a path leads to.
std::string printed_name(const Json& edition, const std::string& path) {
  const auto name_among = [&](const std::string& prefix, const Json& rows) -> std::string {
    for (const Json& row : rows) {
      if (row.is_object() && row.value("id", Json()).is_string() && row.value("name", Json()).is_string() &&
          prefix + row["id"].get<std::string>() == path.substr(0, path.rfind('.')))
        return row["name"];
    }
    return "";
  };
  std::string name = edition.contains("board") ? name_among("board.", edition["board"]) : "";
  if (!edition.contains("decks")) return name;
  for (const auto& deck : edition["decks"].items()) name += name_among("decks." + deck.key() + ".", deck.value());
  return name;
}

Cell setting_cell(const JsonReader& value) {
  if (value.json().is_number()) return exact(value);
  return value.json().is_string() ? value.text() : value.json().dump();
}

Table changes_table(const JsonReader& setup, const JsonReader& results) {
  Table table{"Changes", {"Value", "From", "To"}};
  for (const JsonReader& value : each(results["values"])) {
    const std::string& path = value["name"].text();
    const std::string name = printed_name(setup["edition"]["content"].json(), path);
    table.rows.push_back({name.empty() ? path : fmt::format("{} ({})", path, name), setting_cell(value["from"]),
                          setting_cell(value["to"])});
  }
  return table;
}

Table goals_table(const JsonReader& results, bool changed) {
  Table table{.title = "Goals", .columns = {"Goal", "Allowed", changed ? "After" : "Value", "Outcome"}};
  if (changed) table.columns.insert(table.columns.begin() + 2, "Before");
  for (const JsonReader& check : each(results["checks"])) {
    for (const JsonReader& value : each(check["values"])) {
      const std::string& status = value["status"].text();
      const bool needs_path = check["values"].json().size() > 1;
      const std::string& path = value["path"].text();
      const std::string& name = check["name"].text();
      const Figure after = checked_figure(value);
      std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{
          !needs_path ? name : (name == check["metric"].text() ? path : fmt::format("{}: {}", name, path)),
          allowed_text(value), after, status == "failed" ? "FAILED" : status});
      if (changed) row.insert(row.begin() + 2, value.has("before") ? Cell(figure(value["before"], after.unit)) : "");
    }
  }
  return table;
}

}  // namespace

void goals(const JsonReader& setup, const JsonReader& results, Document& document) {
  const std::size_t parameters = setup["vary"].json().size();
  document.subtitle = fmt::format("{}, {} value{} free to move, {} in all", setup["goals"].text(), parameters,
                                  parameters == 1 ? "" : "s", games_text(results["games"]));
  const bool changed = !results["values"].json().empty();
  Section section{"", {headline(results["verdict"].text())}};
  if (changed) section.blocks.emplace_back(changes_table(setup, results));
  section.blocks.emplace_back(goals_table(results, changed));
  bool in_points = false;
  bool needs_games = false;
  for (const JsonReader& check : each(results["checks"])) {
    const std::string unfinished = unfinished_text(check);
    if (!unfinished.empty())
      section.blocks.emplace_back(Paragraph{check["name"].text() + ": " + unfinished, Tone::warning});
    needs_games |= check["status"].text() == "undecided" && unfinished.empty();
    in_points |= checked_figure(check["values"].at(0)).unit == Unit::points;
  }
  if (needs_games && !document.partial) {
    section.blocks.emplace_back(Paragraph{
        "For an undecided goal, raise --games and any \"games\" of its own, or widen its range.", Tone::warning});
  }
  section.blocks.emplace_back(note(fmt::format(
      "The goals are judged as by check, with intervals so wide that the chance of any wrong outcome is at most 5%.{}",
      changed ? " Those before the changes are plain 95% intervals." : "")));
  add_players_note(section, setup);
  if (in_points) section.blocks.emplace_back(points_note());
  document.sections = {std::move(section)};
}

}  // namespace lifesim::describe
