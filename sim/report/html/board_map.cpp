#include <fmt/core.h>

#include "sim/report/common.h"
#include "sim/report/html/blocks.h"
#include "sim/report/html/board_tile.h"
#include "sim/report/html/markup.h"
#include "sim/report/html/style.h"
#include "sim/report/render.h"
#include "sim/stats/intervals.h"

namespace lifesim::report::html {
namespace {

constexpr int wide_columns = 12;
constexpr int phone_columns = 5;

// A longer loop would enclose a page of nothing.
bool is_circuit(const std::vector<int>& loop) { return loop.size() >= 4 && loop.size() <= 56; }

BoardPlan plan_of(const BoardMap& map, int columns) {
  const std::vector<int> loop = single_loop(map);
  return is_circuit(loop) ? circuit_plan(loop, columns) : winding_plan(lay_out_track(map), columns);
}

// The links that a winding track does not draw.
std::string ways_back(const BoardMap& map) {
  if (is_circuit(single_loop(map))) return "";
  const TrackLayout layout = lay_out_track(map);
  std::string text;
  for (std::size_t from = 0; from < map.spaces.size(); ++from) {
    for (const int to : map.spaces[from].next) {
      if (to >= 0 && to < std::ssize(map.spaces) && layout.places[to].step <= layout.places[from].step)
        text += fmt::format("{}Space {} leads back to {}.", text.empty() ? "" : " ", map.spaces[from].id,
                            map.spaces[to].id);
    }
  }
  return text;
}

std::string roads_of(const BoardPlan::Row& row) {
  return fmt::format(R"(<path class="road" d="{}"/><path class="arrow" d="{}"/>)", row.roads, row.arrows);
}

std::optional<double> shaded_value(const BoardMap& map, const BoardMap::Space& space) {
  const Estimate& estimate = space.shade.estimate;
  return map.shows_gains && side_of(estimate, 0) == 0 ? std::nullopt : estimate.value;
}

std::string tiles_of(const BoardPlan::Row& row, const BoardMap& map, const BoardPlan& plan, const Shading& shading) {
  std::string out;
  for (const int space : row.spaces) {
    const Shade shade =
        map.measure.empty() ? Shade{"var(--panel)", "var(--ink)"} : shading.of(shaded_value(map, map.spaces[space]));
    out += board_tile(map.spaces[space], space, plan.middles[space], shade);
  }
  return out;
}

// Each row is a picture of its own, so that a printed board breaks only between rows.
std::string board_picture(const BoardMap& map, const BoardPlan& plan, const Shading& shading, std::string_view screen) {
  std::string out = fmt::format("<div class=\"board {}\" style=\"max-width:{}px\">\n", screen, plan.width * 5 / 4);
  for (const BoardPlan::Row& row : plan.rows) {
    out += fmt::format("<svg viewBox=\"0 {} {} {}\">{}{}</svg>\n", row.top, plan.width, row.height, roads_of(row),
                       tiles_of(row, map, plan, shading));
  }
  return out + "</div>\n";
}

// Everyone lands on a stop, which would wash out the rest, so those may lie off the scale.
Shading board_shading(const BoardMap& map) {
  Extent all;
  Extent ordinary;
  bool has_ordinary = false;
  for (const BoardMap::Space& space : map.spaces) {
    all.include(shaded_value(map, space));
    if (space.role == BoardMap::Role::stop || space.role == BoardMap::Role::end) continue;
    ordinary.include(space.shade.estimate.value);
    has_ordinary = true;
  }
  if (map.shows_gains) return {all, map.spaces.front().shade.unit, 0};
  return Shading::behind_text(has_ordinary ? ordinary : all, map.spaces.front().shade.unit);
}

}  // namespace

std::string to_html(const BoardMap& map) {
  if (map.spaces.empty()) return "";
  const Shading shading = board_shading(map);
  const std::string out = tile_legend(map.spaces) + board_picture(map, plan_of(map, wide_columns), shading, "wide") +
                          board_picture(map, plan_of(map, phone_columns), shading, "narrow") +
                          text_element("p", "note", ways_back(map));
  return captioned(map.title, map.measure.empty() ? out : out + shading.legend(map.measure));
}

}  // namespace lifesim::report::html

namespace lifesim::report {

std::string render_svg(const Document& document) {
  using namespace html;
  constexpr int line_height = 18;
  const BoardMap* map = nullptr;
  for (const Section& section : document.sections) {
    for (const Block& block : section.blocks) map = map != nullptr ? map : std::get_if<BoardMap>(&block);
  }
  if (map == nullptr) return "";
  const BoardPlan plan = plan_of(*map, wide_columns);
  std::string out;
  for (const BoardPlan::Row& row : plan.rows) out += roads_of(row);
  for (const BoardPlan::Row& row : plan.rows) out += tiles_of(row, *map, plan, board_shading(*map));
  int height = plan.rows.back().top + plan.rows.back().height;
  std::vector<std::string> notes = notices_of(document);
  notes.push_back(ways_back(*map));
  for (const std::string& note : notes) {
    if (!note.empty())
      out += fmt::format(R"(<text x="4" y="{}" font-size="11" style="text-anchor: start">{}</text>)",
                         (height += line_height) - 6, escaped(note));
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"board\" viewBox=\"0 0 {0} {1}\" width=\"{0}\" height=\"{1}\" "
      "font-family=\"system-ui, sans-serif\">\n<title>{2}</title>\n<style><![CDATA[{3}{4}]]></style>\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"var(--page)\"/>{5}</svg>\n",
      plan.width, height, escaped(document.title), page_style, chart_style, out);
}

}  // namespace lifesim::report
