// How scores and the length of a game are spread.
#include "sim/commands/describe/sections.h"

namespace lifesim::describe {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 5> kQuantiles{
    {{"p5", "5th percentile"}, {"p25", "25th"}, {"p50", "Median"}, {"p75", "75th"}, {"p95", "95th"}}};

Table quantile_table(std::string title, std::string key_heading) {
  Table table{std::move(title), {std::move(key_heading)}};
  for (const auto& [key, heading] : kQuantiles) table.columns.emplace_back(heading);
  return table;
}

void add_quantile_row(Table& table, const std::string& label, const JsonReader& quantiles) {
  table.rows.push_back({label});
  for (const auto& [key, heading] : kQuantiles) table.rows.back().emplace_back(figure(quantiles[key]));
}

void add_distribution(Section& section, DistributionChart chart, const JsonReader& distribution,
                      const std::vector<std::string>& labels) {
  for (const JsonReader& edge : distribution["edges"].items()) chart.edges.push_back(edge.number());
  if (chart.edges.empty()) return;
  for (const std::string& label : labels) {
    const JsonReader shares = distribution["shares"].at(chart.series.size());
    chart.series.push_back({label});
    for (std::size_t bin = 0; bin + 1 < chart.edges.size(); ++bin)
      chart.series.back().shares.push_back(shares.at(bin).number());
  }
  section.blocks.emplace_back(std::move(chart));
}

}  // namespace

Section scores_section(const JsonReader& results, const std::vector<std::string>& players) {
  Section section{"Scores"};
  add_distribution(section, {"Final scores", {"Score"}}, results["score_distribution"], players);
  Table table = quantile_table("", "Player");
  for (const std::string& player : players)
    add_quantile_row(table, player, results["players"].at(table.rows.size())["score_quantiles"]);
  section.blocks.emplace_back(std::move(table));
  return section;
}

Section length_section(const JsonReader& setup, const JsonReader& results) {
  Table means{.columns = {"For each game", "Mean"},
              .rows = {labelled(results["turns"]), labelled(results["moves"]), labelled(results["tie_rate"]),
                       labelled(results["unfinished_rate"])}};
  const bool has_turn_limit = setup["edition"]["content"]["rules"].has("max_turns");
  if (!has_turn_limit && !(results["unfinished_rate"]["value"].json() > 0)) means.rows.pop_back();
  Table quantiles = quantile_table("Percentiles of game length", "Measure");
  add_quantile_row(quantiles, "turns", results["turns_quantiles"]);
  Section section{"Game length", {std::move(means)}};
  add_distribution(section, {"Turns in a game", {"Turns"}}, results["turns_distribution"], {"all games"});
  section.blocks.emplace_back(lengthy(std::move(quantiles)));
  return section;
}

}  // namespace lifesim::describe
