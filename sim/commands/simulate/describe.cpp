#include <algorithm>

#include "sim/commands/describe/sections.h"
#include "sim/commands/simulate/simulate.h"

namespace lifesim::describe {
namespace {

Table share_table(std::string title, std::string key_heading, const JsonReader& entries,
                  const std::vector<std::string>& labels) {
  Table table{
      .title = std::move(title), .columns = {std::move(key_heading), "Win share", "Mean score"}, .bar_column = 1};
  for (const std::string& label : labels) {
    const JsonReader entry = entries.at(table.rows.size());
    table.rows.push_back({label, figure(entry["win_share"]), figure(entry["score"])});
  }
  return table;
}

Section winners_section(const JsonReader& setup, const JsonReader& results, const std::vector<std::string>& players) {
  std::vector<std::string> seats;
  while (seats.size() < players.size()) seats.push_back(fmt::format("seat {}", seats.size() + 1));
  const Table by_player = share_table("By player", "Player", results["players"], players);
  const Table by_seat = share_table("By seat, in turn order", "Seat", results["seats"], seats);
  const ReferenceLine fair = fair_share(1.0 / static_cast<double>(players.size()));
  Section section{"Who wins",
                  {bars_of(by_player, 1, "Win share by player", fair), by_player,
                   bars_of(by_seat, 1, "Win share by seat", fair), by_seat, interval_note()}};
  add_precision_note(section, setup, results);
  return section;
}

Section notable_section(const JsonReader& notable) {
  constexpr std::array<std::array<const char*, 3>, 3> kNotable{
      {{"longest", "turns", "The longest, {} turns: game {}"},
       {"highest_score", "score", "The highest score, {}: game {}"},
       {"biggest_comeback", "deficit", "The biggest comeback, from {} behind half way: game {}"}}};
  List list;
  for (const auto& [name, measure, words] : kNotable) {
    if (notable[name].json().is_null()) continue;
    list.items.push_back(
        fmt::format(fmt::runtime(words), value_text(exact(notable[name][measure])), notable[name]["game"].word()));
  }
  if (list.items.empty()) return {};
  return {"Games worth watching", {list, note("Watch one with lifesim replay, the same options and --game K.")}};
}

}  // namespace

void simulate(const JsonReader& setup, const JsonReader& results, Document& document) {
  const std::vector<std::string> players = player_labels(setup);
  document.subtitle = fmt::format("{}, {} seating", games_text(results["games"]), setup["seating"].text());
  document.sections = {winners_section(setup, results, players), scores_section(results, players),
                       length_section(setup, results)};
  if (setup.has("detail") || results.has("detail")) {
    const JsonReader detail = results["detail"];
    document.sections.insert(
        document.sections.end(),
        {money_section(detail, players), landings_section(detail, setup), cards_section(detail),
         options_section(detail, players), rules_section(detail), lead_section(detail, players.size(), players)});
  }
  document.sections.push_back(notable_section(results["notable_games"]));
  std::erase_if(document.sections, [](const Section& section) { return section.blocks.empty(); });
}

}  // namespace lifesim::describe
