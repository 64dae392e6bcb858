#include "sim/commands/estimates/parts.h"

namespace lifesim::describe {
namespace {

Paragraph pairing_note(const JsonReader& pairing) {
  const std::string method = "A and B played the same seats, rivals, spins and cards.";
  if (pairing["games_saved"].json().is_null() || pairing["games_saved"].number() <= 0) return note(method);
  return note(
      fmt::format("{} Two separate runs would need about {} each for the same error, so pairing saved {} of each.",
                  method, games_text(pairing["games_needed_unpaired"]), count_text(pairing["games_saved"])));
}

}  // namespace

void compare(const JsonReader& setup, const JsonReader& results, Document& document) {
  const JsonReader a = results["a"];
  const JsonReader b = results["b"];
  const JsonReader difference = results["difference"];
  std::vector<std::string> rivals = texts(setup["lineup"]);
  if (!rivals.empty()) rivals.erase(rivals.begin());
  document.subtitle = fmt::format("{} each, {}, {} seating", games_text(results["games"]),
                                  rivals.empty() ? "alone" : fmt::format("against {}", fmt::join(rivals, ", ")),
                                  setup["seating"].text());

  Table sides{"", {"Measure", "A: " + a["strategy"].text(), "B: " + b["strategy"].text(), "A minus B"}};
  sides.rows.push_back({"win share", figure(a["win_share"], Unit::share), figure(b["win_share"], Unit::share),
                        figure(difference["win_share"], Unit::points)});
  for (const char* key : {"score", "turns", "moves"}) {
    sides.rows.push_back(
        {key, figure(a[key], Unit::number), figure(b[key], Unit::number), figure(difference[key], Unit::change)});
  }
  sides.rows.push_back(
      {"unfinished", figure(a["unfinished_rate"], Unit::share), figure(b["unfinished_rate"], Unit::share)});
  const BarChart shares{
      "Win share",
      {"Win share", Unit::share},
      {{sides.columns[1], std::get<Figure>(sides.rows[0][1])}, {sides.columns[2], std::get<Figure>(sides.rows[0][2])}},
      fair_share(1.0 / static_cast<double>(rivals.size() + 1))};
  Section verdict{"", {headline(results["verdict"].text()), shares, sides}};
  add_precision_note(verdict, results);

  Table seats{"", {"Seat", "Win share, A minus B", "Score, A minus B"}};
  for (const JsonReader& seat : difference["seats"].items()) {
    seats.rows.push_back({fmt::format("seat {}", seats.rows.size() + 1), figure(seat["win_share"], Unit::points),
                          figure(seat["score"], Unit::change)});
  }
  document.sections = {verdict,
                       {"By seat",
                        {bars_of(seats, 1, "The difference in each seat"), seats, pairing_note(results["pairing"]),
                         interval_note(), points_note()}}};
}

}  // namespace lifesim::describe
