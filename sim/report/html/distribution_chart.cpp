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

std::optional<double> share_in_bin(const DistributionChart::Series& series, std::size_t bin) {
  return bin < series.shares.size() ? if_finite(series.shares[bin]) : std::nullopt;
}

// In percent. An open-ended bin stops at the side of the plot.
double bin_edge(const DistributionChart& chart, std::size_t edge, const Scale& x) {
  return std::fmin(std::fmax(x.percent(chart.edges[edge]), 0), 100);
}

std::string stepped_outline(const DistributionChart& chart, std::size_t series, const Scale& x, const Scale& y) {
  if (chart.edges.size() < 2) return "";
  std::string path = fmt::format("M{:.2f} 100", bin_edge(chart, 0, x));
  for (std::size_t bin = 0; bin + 1 < chart.edges.size(); ++bin) {
    const double share = share_in_bin(chart.series[series], bin).value_or(0);
    path += fmt::format("V{:.2f}H{:.2f}", 100 - y.percent(share), bin_edge(chart, bin + 1, x));
  }
  return fmt::format(R"(<path class="line filled {}" d="{}V100"/>)", series_class(series), path);
}

std::string bin_hover(const DistributionChart& chart, std::size_t bin, const Scale& x) {
  const auto edge_text = [&](std::size_t edge) { return value_text({{chart.edges[edge]}, chart.x.unit}); };
  std::string text = escaped(fmt::format("{} {} to {}", chart.x.label, edge_text(bin), edge_text(bin + 1)));
  for (const auto& series : chart.series) {
    const std::string share = value_text({{share_in_bin(series, bin)}, Unit::share});
    text += "\n" + escaped(series.label.empty() ? share : series.label + ": " + share);
  }
  const double left = bin_edge(chart, bin, x);
  return fmt::format("<rect class=\"bin\" x=\"{:.2f}%\" width=\"{:.2f}%\" height=\"100%\"><title>{}</title></rect>\n",
                     left, std::max(0.0, bin_edge(chart, bin + 1, x) - left), text);
}

}  // namespace

std::string to_html(const DistributionChart& chart) {
  Extent edges;
  Extent shares{0, 0};
  for (const double edge : chart.edges) edges.include(edge);
  for (const auto& series : chart.series) {
    for (const double share : series.shares) shares.include(share);
  }
  const Scale x = make_scale(edges, chart.x.unit, ScaleEnds::at_data);
  const Scale y = make_scale(shares, Unit::share);

  std::string legend;
  std::string outlines;
  for (std::size_t series = 0; series < chart.series.size(); ++series) {
    legend += series_legend_entry(series, chart.series[series].label, false);
    outlines += stepped_outline(chart, series, x, y);
  }
  std::string marks = stretched(outlines);
  for (std::size_t bin = 0; bin + 1 < chart.edges.size(); ++bin) marks += bin_hover(chart, bin, x);
  return captioned(chart.title, legend_of(legend) + framed_plot(x, chart.x, y, {"Share in each bin"}, marks));
}

}  // namespace lifesim::report::html
