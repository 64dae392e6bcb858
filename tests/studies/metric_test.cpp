#include "sim/commands/estimates/metric.h"

#include "sim/commands/simulate/simulate.h"
#include "tests/studies/support.h"

namespace lifesim::studies_test {

TEST_CASE("each estimate of a table can be had alone") {
  const MatchSetup table = options_of({}).table();
  const Tally tally = Runner({}).run_one(job_of({table}, 100));
  const Json results = table_results(table, tally, kUsualAlpha);
  const Json flat = results.flatten();
  int estimates = 0;
  for (const auto& entry : flat.items()) {
    if (!entry.key().ends_with("/se")) continue;
    const std::string pointer = entry.key().substr(0, entry.key().size() - 3);
    std::string path = pointer.substr(1);
    std::ranges::replace(path, '/', '.');
    CHECK(estimate_json(table_estimate(ArmMeans(tally, 0, table.seating), path, kUsualAlpha)) ==
          results[Json::json_pointer(pointer)]);
    ++estimates;
  }
  CHECK(estimates >= 4 * 4 + 4);
}

}  // namespace lifesim::studies_test
