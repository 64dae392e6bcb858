#include <fmt/core.h>

#include "sim/report/html/blocks.h"
#include "sim/report/html/board_tile.h"
#include "sim/report/html/markup.h"

namespace lifesim::report::html {
namespace {

// Each row is a picture of its own, so that a printed board breaks only between rows.
std::string board_picture(const BoardMap& map, const BoardPlan& plan, const Shading& shading, std::string_view screen) {
  std::string out = fmt::format("<div class=\"board {}\" style=\"max-width:{}px\">\n", screen, plan.width * 5 / 4);
  for (const BoardPlan::Row& row : plan.rows) {
    out += fmt::format(R"(<svg viewBox="0 {} {} {}"><path class="road" d="{}"/><path class="arrow" d="{}"/>)", row.top,
                       plan.width, row.height, row.roads, row.arrows);
    for (const int space : row.spaces)
      out += board_tile(map.spaces[space], plan.middles[space], shading.of(map.spaces[space].shade.estimate.value));
    out += "</svg>\n";
  }
  return out + "</div>\n";
}

// Everyone lands on a stop, which would wash out the rest, so those may lie off the scale.
Shading board_shading(const BoardMap& map) {
  Extent all;
  Extent ordinary;
  bool has_ordinary = false;
  for (const BoardMap::Space& space : map.spaces) {
    all.include(space.shade.estimate.value);
    if (space.role == BoardMap::Role::stop || space.role == BoardMap::Role::end) continue;
    ordinary.include(space.shade.estimate.value);
    has_ordinary = true;
  }
  return Shading::behind_text(has_ordinary ? ordinary : all, map.spaces.front().shade.unit);
}

}  // namespace

std::string to_html(const BoardMap& map) {
  constexpr int wide_columns = 12;
  constexpr int phone_columns = 5;
  // A shorter loop encloses nothing, and a longer one a page of nothing.
  constexpr std::size_t fewest_on_a_circuit = 12;
  constexpr std::size_t most_on_a_circuit = 56;
  if (map.spaces.empty()) return "";
  const Shading shading = board_shading(map);
  const std::vector<int> loop = single_loop(map);
  const bool as_circuit = loop.size() >= fewest_on_a_circuit && loop.size() <= most_on_a_circuit;
  const TrackLayout layout = lay_out_track(map);
  const auto picture = [&](int columns, std::string_view screen) {
    return board_picture(map, as_circuit ? circuit_plan(loop, columns) : winding_plan(layout, columns), shading,
                         screen);
  };
  std::string out = tile_legend(map.spaces) + picture(wide_columns, "wide") + picture(phone_columns, "narrow");
  if (!loop.empty() && !as_circuit) out += text_element("p", "note", "The last space leads back to the first.");
  return captioned(map.title, out + shading.legend(map.measure));
}

}  // namespace lifesim::report::html
