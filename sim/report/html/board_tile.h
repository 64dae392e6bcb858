// One space of the board's picture.
#pragma once

#include "sim/report/html/board_plan.h"
#include "sim/report/html/shading.h"

namespace lifesim::report::html {

std::string board_tile(const BoardMap::Space& space, int row, BoardPlan::Point middle, const Shade& shade);
// What the borders and marks on these spaces mean.
std::string tile_legend(const std::vector<BoardMap::Space>& spaces);

}  // namespace lifesim::report::html
