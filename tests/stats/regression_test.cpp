#include "sim/stats/regression.h"

#include <doctest/doctest.h>

#include <cmath>

namespace lifesim {

TEST_CASE("a regression keeps the clear terms, and drops the weak and the repeated") {
  std::vector<std::vector<double>> rows;
  std::vector<double> observed;
  for (int run = 0; run < 16; ++run) {
    const auto sign = [&](int bit) { return (run >> bit & 1) == 1 ? 1.0 : -1.0; };
    rows.push_back({sign(0), sign(0) + sign(1), sign(2), sign(0)});
    // The last bit is noise of size 1, so the third term's error is about 0.3.
    observed.push_back(5 * rows.back()[0] - 2 * rows.back()[1] + 0.1 * sign(2) + sign(3));
  }
  const std::vector<double> found = SparseRegression(rows, 0).fit(observed, 2);
  CHECK(std::abs(found[0] - 5) < 1e-9);
  CHECK(std::abs(found[1] + 2) < 1e-9);
  CHECK(found[2] == 0);
  CHECK(found[3] == 0);
}

}  // namespace lifesim
