#include "sim/analysis/estimates/metric.h"

#include <set>

#include "sim/commands/compare/compare.h"
#include "sim/commands/simulate/simulate.h"
#include "tests/studies/support.h"

namespace lifesim::studies_test {

TEST_CASE("each estimate of a table can be had alone") {
  const MatchSetup match = options_of({}).match();
  const Tally tally = Runner({}).run_one(job_of({match}, 100));
  const Json results = basic_results(match, tally, kUsualAlpha);
  const Json flat = results.flatten();
  int estimates = 0;
  for (const auto& entry : flat.items()) {
    if (!entry.key().ends_with("/se")) continue;
    const std::string pointer = entry.key().substr(0, entry.key().size() - 3);
    std::string path = pointer.substr(1);
    std::ranges::replace(path, '/', '.');
    CHECK(estimate_json(basic_estimate(ArmMeans(tally, 0, match.seating), path, kUsualAlpha)) ==
          results[Json::json_pointer(pointer)]);
    ++estimates;
  }
  CHECK(estimates >= 4 * 4 + 4);
}

TEST_CASE("every estimate of simulate and compare is declared, in a unit that fits it") {
  Options simulated = options_of({{"edition", "classic"}, {"games", "48"}, {"detail", ""}});
  Options compared = options_of({{"a", "college"}, {"b", "career"}, {"games", "48"}});
  std::set<std::string_view> declared;
  for (const Json& results : {results_of(simulate_study(simulated)), results_of(compare_study(compared))}) {
    const nlohmann::json flat = nlohmann::json(results).flatten();
    for (const auto& entry : flat.items()) {
      if (!entry.key().ends_with("/value")) continue;
      std::string path = entry.key().substr(1, entry.key().size() - 7);
      std::ranges::replace(path, '/', '.');
      const Metric& metric = metric_at(path);
      declared.insert(metric.path);
      if (metric.is_share() && !entry.value().is_null()) CHECK(std::abs(entry.value().get<double>()) <= 1);
    }
  }
  CHECK(declared.size() >= 36);
  CHECK(metric_at("results.detail.lead.*.leader_wins").is_share());
  CHECK(metric_at("*.win_share").is_share());
  CHECK(!metric_at("players.0.*").is_share());
  CHECK_THROWS_AS(metric_at("heart_rate"), InputError);
}

}  // namespace lifesim::studies_test
