#include "sim/report/html/scale.h"

#include <algorithm>
#include <cmath>

#include "sim/report/numbers.h"

namespace lifesim::report::html {
namespace {

// Keeps a value that is on a tick but for rounding error from counting as past it.
constexpr double tick_tolerance = 1e-6;

struct TickAbbreviation {
  double size;
  double from;
  const char* suffix;
};
constexpr TickAbbreviation tick_abbreviations[] = {
    {1e3, 2e4, "k"}, {1e6, 1e6, "M"}, {1e9, 1e9, "B"}, {1e12, 1e12, "T"}};

Extent with_some_width(Extent extent, Unit unit) {
  if (extent.empty()) return {0, 1};
  const double size = std::max(std::abs(extent.low), std::abs(extent.high));
  if (size < 1e-12) return {0, 1};
  if (extent.high - extent.low > 1e-9 * size) return extent;
  Extent widened{extent.low - size / 10, extent.high + size / 10};
  if (unit == Unit::share && extent.high <= 1) widened.high = std::min(widened.high, 1.0);
  return widened;
}

// The least of 1, 2 or 5 times a power of ten that is not below `least`.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= least * (1 - tick_tolerance)) return multiple * power;
  }
  return 10 * power;
}

std::string tick_label(double value, double step, double largest, Unit unit) {
  double factor = display_factor(unit);
  const char* suffix = unit == Unit::share ? "%" : "";
  if (factor == 1 && value != 0) {
    for (const TickAbbreviation& short_form : tick_abbreviations) {
      const bool suits = largest >= short_form.from && largest < 1000 * short_form.size;
      if (!suits || step < short_form.size / 100) continue;
      factor = 1 / short_form.size;
      suffix = short_form.suffix;
    }
  }
  const int decimals = value == 0 ? 0 : -static_cast<int>(std::floor(std::log10(step * factor) + tick_tolerance));
  return decimal_text(value * factor, std::max(decimals, 0), is_difference(unit)) + suffix;
}

Scale scale_with_step(Extent extent, Unit unit, ScaleEnds ends, double step) {
  Scale scale{extent.low, extent.high};
  if (ends == ScaleEnds::at_ticks) {
    scale.low = std::floor(extent.low / step + tick_tolerance) * step;
    scale.high = std::ceil(extent.high / step - tick_tolerance) * step;
  }
  const double largest = std::max(std::abs(scale.low), std::abs(scale.high));
  const long long last = std::llround(std::floor(scale.high / step + tick_tolerance));
  for (long long count = std::llround(std::ceil(scale.low / step - tick_tolerance)); count <= last; ++count) {
    const double value = static_cast<double>(count) * step;
    scale.ticks.push_back({scale.percent(value), tick_label(value, step, largest, unit)});
  }
  return scale;
}

bool tick_labels_fit(const Scale& scale) {
  constexpr std::size_t characters_across_a_phone = 42;
  std::size_t longest = 0;
  for (const Tick& tick : scale.ticks) longest = std::max(longest, tick.label.size());
  return scale.ticks.size() <= 3 || (longest + 1) * scale.ticks.size() <= characters_across_a_phone;
}

}  // namespace

void Extent::include(std::optional<double> value) {
  if (!if_finite(value)) return;
  // Leaves room to subtract and round without overflow.
  const double bounded = std::clamp(*value, -1e300, 1e300);
  low = std::min(low, bounded);
  high = std::max(high, bounded);
}

void Extent::include_interval(const Figure& figure) {
  if (!if_finite(figure.estimate.value)) return;
  include(figure.estimate.value);
  include(figure.estimate.low);
  include(figure.estimate.high);
}

Scale make_scale(Extent extent, Unit unit, ScaleEnds ends, bool whole_steps) {
  constexpr int most_steps = 7;
  extent = with_some_width(extent, unit);
  double step = round_step((extent.high - extent.low) / most_steps);
  if (whole_steps && display_factor(unit) == 1) step = std::max(step, 1.0);
  for (;; step = round_step(step * 1.5)) {
    Scale scale = scale_with_step(extent, unit, ends, step);
    if (tick_labels_fit(scale)) return scale;
  }
}

}  // namespace lifesim::report::html
