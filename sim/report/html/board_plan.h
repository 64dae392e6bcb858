// Where the spaces and roads of a board lie in its picture, in SVG units.
#pragma once

#include <string>
#include <vector>

#include "sim/report/html/track_layout.h"

namespace lifesim::report::html {

inline constexpr int tile_width = 64;
inline constexpr int tile_height = 54;

struct BoardPlan {
  struct Point {
    int x = 0;
    int y = 0;
  };
  // A strip across the picture, which a page break must not cut.
  struct Row {
    int top = 0;
    int height = 0;
    std::vector<int> spaces;
    std::string roads;  // path data, which may reach into later rows
    std::string arrows;
  };
  int width = 0;
  std::vector<Point> middles;  // by space
  std::vector<Row> rows;
};

// A track folded into rows that run right and left by turns.
BoardPlan winding_plan(const TrackLayout& layout, int most_columns);
// A loop of at least 4 spaces, clockwise round a rectangle.
BoardPlan circuit_plan(const std::vector<int>& loop, int most_columns);

}  // namespace lifesim::report::html
