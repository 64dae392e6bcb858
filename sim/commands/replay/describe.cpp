#include <algorithm>
#include <set>
#include <utility>

#include <fmt/ranges.h>

#include "engine/core/types.h"
#include "sim/commands/describe/sections.h"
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
    document.sections.insert(document.sections.begin(), chances_section(setup, results, results["seats"], events));
}

}  // namespace lifesim::describe
