#include <fmt/ranges.h>

#include "sim/analysis/estimates/metric.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/tune/tune.h"
#include "sim/commands/tune/tunings.h"

namespace lifesim::describe {
namespace {

Table strategy_gain_table(const JsonReader& results) {
  return {.title = "On games that the search never saw",
          .columns = {"Measure", "Before", "After", "Gain"},
          .rows = {{"win share", figure(results["before"], Unit::share), figure(results["after"], Unit::share),
                    figure(results["gain"], Unit::points)}}};
}

Table balance_table(const JsonReader& results) {
  Table table{"On games that the search never saw", {"Measure", "Before", "After"}};
  for (const JsonReader& metric : results["metrics"].items()) {
    const Unit unit = metric_at(metric["path"].text()).unit;
    table.rows.push_back({metric["path"].text(), figure(metric["before"], unit), figure(metric["after"], unit)});
  }
  return table;
}

}  // namespace

void tune(const JsonReader& setup, const JsonReader& results, Document& document) {
  if (setup.has("goals")) return goals(setup, results, document);
  document.subtitle = fmt::format("{} in each trial and {} to measure, lineup {}", games_text(setup["games"]),
                                  count_text(results["games"]), fmt::join(texts(setup["lineup"]), ", "));
  Table values{"", {"Value", "From", "To"}};
  for (const JsonReader& value : results["values"].items())
    values.rows.push_back({value["name"].text(), exact(value["from"]), exact(value["to"])});
  const Table measured = results.has("gain") ? strategy_gain_table(results) : balance_table(results);
  BarChart chart{"Before and after", {"Value"}};
  for (const std::vector<Cell>& row : measured.rows) {
    for (const int column : {1, 2}) {
      chart.bars.push_back({fmt::format("{} {}", std::get<std::string>(row[0]), column == 1 ? "before" : "after"),
                            std::get<Figure>(row[column])});
      chart.axis.unit = chart.bars.back().figure.unit;
    }
  }
  if (chart.axis.unit == Unit::share) chart.axis.label = "Share";
  if (setup.has("target")) chart.reference = {setup["target"].number(), "target"};
  document.sections = {{"", {headline(results["verdict"].text()), values, chart, measured, interval_note()}}};
  if (chart.axis.unit == Unit::share) document.sections.front().blocks.emplace_back(points_note());
}

}  // namespace lifesim::describe
