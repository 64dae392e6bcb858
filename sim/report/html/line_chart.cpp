#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/report/html/blocks.h"
#include "sim/report/html/markup.h"
#include "sim/report/html/plot.h"
#include "sim/report/numbers.h"
#include "sim/report/wording.h"

namespace lifesim::report::html {
namespace {

using CurvePoints = std::vector<const LineChart::Point*>;

struct CurveScales {
  Scale x;
  Scale y;

  double left(double value) const { return x.percent(value); }
  double top(double value) const { return 100 - y.percent(value); }
  std::string at(double x_value, double y_value) const {
    return fmt::format("{:.2f},{:.2f} ", left(x_value), top(y_value));
  }
};

CurveScales curve_scales(const LineChart& chart) {
  Extent x;
  Extent y;
  bool whole_x = true;
  for (const auto& line : chart.lines) {
    for (const auto& point : line.points) {
      x.include(point.x);
      y.include_interval(point.y);
      whole_x = whole_x && point.x == std::round(point.x);
    }
  }
  if (chart.reference) y.include(chart.reference->value);
  return {make_scale(x, chart.x.unit, ScaleEnds::at_data, whole_x), make_scale(y, chart.y.unit)};
}

CurvePoints left_to_right(const LineChart::Line& line) {
  CurvePoints points;
  for (const auto& point : line.points) {
    if (std::isfinite(point.x)) points.push_back(&point);
  }
  std::sort(points.begin(), points.end(),
            [](const auto* a, const auto* b) { return a->x != b->x ? a->x < b->x : a < b; });
  return points;
}

// A missing value leaves a gap, so a line is drawn as unbroken runs.
std::vector<CurvePoints> unbroken_runs(const CurvePoints& points) {
  std::vector<CurvePoints> runs(1);
  for (const auto* point : points) {
    if (if_finite(point->y.estimate.value)) {
      runs.back().push_back(point);
    } else if (!runs.back().empty()) {
      runs.emplace_back();
    }
  }
  if (runs.back().empty()) runs.pop_back();
  return runs;
}

std::string band_and_line(const CurvePoints& run, const CurveScales& scales) {
  std::string line;
  std::string band;
  for (const auto* point : run) {
    const Estimate& y = point->y.estimate;
    line += scales.at(point->x, *y.value);
    band += scales.at(point->x, if_finite(y.high).value_or(*y.value));
  }
  for (const auto* point : CurvePoints(run.rbegin(), run.rend())) {
    const Estimate& y = point->y.estimate;
    band += scales.at(point->x, if_finite(y.low).value_or(*y.value));
  }
  return fmt::format(R"(<polygon class="band{}" points="{}"/><polyline class="line" points="{}"/>)",
                     run.size() == 1 ? " lone" : "", band, line);
}

std::string point_label(const LineChart& chart, const LineChart::Line& line, double x) {
  const Figure setting{{x}, display_factor(chart.x.unit) == 1 ? Unit::exact : chart.x.unit};
  return fmt::format("{}{}{} {}", line.label, line.label.empty() ? "" : ", ", chart.x.label, value_text(setting));
}

std::string curve_marks(const LineChart& chart, std::size_t series, const CurveScales& scales) {
  constexpr std::size_t most_markers = 24;
  const LineChart::Line& line = chart.lines[series];
  const CurvePoints points = left_to_right(line);
  const std::size_t marker_stride = points.size() <= most_markers ? 1 : points.size() / (most_markers / 3);
  std::string paths;
  std::string marks;
  std::size_t drawn = 0;
  for (const CurvePoints& run : unbroken_runs(points)) {
    paths += band_and_line(run, scales);
    for (const auto* point : run) {
      const double left = scales.left(point->x);
      const double top = scales.top(*point->y.estimate.value);
      std::string shapes = fmt::format(R"(<circle class="target" cx="{:.2f}%" cy="{:.2f}%" r="7"/>)", left, top);
      if (drawn++ % marker_stride == 0 || run.size() == 1) shapes += series_marker(series, left, top);
      marks += figure_mark(point->y, point_label(chart, line, point->x), shapes);
    }
  }
  return fmt::format("<g class=\"{}\">{}{}</g>\n", series_class(series), stretched(paths), marks);
}

}  // namespace

std::string to_html(const LineChart& chart) {
  const CurveScales scales = curve_scales(chart);
  std::string legend;
  std::string marks;
  if (chart.reference && if_finite(chart.reference->value)) {
    marks += horizontal_rule("reference", scales.top(chart.reference->value));
  }
  for (std::size_t series = 0; series < chart.lines.size(); ++series) {
    legend += series_legend_entry(series, chart.lines[series].label, true);
    marks += curve_marks(chart, series, scales);
  }
  legend += reference_legend_entry(chart.reference);
  return captioned(chart.title, legend_of(legend) + framed_plot(scales.x, chart.x, scales.y, chart.y, marks));
}

}  // namespace lifesim::report::html
