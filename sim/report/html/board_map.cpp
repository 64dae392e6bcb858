#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "sim/report/html/blocks.h"
#include "sim/report/html/markup.h"
#include "sim/report/html/shading.h"
#include "sim/report/html/winding.h"

namespace lifesim::report::html {
namespace {

// A longer loop leaves no room on a ring for a letter in each space.
constexpr std::size_t most_spaces_on_a_ring = 56;

// A to Z, then AA. Numbers would be mistaken for the spaces' ids.
std::string landmark_letters(int index) {
  std::string letters;
  for (; index >= 0; index = index / 26 - 1) letters.insert(0, 1, static_cast<char>('A' + index % 26));
  return letters;
}

std::string space_description(const BoardMap::Space& space) {
  std::string text = space.id;
  if (!space.name.empty() && space.name != space.id) text += " " + space.name;
  if (!space.kind.empty()) text += " (" + space.kind + ")";
  return text;
}

std::string landmark_name(const BoardMap::Space& space) {
  if (!space.name.empty() && space.name != space.id) return space.name;
  std::string kind = space.kind;
  std::replace(kind.begin(), kind.end(), '_', ' ');
  return kind;
}

// Draws spaces, and gathers the key to their letters as it goes.
class SpacePainter {
 public:
  explicit SpacePainter(const Shading& shading) : shading_(shading) {}

  // `shape` is an SVG element's name and geometry, and `middle` is the x and y attributes of its letter.
  std::string paint(const BoardMap::Space& space, std::string_view shape, std::string_view middle) {
    const Shade shade = shading_.of(space.shade.estimate.value);
    std::string shapes =
        fmt::format(R"(<{} class="space{}" fill="{}"/>)", shape, space.landmark ? " landmark" : "", shade.fill);
    if (space.landmark) {
      const std::string letters = landmark_letters(landmarks_++);
      shapes += fmt::format(R"(<text {} fill="{}">{}</text>)", middle, shade.ink, letters);
      key_ += fmt::format("<li><b>{}</b><span>{} <small>{}</small></span></li>\n", letters,
                          escaped(landmark_name(space)), escaped(space.id));
    }
    return figure_mark(space.shade, space_description(space), shapes);
  }

  std::string key() const { return key_.empty() ? "" : "<ul class=\"landmarks\">\n" + key_ + "</ul>\n"; }

 private:
  const Shading& shading_;
  std::string key_;
  int landmarks_ = 0;
};

std::string ring_picture(const BoardMap& map, const std::vector<int>& loop, SpacePainter& painter) {
  constexpr double radius = 150;
  const double angle = 2 * std::numbers::pi / static_cast<double>(loop.size());
  const double space_radius = std::min(16.0, radius * angle * 0.43);
  std::string out = fmt::format(R"(<svg class="board ring" viewBox="-170 -170 340 340"><circle class="road" r="{}"/>)"
                                R"(<path class="road" d="M0-115A115 115 0 0 1 57.5-99.6"/>)"
                                R"svg(<path class="arrow" transform="rotate(30)" d="M-1-121l11 6-11 6z"/>)svg",
                                radius);
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const double x = radius * std::sin(angle * static_cast<double>(i));
    const double y = -radius * std::cos(angle * static_cast<double>(i));
    out += painter.paint(map.spaces[loop[i]],
                         fmt::format(R"(circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}")", x, y, space_radius),
                         fmt::format(R"(x="{:.1f}" y="{:.1f}")", x, y));
  }
  return out + "</svg>\n";
}

std::string track_picture(const BoardMap& map, SpacePainter& painter) {
  const TrackLayout layout = lay_out_track(map);
  const Winding winding(layout);
  std::vector<int> playing_order(map.spaces.size());
  std::iota(playing_order.begin(), playing_order.end(), 0);
  std::sort(playing_order.begin(), playing_order.end(),
            [&](int a, int b) { return std::pair(layout.places[a].step, a) < std::pair(layout.places[b].step, b); });

  std::string out =
      fmt::format("<div class=\"scrolls\"><svg class=\"board\" height=\"{}\" style=\"min-width:{}px\">\n{}",
                  winding.height(), 20 * winding.columns(), winding.roads(layout));
  const double width = 0.72 * winding.column_width();
  for (const int space : playing_order) {
    const Winding::Point middle = winding.at(layout.places[space]);
    const std::string tile = fmt::format(R"(rect x="{:.2f}%" y="{}" width="{:.2f}%" height="24" rx="5")",
                                         middle.x - width / 2, middle.y - 12, width);
    out += painter.paint(map.spaces[space], tile, fmt::format(R"(x="{:.2f}%" y="{}")", middle.x, middle.y));
  }
  return out + "</svg></div>\n";
}

}  // namespace

std::string to_html(const BoardMap& map) {
  if (map.spaces.empty()) return "";
  Extent values;
  // Everyone lands on a stop, which would wash out the rest, so a landmark may lie off the scale.
  const bool all_landmarks = std::ranges::all_of(map.spaces, &BoardMap::Space::landmark);
  for (const auto& space : map.spaces) {
    if (all_landmarks || !space.landmark) values.include(space.shade.estimate.value);
  }
  const Shading shading(values, map.spaces.front().shade.unit, std::nullopt);
  SpacePainter painter(shading);

  const std::vector<int> loop = single_loop(map);
  const bool as_ring = !loop.empty() && loop.size() <= most_spaces_on_a_ring;
  std::string out = as_ring ? ring_picture(map, loop, painter) : track_picture(map, painter);
  if (!loop.empty() && !as_ring) out += text_element("p", "note", "The last space leads back to the first.");
  return captioned(map.title, out + shading.legend(map.measure) + painter.key());
}

}  // namespace lifesim::report::html
