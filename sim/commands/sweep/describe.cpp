#include <algorithm>

#include <fmt/ranges.h>

#include "sim/analysis/estimates/metric.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/sweep/sweep.h"
#include "sim/text/number_words.h"

namespace lifesim::describe {
namespace {

struct Watched {
  explicit Watched(const JsonReader& setup) : axis{setup["metric"].text(), metric_at(setup["metric"].text()).unit} {
    if (setup.has("level")) level = {setup["level"].number(), "level"};
  }

  Axis axis;
  std::optional<ReferenceLine> level;
};

std::string axis_label(const JsonReader& axis) {
  const std::string& path = axis["path"].text();
  return path.ends_with('*') ? "factor on " + path.substr(0, path.size() - 1) : path;
}

Table points_table(const JsonReader& results, const Watched& watched) {
  const std::vector<JsonReader> axes = results["axes"].items(2);
  Table table{.title = "Each point", .key_columns = static_cast<int>(axes.size())};
  for (const JsonReader& axis : axes) table.columns.push_back(axis_label(axis));
  table.columns.insert(table.columns.end(), {watched.axis.label, "Turns"});
  const std::size_t width = std::max<std::size_t>(results["axes"].at(0)["values"].json().size(), 1);
  for (const JsonReader& point : results["points"].items()) {
    std::vector<Cell> row{axes[0]["values"].at(table.rows.size() % width).text()};
    if (axes.size() == 2) row.emplace_back(axes[1]["values"].at(table.rows.size() / width).text());
    row.insert(row.end(), {figure(point["metric"], watched.axis.unit), figure(point["turns"], Unit::number)});
    table.rows.push_back(std::move(row));
  }
  add_unfinished_column(table, results["points"].items());
  return table;
}

// One line for each value of the second variable.
LineChart sweep_curves(const Table& points, std::size_t width, const Watched& watched) {
  LineChart chart{
      watched.axis.label + " along " + points.columns[0], {points.columns[0]}, watched.axis, {}, watched.level};
  for (std::size_t index = 0; index < points.rows.size(); ++index) {
    const std::vector<Cell>& row = points.rows[index];
    if (index % width == 0)
      chart.lines.push_back(
          {points.key_columns == 2 ? points.columns[1] + " = " + std::get<std::string>(row[1]) : watched.axis.label});
    chart.lines.back().points.push_back(
        {*read_real(std::get<std::string>(row[0])), std::get<Figure>(row[points.key_columns])});
  }
  for (LineChart::Line& line : chart.lines) std::ranges::stable_sort(line.points, {}, &LineChart::Point::x);
  return chart;
}

HeatMap sweep_heat_map(const JsonReader& axes, const Table& points, const Watched& watched) {
  HeatMap map{watched.axis.label, points.columns[1],           points.columns[0],
              watched.axis.label, texts(axes.at(1)["values"]), texts(axes.at(0)["values"])};
  if (watched.level) map.centre = watched.level->value;
  if (points.rows.size() != map.rows.size() * map.columns.size()) axes.refuse("the points do not fill the grid", "");
  map.cells.resize(map.rows.size());
  for (std::size_t index = 0; index < points.rows.size(); ++index)
    map.cells[index / map.columns.size()].emplace_back(std::get<Figure>(points.rows[index][2]));
  return map;
}

Section values_section(const JsonReader& results, const Watched& watched) {
  constexpr std::size_t kMostLines = 6;
  constexpr std::size_t kMostRowsShown = 60;
  Table points = points_table(results, watched);
  points.lengthy = points.rows.size() > kMostRowsShown;
  points.charted = points.key_columns == 2;
  const std::vector<std::string> first_values = texts(results["axes"].at(0)["values"]);
  const bool is_curve = first_values.size() > 1 && std::ranges::all_of(first_values, [](const std::string& value) {
                          return read_real(value).has_value();
                        });
  Section section{"", {headline(results["verdict"].text())}};
  if (points.key_columns == 2) section.blocks.emplace_back(sweep_heat_map(results["axes"], points, watched));
  if (is_curve && points.rows.size() <= kMostLines * first_values.size())
    section.blocks.emplace_back(sweep_curves(points, first_values.size(), watched));
  if (!is_curve && points.key_columns == 1)
    section.blocks.emplace_back(bars_of(points, 1, watched.axis.label, watched.level));

  Table crossings{"Where it crosses the level",
                  {points.key_columns == 2 ? points.columns[1] : "Crossing", "Direction", points.columns[0]},
                  {},
                  2};
  for (const JsonReader& crossing : results["crossings"].items()) {
    crossings.rows.push_back(
        {crossing.has("given") ? crossing["given"].text() : std::to_string(crossings.rows.size() + 1),
         crossing["rising"].flag() ? "rising" : "falling", figure(crossing["at"], Unit::number)});
  }
  if (!crossings.rows.empty()) section.blocks.emplace_back(std::move(crossings));
  section.blocks.insert(section.blocks.end(), {points, note("Every point plays the same spins and cards, so neighbours "
                                                            "differ by less noise than their 95% intervals suggest.")});
  return section;
}

DistributionChart spread_over_boards(const Table& boards, const Watched& watched) {
  constexpr int kBins = 20;
  std::vector<double> values;
  for (const std::vector<Cell>& row : boards.rows) {
    if (const std::optional<double> value = std::get<Figure>(row[1]).estimate.value) values.push_back(*value);
  }
  DistributionChart chart{"How the made-up boards spread", watched.axis};
  if (values.empty()) return chart;
  const auto [least, most] = std::ranges::minmax(values);
  const double width = (most - least) / kBins;
  if (!std::isnormal(width)) return chart;
  for (int edge = 0; edge <= kBins; ++edge) chart.edges.push_back(least + edge * width);
  chart.series = {{"boards", std::vector<double>(kBins)}};
  for (const double value : values)
    chart.series[0].shares[std::min(kBins - 1, static_cast<int>((value - least) / width))] +=
        1.0 / static_cast<double>(values.size());
  return chart;
}

Section boards_section(const JsonReader& results, const Watched& watched) {
  const Table summary{.columns = {"Measure", "Value"},
                      .rows = {{watched.axis.label + " on this edition", figure(results["edition"], watched.axis.unit)},
                               {"its mean over the made-up boards", figure(results["mean"], watched.axis.unit)},
                               {"made-up boards that agree with this edition", figure(results["holds"], Unit::share)},
                               {"made-up boards clearly above the level", exact(results["above"])},
                               {"made-up boards clearly below it", exact(results["below"])},
                               {"made-up boards that are unclear", exact(results["unclear"])}}};
  Table boards{"Each made-up board", {"Board", watched.axis.label}};
  for (const JsonReader& board : each(results["boards"]))
    boards.rows.push_back({std::to_string(boards.rows.size() + 1), figure(board, watched.axis.unit)});
  Section section{"",
                  {headline(results["verdict"].text()), Paragraph{results["caveat"].text(), Tone::warning}, summary}};
  if (DistributionChart spread = spread_over_boards(boards, watched); !spread.series.empty())
    section.blocks.emplace_back(std::move(spread));
  section.blocks.insert(section.blocks.end(), {lengthy(std::move(boards)), interval_note()});
  return section;
}

}  // namespace

void sweep(const JsonReader& setup, const JsonReader& results, Document& document) {
  const bool over_boards = setup.has("boards");
  document.subtitle =
      fmt::format("{}{} {}, lineup {}", document.partial ? "Up to " : "", games_text(setup["games"]),
                  over_boards ? "on each board" : "at each point", fmt::join(texts(setup["lineup"]), ", "));
  document.sections = {over_boards ? boards_section(results, Watched(setup)) : values_section(results, Watched(setup))};
}

}  // namespace lifesim::describe
