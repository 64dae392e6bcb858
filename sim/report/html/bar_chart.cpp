#include <fmt/core.h>

#include <cmath>

#include "sim/report/html/blocks.h"
#include "sim/report/html/markup.h"
#include "sim/report/html/plot.h"
#include "sim/report/numbers.h"

namespace lifesim::report::html {
namespace {

std::string bar_shapes(const Estimate& estimate, const Scale& scale) {
  if (!if_finite(estimate.value)) return "";
  const double zero = scale.percent(0);
  const double tip = scale.percent(*estimate.value);
  std::string out = fmt::format(R"(<rect class="bar{}" x="{:.2f}%" width="{:.2f}%" y="-8" height="16"/>)",
                                tip < zero ? " negative" : "", std::fmin(zero, tip), std::abs(tip - zero));
  if (if_finite(estimate.low) && if_finite(estimate.high)) {
    out += fmt::format(R"(<g class="whisker"><line x1="{0:.2f}%" x2="{1:.2f}%"/>)"
                       R"(<line x1="{0:.2f}%" x2="{0:.2f}%" y1="-4" y2="4"/>)"
                       R"(<line x1="{1:.2f}%" x2="{1:.2f}%" y1="-4" y2="4"/></g>)",
                       scale.percent(*estimate.low), scale.percent(*estimate.high));
  }
  return R"(<svg y="50%">)" + out + "</svg>";
}

}  // namespace

std::string to_html(const BarChart& chart) {
  Extent extent{0, 0};
  for (const auto& bar : chart.bars) extent.include_interval(bar.figure);
  const bool has_reference = chart.reference && if_finite(chart.reference->value);
  if (has_reference) extent.include(chart.reference->value);
  const Scale scale = make_scale(extent, chart.axis.unit);

  std::string grid;
  for (const Tick& tick : scale.ticks) grid += vertical_rule("grid", tick.percent);
  grid += vertical_rule("baseline", scale.percent(0));
  const std::string reference = has_reference ? vertical_rule("reference", scale.percent(chart.reference->value)) : "";

  std::string rows;
  for (const auto& bar : chart.bars) {
    // The printed figure carries the path, so the bar need not.
    const Figure drawn{bar.figure.estimate, bar.figure.unit, "", bar.figure.currency};
    rows += fmt::format("<div class=\"name\">{}</div><div class=\"track\"><svg>{}{}{}</svg></div>{}\n",
                        escaped(bar.label), grid, figure_mark(drawn, bar.label, bar_shapes(drawn.estimate, scale)),
                        reference, figure_span(bar.figure));
  }
  return captioned(chart.title,
                   fmt::format("{}<div class=\"bars\">\n{}{}</div>\n",
                               legend_of(reference_legend_entry(chart.reference)), rows, x_axis(scale, chart.axis)));
}

}  // namespace lifesim::report::html
