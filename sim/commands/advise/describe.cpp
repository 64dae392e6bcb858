#include <fmt/ranges.h>

#include "sim/commands/advise/advise.h"
#include "sim/commands/describe/parts.h"

namespace lifesim::describe {
namespace {

Paragraph later_choices_note(const JsonReader& setup) {
  std::vector<std::string> players = texts(setup["lineup"]);
  for (std::string& name : players) {
    if (name == "search" || name.starts_with("search:")) name.insert(0, "the base strategy of ");
  }
  return note(fmt::format("Later choices are made by {}. ± and ranges in brackets are 95% intervals.",
                          fmt::join(players, ", ")));
}

void describe_standing(const JsonReader& setup, const JsonReader& results, Document& document) {
  document.subtitle =
      fmt::format("Seat {} is to move; {} played on", count_text(results["seat"]), games_text(results["games"]));
  Table table{"", {"Seat", "Win chance", "Mean score"}};
  for (const JsonReader& player : results["players"].items()) {
    table.rows.push_back({"seat " + count_text(player["seat"]), figure(player["win_share"], Unit::share),
                          figure(player["score"], Unit::number)});
  }
  Section section{"",
                  {headline(results["verdict"].text()), bars_of(table, 1, "Each player's chance of winning"), table,
                   later_choices_note(setup)}};
  add_precision_note(section, setup, results);
  document.sections = {section};
}

}  // namespace

void advise(const JsonReader& setup, const JsonReader& results, Document& document) {
  if (results.has("players")) return describe_standing(setup, results, document);
  document.subtitle = fmt::format("Seat {} decides {}; {} played on from each option", count_text(results["seat"]),
                                  results["decision"].text(), games_text(results["games"]));
  Table table{"", {"Option", "Win chance", "Against the best", "Mean score", "Verdict"}};
  for (const JsonReader& option : results["options"].items()) {
    const bool is_best = results["best"].number() == static_cast<double>(table.rows.size());
    const char* verdict = is_best ? "best" : (option["clearly_worse"].flag() ? "worse" : "too close to tell");
    table.rows.push_back({option["option"].text(), figure(option["win_share"], Unit::share),
                          is_best ? Cell{} : Cell{figure(option["against_best"], Unit::points)},
                          figure(option["score"], Unit::number), verdict});
  }
  add_unfinished_column(table, results["options"].items());
  Section section{"",
                  {headline(results["verdict"].text()), bars_of(table, 1, "The chance of winning after each option"),
                   table, later_choices_note(setup), points_note()}};
  add_precision_note(section, setup, results);
  document.sections = {section};
}

}  // namespace lifesim::describe
