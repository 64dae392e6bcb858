// The chances over one game, and its turning points.
#include <utility>

#include "sim/commands/describe/sections.h"

namespace lifesim::describe {
namespace {

// What the players did in a turn. Its spins and its options not taken can be read in the story.
std::string turn_in_brief(const std::vector<JsonReader>& events, double turn) {
  constexpr int kMostTold = 6;
  std::string text;
  std::string seat;
  int told = 0;
  for (const JsonReader& event : events) {
    const std::string& name = event["event"].text();
    if (event["turn"].number() != turn || name == "spin" || name == "pass" || name == "count") continue;
    if (told++ == kMostTold) return text + ", and more.";
    const bool is_same_seat = std::exchange(seat, count_text(event["seat"])) == count_text(event["seat"]);
    text += is_same_seat ? ", " : fmt::format("{} {} ", text.empty() ? "Seat" : "; seat", seat);
    text += event["text"].text().substr(0, event["text"].text().find(", rather than "));
  }
  return text.empty() ? "Nobody lands anywhere." : text + ".";
}

std::string turning_point_text(const JsonReader& point, const JsonReader& results,
                               const std::vector<JsonReader>& events) {
  const double first = point["first_turn"].number();
  const double last = point["turn"].number();
  const bool rises = point["change"]["value"].number() > 0;
  const std::string swing =
      fmt::format("Seat {}'s chance {} from {} to {}.", count_text(point["seat"]), rises ? "rises" : "falls",
                  figure_text(figure(point["before"], Unit::share)), figure_text(figure(point["after"], Unit::share)));
  if (first < last)
    return fmt::format("Turns {} to {}: {}", count_text(point["first_turn"]), count_text(point["turn"]), swing);
  return fmt::format("Turn {}{}: {} {}", count_text(point["turn"]),
                     last == results["turns"].number() ? " and the final count" : "", swing,
                     turn_in_brief(events, last));
}

}  // namespace

Section chances_section(const JsonReader& setup, const JsonReader& results, const JsonReader& seats,
                        const std::vector<JsonReader>& events) {
  constexpr std::size_t kRowsInBrief = 10;
  LineChart chart{"Each player's chance of winning", {"After turn"}, {"Win chance", Unit::share}};
  Table table{"The chances, turn by turn", {"After turn"}};
  for (const JsonReader& seat : seats.items()) {
    table.columns.push_back(fmt::format("seat {} ({})", table.columns.size(), seat["strategy"].text()));
    chart.lines.push_back({table.columns.back()});
  }
  for (const JsonReader& moment : each(results["chances"])) {
    table.rows.push_back({count_text(moment["turn"])});
    for (std::size_t seat = 0; seat < chart.lines.size(); ++seat) {
      const Figure chance = figure(moment["win_shares"].at(seat), Unit::share);
      table.rows.back().emplace_back(chance);
      chart.lines[seat].points.push_back({moment["turn"].number(), chance});
    }
  }
  Table brief{.title = "The chances in brief", .columns = table.columns, .charted = true};
  for (std::size_t row = 0; row < table.rows.size(); row += 1 + table.rows.size() / kRowsInBrief)
    brief.rows.push_back(table.rows[row]);
  List points;
  for (const JsonReader& point : results["turning_points"].items())
    points.items.push_back(turning_point_text(point, results, events));
  const Paragraph lead{points.items.empty() ? "No turn clearly moved anyone's chance by much." : "The turning points:"};
  return {"Who was ahead",
          {chart, brief, lead, points, lengthy(table),
           note(fmt::format("Each chance comes from {} played on from there with fresh luck. ± and ranges in brackets "
                            "are 95% intervals.",
                            games_text(setup["play_outs"])))}};
}

}  // namespace lifesim::describe
