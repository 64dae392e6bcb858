// Where the spaces of a board lie on a straight track of parallel lanes.
#pragma once

#include <vector>

#include "sim/report/document.h"

namespace lifesim::report::html {

struct TrackLayout {
  struct Place {
    int step = 0;
    int lane = 0;
  };
  // Between its ends, a link runs along `lane`, where it passes no space.
  struct Link {
    int from = 0;
    int to = 0;
    int lane = 0;
  };
  std::vector<Place> places;  // by space, and no two alike
  std::vector<Link> links;    // each leads to a later step
  int steps = 0;
};

// Links that close a loop or lead off the board are left out.
TrackLayout lay_out_track(const BoardMap& map);
// The spaces in playing order if the board is one loop, and otherwise none.
std::vector<int> single_loop(const BoardMap& map);

}  // namespace lifesim::report::html
