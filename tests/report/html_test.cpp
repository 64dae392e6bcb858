#include <doctest/doctest.h>

#include <limits>
#include <numeric>
#include <set>

#include "sim/report/html/board_plan.h"
#include "sim/report/html/scale.h"
#include "sim/report/html/track_layout.h"
#include "sim/report/render.h"
#include "tests/report/samples.h"

namespace lifesim::report::samples {
namespace {

std::string tick_labels_of(html::Extent extent, Unit unit) {
  std::string labels;
  for (const html::Tick& tick : html::make_scale(extent, unit).ticks) labels += tick.label + " ";
  return labels;
}

void check_track_is_clear(const BoardMap& map) {
  const html::TrackLayout layout = html::lay_out_track(map);
  std::set<std::pair<int, int>> taken;
  for (const auto& place : layout.places) taken.emplace(place.step, place.lane);
  CHECK(taken.size() == map.spaces.size());
  int faults = 0;
  for (const auto& link : layout.links) {
    const int first = layout.places[link.from].step;
    const int last = layout.places[link.to].step;
    faults += first >= last;
    for (int step = first + 1; step < last; ++step) faults += taken.contains({step, link.lane});
  }
  CHECK(faults == 0);
}

}  // namespace

TEST_SUITE("report") {
  TEST_CASE("markup in a name stays text in HTML") {
    const std::string name = "\"></script><u>x&";
    const std::string page = render_html(everywhere(name, around(0.5, 0.01, Unit::share, name)));
    CHECK(occurrences(page, "<u>") + occurrences(page, "</script") + occurrences(page, "x&<") == 0);
    CHECK(occurrences(page, "<h1>&quot;&gt;&lt;/script&gt;&lt;u&gt;x&amp;</h1>") == 1);
  }

  TEST_CASE("the table, three charts and the board in its two widths each carry path and value") {
    const std::string page = render_html(everywhere("a", around(1.0 / 3, 0.01, Unit::share, "results.x")));
    CHECK(occurrences(page, R"(data-path="results.x" data-value="0.3333333333333333")") == 6);
  }

  TEST_CASE("awkward values never reach a page as nan or inf") {
    using Limits = std::numeric_limits<double>;
    for (const double value : {0.0, -5.0, 1.0, 1e13, 1e-300, Limits::quiet_NaN(), Limits::infinity()}) {
      for (const Unit unit : {Unit::share, Unit::change, Unit::exact}) {
        CAPTURE(value);
        const std::string page = render_html(everywhere("a", around(value, 0, unit, "p")));
        const std::string body = page.substr(page.find("<body>"));
        CHECK(occurrences(body, "nan") == occurrences(body, "Provenance"));
        CHECK(occurrences(body, "inf") == 0);
      }
    }
  }

  TEST_CASE("a missing value breaks a line") {
    const Figure known = around(0.5, 0.01);
    const LineChart chart{.lines = {{"a", {{4, known}, {1, known}, {3, Figure{}}, {2, known}}}}};
    CHECK(occurrences(render_html(holding({chart})), "<polyline") == 2);
  }

  TEST_CASE("ticks are round and cover the values") {
    CHECK(tick_labels_of({0, 0.27}, Unit::share) == "0% 5% 10% 15% 20% 25% 30% ");
    CHECK(tick_labels_of({-0.012, 0.03}, Unit::points) == "-2 -1 0 +1 +2 +3 ");
    CHECK(tick_labels_of({0, 1.9e6}, Unit::number) == "0 0.5M 1.0M 1.5M 2.0M ");
    CHECK(html::make_scale({7, 7}, Unit::number).percent(7) == doctest::Approx(50));
  }

  TEST_CASE("two starts meet at their join, whatever the order of the rows") {
    const auto places = html::lay_out_track(board_of({{}, {4}, {0}, {2}, {2}})).places;
    CHECK(places[1].step == 0);
    CHECK(places[3].step == 1);
    CHECK(places[4].step == 1);
    CHECK(places[3].lane != places[4].lane);
    CHECK(places[2].step == 2);
    CHECK(places[0].step == 3);
  }

  TEST_CASE("an inner fork lies between the branches of the outer one") {
    const auto places = html::lay_out_track(board_of({{1, 5}, {2, 3}, {4}, {4}, {6}, {6}, {}})).places;
    CHECK(places[2].lane == 0);
    CHECK(places[3].lane == 1);
    CHECK(places[5].lane == 2);
  }

  TEST_CASE("no space lies on another, or on a passing link") {
    check_track_is_clear(board_of({{1, 1, 7, -1}, {2}, {0, 2}}));
    for (int stride = 1; stride <= 30; ++stride) {
      std::vector<std::vector<int>> next(60);
      for (int space = 0; space < 59; ++space) {
        for (int branch = 1; branch <= 1 + space * stride % 4; ++branch) {
          next[space].push_back(std::min(59, space + 1 + (space + stride) * branch * stride % 11));
        }
      }
      check_track_is_clear(board_of(next));
    }
  }

  TEST_CASE("a circuit of any length runs from neighbour to neighbour, and never twice through a place") {
    for (int spaces = 12; spaces <= 56; ++spaces) {
      for (const int columns : {5, 12}) {
        std::vector<int> loop(spaces);
        std::iota(loop.begin(), loop.end(), 0);
        const html::BoardPlan plan = html::circuit_plan(loop, columns);
        std::set<std::pair<int, int>> taken{{plan.middles[0].x, plan.middles[0].y}};
        int leaps = 0;
        for (int space = 1; space < spaces; ++space) {
          const auto here = plan.middles[space];
          const auto last = plan.middles[space - 1];
          leaps += std::abs(here.x - last.x) + std::abs(here.y - last.y) > html::tile_width + 10;
          taken.emplace(here.x, here.y);
        }
        CHECK(leaps == 0);
        CHECK(std::ssize(taken) == spaces);
      }
    }
  }

  TEST_CASE("only one loop through every space is a ring") {
    CHECK(html::single_loop(board_of({{2}, {0}, {1}})) == std::vector<int>{0, 2, 1});
    CHECK(html::single_loop(board_of({{1}, {0}, {0}})).empty());
    CHECK(html::single_loop(board_of({{1}, {2}, {1}})).empty());
    CHECK(html::single_loop(board_of({{1}, {}})).empty());
  }
}

}  // namespace lifesim::report::samples
