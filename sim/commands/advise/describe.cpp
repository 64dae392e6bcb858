#include <fmt/ranges.h>

#include "sim/commands/advise/advise.h"
#include "sim/commands/estimates/parts.h"

namespace lifesim::describe {

void advise(const JsonReader& setup, const JsonReader& results, Document& document) {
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
  std::vector<std::string> players = texts(setup["lineup"]);
  for (std::string& name : players) {
    if (name == "search" || name.starts_with("search:")) name.insert(0, "the base strategy of ");
  }
  Section section{
      "",
      {headline(results["verdict"].text()), bars_of(table, 1, "The chance of winning after each option"), table,
       note(fmt::format("Later choices are made by {}. ± and ranges in brackets are 95% intervals.",
                        fmt::join(players, ", "))),
       points_note()}};
  add_precision_note(section, setup, results);
  document.sections = {section};
}

}  // namespace lifesim::describe
