// A straight track folded into rows that run right and left by turns.
#pragma once

#include <string>
#include <vector>

#include "sim/report/html/track_layout.h"

namespace lifesim::report::html {

class Winding {
 public:
  struct Point {
    double x = 0;  // percent of the width
    int y = 0;     // pixels
  };

  explicit Winding(const TrackLayout& layout);

  Point at(TrackLayout::Place place) const;
  int columns() const { return columns_; }
  double column_width() const;
  int height() const { return height_; }
  // SVG for all links, with an arrow on each turn.
  std::string roads(const TrackLayout& layout) const;

 private:
  struct Row {
    int top = 0;
    int lanes = 1;
  };

  double turn_reach(TrackLayout::Place from, TrackLayout::Place to) const;
  std::string curve(TrackLayout::Place from, TrackLayout::Place to) const;

  int columns_;
  int height_ = 0;
  std::vector<Row> rows_;
};

}  // namespace lifesim::report::html
