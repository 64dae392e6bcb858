#include "sim/run/tally.h"
#include "sim/run/linux/cores.h"

#include <doctest/doctest.h>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/run/workers.h"
#include "tests/input/support.h"

namespace lifesim {

TEST_CASE("totals stay exact past 2^32 games of the largest scores") {
  constexpr Money kLargest = 10'000'000'000'000;
  constexpr int kDoublings = 39;  // to 2^40 games, past the limit of 10^12
  const TallyShape shape{.players = 2, .arms = 2, .score_unit = 1};
  const std::array<Outcome, 2> first{{{{kLargest, -kLargest}, {}, {0, 1}, false, kNobody, 0, false, 7, 9},
                                      {{-kLargest, kLargest}, {}, {0, 1}, false, kNobody, 0, false, 9, 11}}};
  const std::array<Outcome, 2> second{first[1], first[0]};
  Tally tally(shape);
  tally.add(shape, 0, 0, first, first);
  tally.add(shape, 1, 0, second, first);
  for (int doubling = 0; doubling < kDoublings; ++doubling) tally += read_tally(tally_text(tally));

  const double games = 0x1p40;
  CHECK(tally.games == std::uint64_t{1} << 40);
  const ArmMeans means(tally, 0, Seating::fixed);
  CHECK(means.player_win(0).value == 0.5);
  CHECK(means.player_score(0).value == 0);
  CHECK(means.per_game(means.tally().moves).value == 8);
  CHECK(std::abs(means.player_score(0).variance * (games - 1) / 1e26 - 1) < 1e-12);
  CHECK(std::abs(ArmMeans(tally, 1, Seating::fixed).score_gap().variance * (games - 1) / 4e26 - 1) < 1e-12);
  CHECK(means.tally().histograms.back().bins().front().count == std::uint64_t{1} << 39);
}

TEST_CASE("a damaged tally is refused") {
  for (const char* text : {"", "1", "1 99999999999999999999", "x 0", "-1 0", "0 0 0"}) {
    INFO(text);
    input_test::check_says(input_test::refusal([&] { read_tally(text); }), {"damaged"});
  }
}

TEST_CASE("the tightest container quota bounds the cores") {
  const input_test::Folder root;
  CHECK(quota_cores(root.path(), "0::/job/step\n") == 0);
  root.write("job/step/cpu.max", "max 100000\n");
  CHECK(quota_cores(root.path(), "0::/job/step\n") == 0);
  root.write("job/cpu.max", "250000 100000\n");
  CHECK(quota_cores(root.path(), "0::/job/step\n") == 3);
  root.write("cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
  root.write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  CHECK(quota_cores(root.path(), "5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n") == 1);
  CHECK(quota_cores(root.path(), "4:cpuacct,cpu:/docker/1\n") == 1);
}

}  // namespace lifesim
