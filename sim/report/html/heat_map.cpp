#include <fmt/core.h>

#include <algorithm>

#include "sim/report/html/blocks.h"
#include "sim/report/html/markup.h"
#include "sim/report/html/shading.h"
#include "sim/report/wording.h"
#include "sim/text/unicode.h"

namespace lifesim::report::html {
namespace {

// With more rows or columns than this, only some are labelled.
constexpr std::size_t most_heat_labels = 32;
// Room for the cells, in characters.
constexpr std::size_t heat_room_on_phone = 30;
constexpr std::size_t heat_room_on_desktop = 72;

const Figure* heat_figure(const HeatMap& map, std::size_t row, std::size_t column) {
  if (row >= map.cells.size() || column >= map.cells[row].size() || !map.cells[row][column]) return nullptr;
  return &*map.cells[row][column];
}

std::size_t heat_label_stride(std::size_t count) { return count <= most_heat_labels ? 1 : 5 * ((count + 59) / 60); }

std::string heat_labels(const std::vector<std::string>& labels, std::string_view grid_axis) {
  std::string out;
  for (std::size_t i = 0; i < labels.size(); i += heat_label_stride(labels.size())) {
    out += fmt::format("<div style=\"grid-{0}:{1}\"><span title=\"{2}\">{2}</span></div>\n", grid_axis, i + 1,
                       escaped(labels[i]));
  }
  return out;
}

std::size_t longest_column_label(const HeatMap& map) {
  int longest = 0;
  for (const std::string& label : map.columns) longest = std::max(longest, display_width(printable(label)));
  return longest;
}

// In pixels: enough for each column's label, turned on end and wrapped. A narrower screen scrolls.
std::size_t least_heat_width(const HeatMap& map) {
  if (map.columns.size() > most_heat_labels) return 200;
  const std::size_t longest = longest_column_label(map);
  const std::size_t lines = longest <= 20 ? 1 : longest / 14 + 1;
  return 16 * lines * map.columns.size();
}

// Labels that do not fit side by side are turned on end.
std::string heat_column_labels(const HeatMap& map) {
  const std::size_t count = map.columns.size();
  const std::size_t needed = (longest_column_label(map) + 2) * count;
  const char* turn = "";
  if (needed > heat_room_on_phone) turn = " turned-on-phone";
  if (needed > heat_room_on_desktop) turn = count > most_heat_labels ? " turned thinned" : " turned";
  return fmt::format(
      "<div class=\"heat-columns{}\" style=\"grid-template-columns:repeat({},minmax(0,1fr))\">\n{}</div>\n", turn,
      count, heat_labels(map.columns, "column"));
}

struct HeatSurvey {
  Extent values;
  Unit unit = Unit::number;
  std::size_t longest_value = 0;
};

HeatSurvey survey_heat(const HeatMap& map) {
  HeatSurvey survey;
  for (const auto& row : map.cells) {
    for (const auto& figure : row) {
      if (!figure) continue;
      survey.values.include(figure->estimate.value);
      survey.unit = figure->unit;
      survey.longest_value = std::max(survey.longest_value, value_text(*figure).size());
    }
  }
  return survey;
}

std::string heat_cells(const HeatMap& map, const Shading& shading, bool print_values) {
  const double width = 100.0 / static_cast<double>(map.columns.size());
  const double height = 100.0 / static_cast<double>(map.rows.size());
  std::string out;
  for (std::size_t row = 0; row < map.rows.size(); ++row) {
    for (std::size_t column = 0; column < map.columns.size(); ++column) {
      const Figure* figure = heat_figure(map, row, column);
      if (!figure) continue;
      const Shade shade = shading.of(figure->estimate.value);
      const double left = width * static_cast<double>(column);
      const double top = height * static_cast<double>(row);
      std::string shapes = fmt::format(R"(<rect x="{:.5g}%" y="{:.5g}%" width="{:.5g}%" height="{:.5g}%" fill="{}"/>)",
                                       left, top, width, height, shade.fill);
      if (print_values) {
        shapes += fmt::format(R"(<text x="{:.2f}%" y="{:.2f}%" fill="{}">{}</text>)", left + width / 2,
                              top + height / 2, shade.ink, escaped(value_text(*figure)));
      }
      const auto label = fmt::format("{} {}, {} {}", map.row_axis, map.rows[row], map.column_axis, map.columns[column]);
      out += figure_mark(*figure, label, shapes);
    }
  }
  return out;
}

}  // namespace

std::string to_html(const HeatMap& map) {
  if (map.rows.empty() || map.columns.empty()) return "";
  const HeatSurvey survey = survey_heat(map);
  const Shading shading(survey.values, survey.unit, map.centre);
  const bool thin_rows = map.rows.size() > most_heat_labels;
  const bool thin_columns = map.columns.size() > most_heat_labels;
  const std::size_t needed = (survey.longest_value + 1) * map.columns.size();
  const bool print_values = !thin_rows && needed <= heat_room_on_desktop;

  std::string out = text_element("div", "axis-name", map.row_axis);
  out += fmt::format("<div class=\"scrolls\"><div class=\"heat\" style=\"--least:{}px\">\n", least_heat_width(map));
  out += fmt::format("<div class=\"heat-rows{}\" style=\"grid-template-rows:repeat({},{})\">\n{}</div>\n",
                     thin_rows ? " thinned" : "", map.rows.size(), thin_rows ? "minmax(0,1fr)" : "1fr",
                     heat_labels(map.rows, "row"));
  out += fmt::format("<div class=\"heat-cells{}{}\"><svg>\n{}</svg></div>\n", thin_rows || thin_columns ? "" : " ruled",
                     needed > heat_room_on_phone ? " crowded" : "", heat_cells(map, shading, print_values));
  out += heat_column_labels(map) + text_element("div", "axis-name", map.column_axis) + "</div></div>\n";
  return captioned(map.title, out + shading.legend(map.measure));
}

}  // namespace lifesim::report::html
