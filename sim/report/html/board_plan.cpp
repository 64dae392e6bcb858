#include "sim/report/html/board_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace lifesim::report::html {
namespace {

constexpr int column_pitch = tile_width + 6;
constexpr int lane_pitch = tile_height + 8;
constexpr int winding_row_gap = 8;
constexpr int corner_radius = 12;
constexpr int turn_pitch = 14;  // from a row's last space to its turn, and between turns that nest
constexpr int most_nested_turns = 3;

int sign_of(int number) { return number < 0 ? -1 : 1; }

// These two draw on to `to` round one corner.
std::string across_then_along(BoardPlan::Point from, BoardPlan::Point to) {
  return fmt::format("V{}Q{} {} {} {}H{}", to.y - corner_radius * sign_of(to.y - from.y), from.x, to.y,
                     from.x + corner_radius * sign_of(to.x - from.x), to.y, to.x);
}

std::string along_then_across(BoardPlan::Point from, BoardPlan::Point to) {
  return fmt::format("H{}Q{} {} {} {}V{}", to.x - corner_radius * sign_of(to.x - from.x), to.x, from.y, to.x,
                     from.y + corner_radius * sign_of(to.y - from.y), to.y);
}

class Winding {
 public:
  Winding(const TrackLayout& layout, int most_columns)
      : layout_(layout),
        columns_(std::min(most_columns, layout.steps)),
        lanes_((layout.steps + columns_ - 1) / columns_, 1) {
    count_lanes();
    int nesting = 1;
    for (std::size_t row = 1; row < lanes_.size(); ++row)
      nesting = std::max(nesting, std::min({lanes_[row - 1], lanes_[row], most_nested_turns}));
    margin_ = turn_pitch * nesting + turn_pitch / 2 + tile_width / 2;
    plan_.width = 2 * margin_ + (columns_ - 1) * column_pitch;
    for (int top = 0; const int lanes : lanes_) {
      plan_.rows.push_back({top, lanes * lane_pitch + winding_row_gap});
      top += plan_.rows.back().height;
    }
  }

  BoardPlan plan() && {
    for (const Place& place : layout_.places) {
      plan_.rows[row_of(place)].spaces.push_back(static_cast<int>(plan_.middles.size()));
      plan_.middles.push_back(at(place));
      taken_.emplace(place.step, place.lane);
    }
    for (const TrackLayout::Link& link : layout_.links) add_road(link);
    return std::move(plan_);
  }

 private:
  using Place = TrackLayout::Place;

  int row_of(Place place) const { return place.step / columns_; }

  void count_lanes() {
    const auto make_room = [&](int row, int lane) { lanes_[row] = std::max(lanes_[row], lane + 1); };
    for (const Place& place : layout_.places) make_room(row_of(place), place.lane);
    for (const TrackLayout::Link& link : layout_.links) {
      const int first = layout_.places[link.from].step + 1;
      const int last = layout_.places[link.to].step - 1;
      for (int row = first / columns_; first <= last && row <= last / columns_; ++row) make_room(row, link.lane);
    }
  }

  // Lanes are mirrored in a row that runs left, so that they nest in a turn instead of crossing.
  int lanes_above(Place place) const {
    return row_of(place) % 2 == 0 ? place.lane : lanes_[row_of(place)] - 1 - place.lane;
  }

  BoardPlan::Point at(Place place) const {
    const int column = row_of(place) % 2 == 0 ? place.step % columns_ : columns_ - 1 - place.step % columns_;
    return {margin_ + column * column_pitch,
            plan_.rows[row_of(place)].top + lanes_above(place) * lane_pitch + lane_pitch / 2};
  }

  // Whether no space lies beside this one, as far as that lane.
  bool is_clear_to(Place place, int lane) const {
    for (; lane != place.lane; lane += sign_of(place.lane - lane)) {
      if (taken_.contains({place.step, lane})) return false;
    }
    return true;
  }

  void add_road(const TrackLayout::Link& link) {
    Place here = layout_.places[link.from];
    const Place end = layout_.places[link.to];
    while (here.step < end.step) {
      const int row_end = row_of(here) * columns_ + columns_ - 1;
      const int straight_to = here.lane == link.lane ? std::min(row_end, end.step - 1) : here.step;
      const int step = std::max(here.step + 1, straight_to);
      const Place next = step == end.step ? end : Place{step, link.lane};
      BoardPlan::Row& row = plan_.rows[row_of(here)];
      row.roads += fmt::format("M{} {}", at(here).x, at(here).y);
      row.roads += here.step == row_end ? turn(here, next, row.arrows) : stretch(here, next, here.lane != link.lane);
      here = next;
    }
  }

  // Within a row. A branch leaves by the side of its fork, and comes back by the side of its join.
  std::string stretch(Place from, Place to, bool branches_off) const {
    const BoardPlan::Point start = at(from);
    const BoardPlan::Point end = at(to);
    if (start.y == end.y) return fmt::format("H{}", end.x);
    if (branches_off && is_clear_to(from, to.lane)) return across_then_along(start, end);
    if (!branches_off && is_clear_to(to, from.lane)) return along_then_across(start, end);
    return fmt::format("C{0} {1} {0} {2} {3} {2}", (start.x + end.x) / 2, start.y, end.y, end.x);
  }

  std::string turn(Place from, Place to, std::string& arrows) const {
    const int lanes_below = lanes_[row_of(from)] - 1 - lanes_above(from);
    const int reach = tile_width / 2 + turn_pitch * std::min({lanes_below + 1, lanes_above(to) + 1, most_nested_turns});
    const BoardPlan::Point side{at(from).x + (row_of(from) % 2 == 0 ? reach : -reach), (at(from).y + at(to).y) / 2};
    arrows += fmt::format("M{} {}h12l-6 11z", side.x - 6, side.y - 5);
    return along_then_across(at(from), side) + across_then_along(side, at(to));
  }

  const TrackLayout& layout_;
  int columns_;
  std::vector<int> lanes_;  // by row
  int margin_ = 0;          // to the middle of the first column
  std::set<std::pair<int, int>> taken_;
  BoardPlan plan_;
};

}  // namespace

BoardPlan winding_plan(const TrackLayout& layout, int most_columns) { return Winding(layout, most_columns).plan(); }

BoardPlan circuit_plan(const std::vector<int>& loop, int most_columns) {
  const auto spaces = static_cast<int>(loop.size());
  const int across = std::min(most_columns - 1, spaces / 4);
  const int down = (spaces + 1) / 2 - across;
  BoardPlan plan{(across + 1) * column_pitch, std::vector<BoardPlan::Point>(spaces)};
  for (int row = 0; row <= down; ++row) plan.rows.push_back({row * lane_pitch, lane_pitch});
  for (int step = 0; step < spaces; ++step) {
    // The way back is the way out, turned half round.
    const bool returns = step >= across + down;
    const int gone = step % (across + down);
    const int column = returns ? across - std::min(gone, across) : std::min(gone, across);
    const int row = returns ? down - std::max(0, gone - across) : std::max(0, gone - across);
    plan.middles[loop[step]] = {column * column_pitch + column_pitch / 2, row * lane_pitch + lane_pitch / 2};
    plan.rows[row].spaces.push_back(loop[step]);
  }
  plan.rows[0].roads = fmt::format("M{} {}h{}v{}h{}z", column_pitch / 2, lane_pitch / 2, across * column_pitch,
                                   down * lane_pitch, -across * column_pitch);
  if (across > 1)
    plan.rows[1].arrows = fmt::format("M{} {}h40v-7l16 9-16 9v-7h-40z", plan.width / 2 - 28, lane_pitch + 18);
  return plan;
}

}  // namespace lifesim::report::html
