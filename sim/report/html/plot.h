// The axes, legends and series styles that charts share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/report/html/scale.h"

namespace lifesim::report::html {

// A CSS class that sets colour and dash.
std::string series_class(std::size_t series);
// The series' own shape, at a place in percent from the top left.
std::string series_marker(std::size_t series, double x, double y);
std::string series_legend_entry(std::size_t series, std::string_view label, bool with_marker);
// Nothing when the line has no label.
std::string reference_legend_entry(const std::optional<ReferenceLine>& reference);
std::string legend_of(const std::string& entries);

std::string vertical_rule(std::string_view css_class, double x);
std::string horizontal_rule(std::string_view css_class, double y);
// Stretches paths drawn in a 100 by 100 square over the whole plot.
std::string stretched(std::string_view paths);

// Tick labels and the axis's name, to go below a plot.
std::string x_axis(const Scale& scale, const Axis& axis);
// A grid with both axes around the marks.
std::string framed_plot(const Scale& x, const Axis& x_name, const Scale& y, const Axis& y_name, std::string_view marks);

}  // namespace lifesim::report::html
