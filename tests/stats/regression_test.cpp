#include "sim/stats/regression.h"

#include <doctest/doctest.h>

#include <cmath>

namespace lifesim {

TEST_CASE("a regression keeps the clear terms, and drops the weak and the repeated") {
  Regression regression(4);
  for (int run = 0; run < 16; ++run) {
    const auto sign = [&](int bit) { return (run >> bit & 1) == 1 ? 1.0 : -1.0; };
    const std::vector<double> terms{sign(0), sign(0) + sign(1), sign(2), sign(0)};
    // The last bit is noise of size 1, so the third term's error is about 0.3.
    regression.add(terms, 5 * terms[0] - 2 * terms[1] + 0.1 * sign(2) + sign(3));
  }
  const std::vector<double> found = regression.fit(2).front();
  CHECK(std::abs(found[0] - 5) < 1e-9);
  CHECK(std::abs(found[1] + 2) < 1e-9);
  CHECK(found[2] == 0);
  CHECK(found[3] == 0);
}

}  // namespace lifesim
