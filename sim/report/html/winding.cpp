#include "sim/report/html/winding.h"

#include <fmt/core.h>

#include <algorithm>

namespace lifesim::report::html {
namespace {

constexpr int lane_pitch = 30;
constexpr int winding_row_gap = 16;
// From the side of the picture to the middle of the nearest space, in columns.
constexpr double turning_room = 1.2;

// Fourteen fit a phone. Only a board that would be many screens tall gets more, and scrolls.
int winding_columns(int steps) { return std::clamp(steps / 30, 14, 40); }

}  // namespace

Winding::Winding(const TrackLayout& layout)
    : columns_(winding_columns(layout.steps)), rows_((layout.steps + columns_ - 1) / columns_) {
  const auto make_room = [&](int row, int lane) { rows_[row].lanes = std::max(rows_[row].lanes, lane + 1); };
  for (const auto& place : layout.places) make_room(place.step / columns_, place.lane);
  for (const auto& link : layout.links) {
    const int first = layout.places[link.from].step + 1;
    const int last = layout.places[link.to].step - 1;
    if (first > last) continue;
    for (int row = first / columns_; row <= last / columns_; ++row) make_room(row, link.lane);
  }
  for (Row& row : rows_) {
    row.top = height_ + winding_row_gap / 2;
    height_ += row.lanes * lane_pitch + winding_row_gap;
  }
}

double Winding::column_width() const { return 100 / (columns_ - 1 + 2 * turning_room); }

Winding::Point Winding::at(TrackLayout::Place place) const {
  const Row& row = rows_[place.step / columns_];
  int column = place.step % columns_;
  int lane = place.lane;
  if (place.step / columns_ % 2 == 1) {
    // Lanes are mirrored too, so that they nest in a turn instead of crossing.
    column = columns_ - 1 - column;
    lane = row.lanes - 1 - lane;
  }
  return {(turning_room + column) * column_width(), row.top + lane * lane_pitch + lane_pitch / 2};
}

// How far a turn swings out to the right. Outer lanes drop further, and swing wider.
double Winding::turn_reach(TrackLayout::Place from, TrackLayout::Place to) const {
  const double drop = at(to).y - at(from).y;
  const double reach = std::min(0.25 + 1.3 * drop / (drop + 110), turning_room - 0.05) * column_width();
  return from.step / columns_ % 2 == 0 ? reach : -reach;
}

// Joins two places that are in one row, or at the two ends of a turn.
std::string Winding::curve(TrackLayout::Place from, TrackLayout::Place to) const {
  const Point start = at(from);
  const Point end = at(to);
  if (start.y == end.y) return fmt::format("H{:.2f}", end.x);
  const bool turns = from.step / columns_ != to.step / columns_;
  // A cubic curve gets three quarters of the way to its control points.
  const double control = turns ? start.x + turn_reach(from, to) / 0.75 : (start.x + end.x) / 2;
  return fmt::format("C{0:.2f} {1} {0:.2f} {2} {3:.2f} {2}", control, start.y, end.y, end.x);
}

std::string Winding::roads(const TrackLayout& layout) const {
  std::string path;
  std::string arrows;
  for (const auto& link : layout.links) {
    TrackLayout::Place here = layout.places[link.from];
    const TrackLayout::Place end = layout.places[link.to];
    path += fmt::format("M{:.2f} {}", at(here).x, at(here).y);
    while (here.step < end.step) {
      const int row_end = here.step / columns_ * columns_ + columns_ - 1;
      const int straight_to = here.lane == link.lane ? std::min(row_end, end.step - 1) : here.step;
      const int step = std::max(here.step + 1, straight_to);
      const TrackLayout::Place next = step == end.step ? end : TrackLayout::Place{step, link.lane};
      path += curve(here, next);
      if (here.step == row_end) {
        arrows += fmt::format(R"(<svg x="{:.2f}%" y="{}"><path class="arrow" d="M-5-4h10l-5 9z"/></svg>)",
                              at(here).x + turn_reach(here, next), (at(here).y + at(next).y) / 2);
      }
      here = next;
    }
  }
  return fmt::format(
      "<svg viewBox=\"0 0 100 {}\" preserveAspectRatio=\"none\"><path class=\"road\" d=\"{}\"/></svg>{}\n", height_,
      path, arrows);
}

}  // namespace lifesim::report::html
