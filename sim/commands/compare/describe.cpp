#include <fmt/ranges.h>

#include "sim/commands/compare/compare.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/studies/compared_metrics.h"

namespace lifesim::describe {
namespace {

Paragraph pairing_note(const JsonReader& pairing) {
  const std::string method = "A and B played the same seats, rivals, spins and cards.";
  if (pairing["games_saved"].json().is_null() || pairing["games_saved"].number() <= 0) return note(method);
  return note(
      fmt::format("{} Two separate runs would need about {} each for the same error, so pairing saved {} of each.",
                  method, games_text(pairing["games_needed_unpaired"]), count_text(pairing["games_saved"])));
}

Section ranked_bs_section(const JsonReader& setup, const JsonReader& results) {
  const JsonReader a = results["a"];
  std::vector<JsonReader> sides{a};
  Table table{"", {"Strategy", "Win share", "Gain over A", "Against A", "Mean score", "Turns"}};
  table.rows.push_back(
      {"A: " + a["strategy"].text(), figure(a["win_share"]), "", "", figure(a["score"]), figure(a["turns"])});
  for (const JsonReader& entry : results["ranking"].items()) {
    const JsonReader b = sides.emplace_back(entry["b"]);
    const std::string& standing = entry["against_a"].text();
    table.rows.push_back({fmt::format("{}. {}", table.rows.size(), b["strategy"].text()),
                          figure(b["win_share"], Unit::share), figure(entry["gain"], Unit::points),
                          standing == "unclear" ? "too close to tell" : standing, figure(b["score"], Unit::number),
                          figure(b["turns"], Unit::number)});
  }
  add_unfinished_column(table, sides);
  const ReferenceLine fair = fair_share(1.0 / static_cast<double>(setup["lineup"].items().size()));
  Section section{"",
                  {headline(results["verdict"].text()), bars_of(table, 1, "Win share", fair), table,
                   note("All played the same seats, rivals, spins and cards. Each B is tested against A, allowing for "
                        "their number, and not against the other Bs."),
                   interval_note(), points_note()}};
  add_precision_note(section, setup, results);
  return section;
}

}  // namespace

void compare(const JsonReader& setup, const JsonReader& results, Document& document) {
  std::vector<std::string> rivals = texts(setup["lineup"]);
  if (!rivals.empty()) rivals.erase(rivals.begin());
  document.subtitle = fmt::format("{} each, {}, {} seating", games_text(results["games"]),
                                  rivals.empty() ? "alone" : fmt::format("against {}", fmt::join(rivals, ", ")),
                                  setup["seating"].text());
  if (setup["b"].has("more")) {
    document.sections = {ranked_bs_section(setup, results)};
    return;
  }

  const JsonReader a = results["a"];
  const JsonReader b = results["b"];
  const JsonReader difference = results["difference"];
  Table sides{"", {"Measure", "A: " + a["strategy"].text(), "B: " + b["strategy"].text(), "A minus B"}};
  for (const std::string key : {"win_share", "score", "turns", "moves", "unfinished_rate"}) {
    std::vector<Cell>& row = sides.rows.emplace_back(labelled(a[key]));
    row.emplace_back(figure(b[key]));
    if (key != "unfinished_rate") row.emplace_back(figure(difference[key]));
  }
  const BarChart shares{
      "Win share",
      {"Win share", Unit::share},
      {{sides.columns[1], std::get<Figure>(sides.rows[0][1])}, {sides.columns[2], std::get<Figure>(sides.rows[0][2])}},
      fair_share(1.0 / static_cast<double>(rivals.size() + 1))};
  Section verdict{"", {headline(results["verdict"].text()), shares, sides}};
  add_compared_metrics(setup, results, verdict);
  add_precision_note(verdict, setup, results);

  Table seats{"", {"Seat", "Win share, A minus B", "Score, A minus B"}};
  for (const JsonReader& seat : difference["seats"].items()) {
    seats.rows.push_back(
        {fmt::format("seat {}", seats.rows.size() + 1), figure(seat["win_share"]), figure(seat["score"])});
  }
  document.sections = {verdict,
                       {"By seat",
                        {bars_of(seats, 1, "The difference in each seat"), seats, pairing_note(results["pairing"]),
                         interval_note(), points_note()}}};
}

}  // namespace lifesim::describe
