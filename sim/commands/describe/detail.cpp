// The sections of --detail.
#include <algorithm>

#include "sim/commands/describe/sections.h"

namespace lifesim::describe {
namespace {

Table table_by_player(std::string title, std::vector<std::string> keys, const std::vector<std::string>& players) {
  Table table{.title = std::move(title), .key_columns = static_cast<int>(keys.size())};
  table.columns = std::move(keys);
  table.columns.insert(table.columns.end(), players.begin(), players.end());
  return table;
}

void add_row_by_player(Table& table, std::vector<Cell> keys, const JsonReader& entry, const char* measure) {
  for (std::size_t player = 0; keys.size() < table.columns.size(); ++player)
    keys.emplace_back(figure(entry["players"].at(player)[measure]));
  table.rows.push_back(std::move(keys));
}

}  // namespace

Section money_section(const JsonReader& detail, const std::vector<std::string>& players) {
  Table table = table_by_player("Mean for each game; the sources add up to the score", {"Source"}, players);
  for (const JsonReader& source : detail["money"].items())
    add_row_by_player(table, {source["source"].text()}, source, "per_game");
  const auto is_nothing = [](const Cell& cell) { return std::get<Figure>(cell).estimate.value == 0.0; };
  std::erase_if(table.rows,
                [&](const std::vector<Cell>& row) { return std::all_of(row.begin() + 1, row.end(), is_nothing); });
  Section section{"Where the score comes from and goes"};
  if (table.rows.size() > 1 && !players.empty()) {
    BarChart chart = bars_of(table, 1, "Gains and losses of " + players.front());
    chart.axis.label = "Mean for each game";
    table.charted = players.size() == 1;
    section.blocks.emplace_back(std::move(chart));
  }
  section.blocks.emplace_back(std::move(table));
  return section;
}

Section cards_section(const JsonReader& detail) {
  Table held{"Cards held", {"Deck", "Card", "Games in which it is held"}, {}, 2};
  Table drawn{"Cards turned up", {"Deck", "Card", "Times in a game"}, {}, 2};
  for (const JsonReader& card : detail["cards"].items()) {
    if (card.has("held")) held.rows.push_back({card["deck"].text(), card["name"].text(), figure(card["held"])});
    if (card.has("drawn") || !card.has("held"))
      drawn.rows.push_back({card["deck"].text(), card["name"].text(), figure(card["drawn"])});
  }
  if (held.rows.empty() && drawn.rows.empty()) return {};
  if (held.rows.empty()) return {"Cards", {std::move(drawn)}};
  return {"Cards", {std::move(held), lengthy(std::move(drawn))}};
}

Section options_section(const JsonReader& detail, const std::vector<std::string>& players) {
  Table taken = table_by_player("How often an option is taken when it is offered", {"Decision", "Option"}, players);
  Table offered = table_by_player("Times offered in a game", {"Decision", "Option"}, players);
  for (const JsonReader& option : each(detail["options"])) {
    const auto was_offered = [](const JsonReader& player) { return figure(player["offered"]).estimate.value > 0.0; };
    if (std::ranges::none_of(option["players"].items(), was_offered)) continue;
    const std::vector<Cell> keys{option["decision"].text(), option["option"].text()};
    add_row_by_player(taken, keys, option, "taken");
    add_row_by_player(offered, keys, option, "offered");
  }
  return {"Decisions", {std::move(taken), lengthy(std::move(offered))}};
}

Section lead_section(const JsonReader& detail, std::size_t seats, const std::vector<std::string>& players) {
  constexpr double kRarelyReached = 0.05;
  constexpr std::size_t kRowsInBrief = 8;
  LineChart leader_chart{"How often the leader goes on to win",
                         {"Round"},
                         {"The leader wins", Unit::share},
                         {{"the leader"}},
                         fair_share(1.0 / static_cast<double>(seats))};
  LineChart leads_chart{"Who is in the lead", {"Round"}, {"Leads", Unit::share}};
  for (const std::string& player : players) leads_chart.lines.push_back({player});
  Table leader{"The leader, round by round", {"After round", "Games still going", "The leader wins"}};
  Table leads = table_by_player("Who is in the lead", {"After round"}, players);
  Table standings = table_by_player("Mean standing", {"After round"}, players);
  for (const JsonReader& stage : detail["lead"].items()) {
    const Figure reached = figure(stage["reached"], Unit::share);
    if (reached.estimate.value < kRarelyReached) break;
    const std::string round = count_text(stage["round"]);
    leader.rows.push_back({round, reached, figure(stage["leader_wins"], Unit::share)});
    add_row_by_player(leads, {round}, stage, "leads");
    add_row_by_player(standings, {round}, stage, "standing");
    leader_chart.lines.front().points.push_back({stage["round"].number(), std::get<Figure>(leader.rows.back()[2])});
    for (std::size_t player = 0; player < players.size(); ++player) {
      leads_chart.lines[player].points.push_back(
          {stage["round"].number(), std::get<Figure>(leads.rows.back()[player + 1])});
    }
  }
  Table brief{"", leader.columns};
  for (std::size_t row = 0; row < leader.rows.size(); row += 1 + leader.rows.size() / kRowsInBrief)
    brief.rows.push_back(leader.rows[row]);
  Section section{"The lead over time", {leader_chart, brief, lengthy(leader)}};
  if (players.size() > 1)
    section.blocks.insert(section.blocks.end(), {leads_chart, lengthy(leads), lengthy(standings)});
  return section;
}

Section rules_section(const JsonReader& detail) {
  if (!detail.has("rules") || detail["rules"].json().empty()) return {};
  Table table{"", {"Effect or branch", "Runs in a game"}};
  for (const JsonReader& rule : each(detail["rules"]))
    table.rows.push_back({rule["place"].text(), figure(rule["ran"], Unit::number)});
  return {"What ran", {std::move(table)}};
}

Section never_ran_section(const JsonReader& detail, const JsonReader& games) {
  List places;
  if (!detail.has("rules")) return {};
  for (const JsonReader& rule : each(detail["rules"])) {
    if (figure(rule["ran"]).estimate.value == 0) places.items.push_back(rule["place"].text());
  }
  if (places.items.empty()) return {};
  return {"Rules that never ran",
          {Paragraph{fmt::format("None of these ran in {} between the audit's players. Each is rare, is an option that "
                                 "they turn down, or cannot happen. To try one, give replay a position.",
                                 games_text(games))},
           std::move(places)}};
}

}  // namespace lifesim::describe
