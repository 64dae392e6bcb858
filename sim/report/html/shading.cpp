#include "sim/report/html/shading.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/report/html/plot.h"
#include "sim/report/numbers.h"

namespace lifesim::report::html {
namespace {

using Rgb = std::array<double, 3>;
using ColourRamp = std::array<Rgb, 5>;

constexpr ColourRamp pale_to_navy = {{{248, 250, 215}, {170, 220, 185}, {75, 178, 195}, {40, 115, 180}, {38, 58, 140}}};
constexpr ColourRamp rust_to_blue = {{{175, 80, 10}, {243, 178, 105}, {243, 242, 238}, {135, 188, 222}, {28, 95, 168}}};
constexpr ColourRamp white_to_sky = {
    {{255, 255, 255}, {236, 244, 251}, {208, 228, 245}, {170, 205, 237}, {118, 172, 222}}};

Extent balanced_around(Extent values, std::optional<double> centre) {
  if (!if_finite(centre)) return values;
  values.include(centre);
  const double reach = std::max(values.high - *centre, *centre - values.low);
  if (reach == 0 && *centre == 0) return {-1, 1};
  return {*centre - reach, *centre + reach};
}

}  // namespace

Shading::Shading(Extent values, Unit unit, std::optional<double> centre)
    : scale_(make_scale(balanced_around(values, centre), unit, ScaleEnds::at_data)),
      unit_(unit),
      ramp_(if_finite(centre) ? Ramp::diverging : Ramp::one_way) {}

Shading Shading::behind_text(Extent values, Unit unit) {
  Shading shading(values, unit, std::nullopt);
  shading.ramp_ = Ramp::pale;
  return shading;
}

Shade Shading::at_percent(double percent) const {
  const ColourRamp ramp = std::array{pale_to_navy, rust_to_blue, white_to_sky}.at(static_cast<std::size_t>(ramp_));
  const double place = std::clamp(percent / 100, 0.0, 1.0) * (ramp.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
  constexpr Rgb luminance_weights = {0.2126, 0.7152, 0.0722};
  std::string fill = "#";
  double luminance = 0;
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const double level = std::lerp(ramp[stop][channel], ramp[stop + 1][channel], place - static_cast<double>(stop));
    fill += fmt::format("{:02x}", std::lround(level));
    luminance += luminance_weights[channel] * std::pow(level / 255, 2.2);
  }
  return {fill, luminance > 0.19 ? "#000" : "#fff"};
}

Shade Shading::of(std::optional<double> value) const {
  return if_finite(value) ? at_percent(scale_.percent(*value)) : Shade{"var(--panel)", "var(--muted)"};
}

std::string Shading::legend(std::string_view measure) const {
  std::string stops;
  for (int percent = 0; percent <= 100; percent += 25) stops += "," + at_percent(percent).fill;
  return fmt::format(
      "<div class=\"shades\"><div class=\"ramp\" style=\"background:linear-gradient(90deg{})\"></div>{}</div>\n", stops,
      x_axis(scale_, {std::string(measure), unit_}));
}

}  // namespace lifesim::report::html
