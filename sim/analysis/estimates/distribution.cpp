#include "sim/analysis/estimates/distribution.h"

#include <algorithm>
#include <cmath>

#include "sim/analysis/estimates/arm_means.h"

namespace lifesim {
namespace {

// A wide bin is spread evenly over what it covers.
std::vector<double> shares_between(const Histogram& histogram, double first_edge, double width, int bins) {
  const auto unit = static_cast<double>(histogram.unit());
  std::vector<double> shares(bins);
  double games = 0;
  for (const Histogram::Bin& bin : histogram.bins()) {
    const auto low = static_cast<double>(bin.low);
    const double end = (std::floor(static_cast<double>(bin.high) / unit) + 1) * unit;
    games += static_cast<double>(bin.count);
    for (int drawn = 0; drawn < bins; ++drawn) {
      const double overlap =
          std::min(end, first_edge + (drawn + 1) * width) - std::max(low, first_edge + drawn * width);
      shares[drawn] += static_cast<double>(bin.count) * std::max(overlap, 0.0) / (end - low);
    }
  }
  for (double& share : shares) share = std::round(share / games * 1e6) / 1e6;
  return shares;
}

}  // namespace

Json quantiles_json(const Histogram& histogram, double alpha) {
  Json quantiles;
  for (const int percent : {5, 25, 50, 75, 95}) {
    quantiles["p" + std::to_string(percent)] = estimate_json(histogram.quantile(percent / 100.0, alpha));
  }
  return quantiles;
}

Json distribution_json(std::span<const Histogram> histograms) {
  constexpr double kMostBins = 48;
  constexpr double kTail = 0.001;
  Json json{{"edges", Json::array()}, {"shares", Json::array()}};
  Histogram all;
  for (const Histogram& histogram : histograms) all += histogram;
  const std::optional<double> least = all.quantile(kTail, kUsualAlpha).value;
  if (!least) return json;

  const double most = *all.quantile(1 - kTail, kUsualAlpha).value;
  const auto unit = static_cast<double>(all.unit());
  const double width = unit * std::ceil((most - *least + unit) / unit / kMostBins);
  const double first_edge = std::floor(*least / width) * width;
  const int bins = static_cast<int>((most - first_edge) / width) + 1;
  for (int edge = 0; edge <= bins; ++edge) json["edges"].push_back(std::llround(first_edge + edge * width));
  for (const Histogram& histogram : histograms) {
    json["shares"].push_back(shares_between(histogram, first_edge, width, bins));
  }
  return json;
}

}  // namespace lifesim
