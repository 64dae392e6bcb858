#include <algorithm>

#include <fmt/ranges.h>

#include "engine/core/types.h"
#include "sim/commands/estimates/parts.h"
#include "sim/commands/replay/replay.h"

namespace lifesim::describe {
namespace {

Table story_table(const JsonReader& events) {
  Table table{"", {"Turn", "Seat", "What happens", "Cash"}, {}, 3};
  BySeat<double> cash{};
  bool has_cash = false;
  for (const JsonReader& event : each(events)) {
    const std::string& name = event["event"].text();
    if (name == "turn") continue;
    table.rows.push_back({count_text(event["turn"]), count_text(event["seat"]), event["text"].text()});
    if (name != "money") continue;
    has_cash = true;
    table.rows.back().emplace_back(
        Figure{{cash.at(event["seat"].count(1, kMaxPlayers) - 1) += event["amount"].number()}, Unit::exact});
  }
  if (!has_cash) table.columns.pop_back();
  return table;
}

}  // namespace

void replay(const JsonReader& /*setup*/, const JsonReader& results, Document& document) {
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
  document.sections = {{"The game", {story_table(results["events"])}}, {"The final count", {count, headline(ending)}}};
}

}  // namespace lifesim::describe
