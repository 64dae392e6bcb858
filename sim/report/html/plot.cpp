#include "sim/report/html/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/report/html/markup.h"
#include "sim/report/numbers.h"

namespace lifesim::report::html {
namespace {

constexpr std::array<std::string_view, 6> marker_outlines = {
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",                  // circle
    "M-3.5-3.5h7v7h-7z",                                  // square
    "M0-5l5 8.5h-10z",                                    // triangle
    "M0-5l5 5-5 5-5-5z",                                  // diamond
    "M0 5l5-8.5h-10z",                                    // triangle, point down
    "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",  // cross
};

std::string axis_name(const Axis& axis) {
  const bool needs_unit = axis.unit == Unit::points && axis.label.find("point") == std::string::npos;
  return text_element("div", "axis-name", needs_unit ? axis.label + " (percentage points)" : axis.label);
}

}  // namespace

std::string series_class(std::size_t series) { return fmt::format("s{}", series % marker_outlines.size()); }

std::string series_marker(std::size_t series, double x, double y) {
  // Past six series the colours repeat, each time with other shapes.
  const std::size_t shape = (series + series / marker_outlines.size()) % marker_outlines.size();
  return fmt::format(R"(<svg x="{:.2f}%" y="{:.2f}%"><path class="marker" d="{}"/></svg>)", x, y,
                     marker_outlines[shape]);
}

std::string series_legend_entry(std::size_t series, std::string_view label, bool with_marker) {
  if (label.empty()) return "";
  return fmt::format("<li><svg class=\"{}\">{}{}</svg>{}</li>\n", series_class(series), horizontal_rule("line", 50),
                     with_marker ? series_marker(series, 50, 50) : "", escaped(label));
}

std::string reference_legend_entry(const std::optional<ReferenceLine>& reference) {
  if (!reference || reference->label.empty() || !if_finite(reference->value)) return "";
  return fmt::format("<li><svg>{}</svg>{}</li>\n", horizontal_rule("reference", 50), escaped(reference->label));
}

std::string legend_of(const std::string& entries) {
  return entries.empty() ? "" : "<ul class=\"legend\">\n" + entries + "</ul>\n";
}

std::string vertical_rule(std::string_view css_class, double x) {
  return fmt::format(R"(<line class="{0}" x1="{1:.2f}%" x2="{1:.2f}%" y2="100%"/>)", css_class, x);
}

std::string horizontal_rule(std::string_view css_class, double y) {
  return fmt::format(R"(<line class="{0}" y1="{1:.2f}%" y2="{1:.2f}%" x2="100%"/>)", css_class, y);
}

std::string stretched(std::string_view paths) {
  return fmt::format("<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">{}</svg>\n", paths);
}

std::string x_axis(const Scale& scale, const Axis& axis) {
  std::string labels;
  for (const Tick& tick : scale.ticks) {
    // A long label at either end would hang off the page.
    const bool is_long = tick.label.size() > 6;
    const char* side = is_long && tick.percent > 95 ? " end" : is_long && tick.percent < 5 ? " start" : "";
    labels += fmt::format(R"(<text class="tick{}" x="{:.2f}%" y="12">{}</text>)", side, tick.percent, tick.label);
  }
  return fmt::format("<div class=\"x-axis\"><svg>{}</svg>{}</div>\n", labels, axis_name(axis));
}

std::string framed_plot(const Scale& x, const Axis& x_name, const Scale& y, const Axis& y_name,
                        std::string_view marks) {
  std::string grid;
  std::size_t longest_label = 0;
  for (const Tick& tick : x.ticks) grid += vertical_rule("grid", tick.percent);
  for (const Tick& tick : y.ticks) {
    grid += horizontal_rule("grid", 100 - tick.percent);
    grid += fmt::format(R"(<text class="tick end" x="-7" y="{:.2f}%">{}</text>)", 100 - tick.percent, tick.label);
    longest_label = std::max(longest_label, tick.label.size());
  }
  return fmt::format("{}<div class=\"plot\" style=\"margin-left:{}px\"><svg>{}{}\n{}</svg>\n{}</div>\n",
                     axis_name(y_name), 8 * longest_label + 12, grid, horizontal_rule("baseline", 100), marks,
                     x_axis(x, x_name));
}

}  // namespace lifesim::report::html
