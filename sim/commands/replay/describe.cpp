#include <algorithm>
#include <set>
#include <utility>

#include <fmt/ranges.h>

#include "engine/core/types.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/replay/replay.h"

namespace lifesim::describe {
namespace {

// The events to tell, without the turns' beginnings and perhaps without the declined offers.
std::vector<JsonReader> told_events(const JsonReader& results, bool with_offers) {
  std::set<double> left_out;
  if (!with_offers && results.has("declined_offers")) {
    for (const JsonReader& number : each(results["declined_offers"])) left_out.insert(number.number());
  }
  std::vector<JsonReader> told;
  for (const JsonReader& event : each(results["events"])) {
    const std::string& name = event["event"].text();
    if (name != "turn" && (name != "decision" || left_out.empty() || !left_out.contains(event["number"].number())))
      told.push_back(event);
  }
  return told;
}

Table story_table(const std::vector<JsonReader>& events, const JsonReader& results) {
  Table table{"", {"Turn", "Seat", "What happens", "Cash"}, {}, 3};
  BySeat<double> cash{};
  for (std::size_t seat = 0; results.has("cash_at_start") && seat < results["cash_at_start"].json().size(); ++seat)
    cash.at(seat) = results["cash_at_start"].at(seat).number();
  bool has_cash = false;
  for (const JsonReader& event : events) {
    table.rows.push_back({count_text(event["turn"]), count_text(event["seat"]), event["text"].text()});
    if (event["event"].text() != "money") continue;
    has_cash = true;
    table.rows.back().emplace_back(
        Figure{{cash.at(event["seat"].count(1, kMaxPlayers) - 1) += event["amount"].number()}, Unit::exact});
  }
  if (!has_cash) table.columns.pop_back();
  return table;
}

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

Section chances_section(const JsonReader& setup, const JsonReader& results, const std::vector<JsonReader>& events) {
  constexpr std::size_t kRowsInBrief = 10;
  LineChart chart{"Each player's chance of winning", {"After turn"}, {"Win chance", Unit::share}};
  Table table{"The chances, turn by turn", {"After turn"}};
  for (const JsonReader& seat : results["seats"].items()) {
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

}  // namespace

void replay(const JsonReader& setup, const JsonReader& results, Document& document) {
  Table count{"", {"Seat", "Strategy", "Score", "Share of the win"}, {}, 2};
  std::vector<std::string> seated;
  std::vector<std::string> winners;
  for (const JsonReader& seat : results["seats"].items()) {
    const std::string number = std::to_string(count.rows.size() + 1);
    count.rows.push_back({number, seat["strategy"].text(), exact(seat["score"]), exact(seat["win_share"])});
    seated.push_back(fmt::format("seat {} is {}", number, seat["strategy"].text()));
    if (seat["win_share"].number() > 0) winners.push_back(fmt::format("seat {} ({})", number, seat["strategy"].text()));
  }
  document.subtitle = fmt::format("Game {}: {}", results["game"].word(), fmt::join(seated, ", "));
  const std::string length =
      fmt::format("{} turns and {} moves", count_text(results["turns"]), count_text(results["moves"]));
  const std::string ending =
      winners.empty() ? fmt::format("The game is unfinished after {}.", length)
                      : fmt::format("The {} {}, after {}.", winners.size() == 1 ? "winner is" : "win is shared by",
                                    fmt::join(winners, " and "), length);
  const std::vector<JsonReader> events = told_events(results, setup.has("offers"));
  Section story{"The game", {story_table(events, results)}};
  if (!setup.has("offers") && results.has("declined_offers") && !results["declined_offers"].json().empty()) {
    story.blocks.emplace_back(
        note(fmt::format("Offers declined before moving are left out: {} of them. --offers tells them.",
                         with_commas(std::ssize(results["declined_offers"].json())))));
  }
  document.sections = {std::move(story), {"The final count", {count, headline(ending)}}};
  if (results.has("goes_on")) {
    count.columns = {"Seat", "Strategy", "Standing"};
    for (auto& row : count.rows) row.pop_back();
    document.sections.back() = {
        "Where they stand",
        {count, headline(fmt::format("The game goes on after turn {}.", count_text(results["turns"])))}};
  }
  if (setup.has("play_outs"))
    document.sections.insert(document.sections.begin(), chances_section(setup, results, events));
}

}  // namespace lifesim::describe
