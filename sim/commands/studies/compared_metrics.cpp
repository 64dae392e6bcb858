#include "sim/commands/studies/compared_metrics.h"

#include <algorithm>

#include "sim/analysis/experiments/probe.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/studies/compare_study.h"
#include "sim/commands/studies/comparison.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

struct ComparedMetric {
  Probe a;
  Probe b;
  bool identical = false;
};

ComparedMetric compared_metric(const std::string& metric, MatchSetup a, MatchSetup b, const Learner& learner) {
  if (learner) {
    a = audited_match(metric, a, learner);
    b = audited_match(metric, b, learner);
  }
  return {probe_of(metric, a, "--metric"), probe_of(metric, b, "--metric"), plays_alike(a, b)};
}

// A row for each path of either side: one edition may have a card that the other lacks.
void add_metric_rows(const ComparedMetric& metric, Probe::Tallies tallies, double alpha, Json& rows) {
  const std::vector<Measured> of_a = metric.a.measure(tallies.first(metric.a.job_count()), alpha);
  const std::vector<Measured> of_b = metric.b.measure(tallies.subspan(metric.a.job_count()), alpha);
  const auto add = [&](const std::string& path, const Estimate& a, const Estimate& b) {
    rows.push_back(
        {{"path", path},
         {"a", estimate_json(a)},
         {"b", estimate_json(b)},
         {"difference", estimate_json(metric.identical && a.value ? known_exactly(0) : difference_of(a, b))}});
  };
  for (const Measured& a : of_a) {
    const auto b = std::ranges::find(of_b, a.path, &Measured::path);
    add(a.path, a.estimate, b == of_b.end() ? Estimate{} : b->estimate);
  }
  for (const Measured& b : of_b) {
    if (std::ranges::count(of_a, b.path, &Measured::path) == 0) add(b.path, {}, b.estimate);
  }
}

Json metric_rows(const std::vector<ComparedMetric>& compared, Probe::Tallies tallies, double alpha) {
  Json rows = Json::array();
  for (const ComparedMetric& metric : compared) {
    const std::size_t jobs = metric.a.job_count() + metric.b.job_count();
    add_metric_rows(metric, tallies.first(jobs), alpha, rows);
    tallies = tallies.subspan(jobs);
  }
  return rows;
}

// The metrics were asked for by name, so those that clearly moved come first. `strict` is their rows, with the wider
// intervals that decide it.
void lead_with_moved_metrics(Json& results, const Json& strict) {
  constexpr std::size_t kMostNamed = 3;
  Json moved = Json::array();
  std::string lead;
  for (std::size_t index = 0; index < strict.size(); ++index) {
    const Json& row = results["metrics"][index];
    const std::string path = row["path"];
    if (side_of(estimate_from(strict[index]["difference"]), 0) == 0) continue;
    if (std::count(results["moved"].begin(), results["moved"].end(), path) > 0) continue;
    moved.push_back(path);
    const auto phrase = [&](const char* side) {
      return report::figure_text({estimate_from(row[side]), metric_at(path).unit});
    };
    if (moved.size() <= kMostNamed)
      lead += fmt::format("{} is {} for A and {} for B. ", path, phrase("a"), phrase("b"));
  }
  if (moved.size() > kMostNamed) lead += fmt::format("{} more of the metrics moved. ", moved.size() - kMostNamed);
  moved.insert(moved.end(), results["moved"].begin(), results["moved"].end());
  results["moved"] = std::move(moved);
  results["verdict"] = lead + results["verdict"].get<std::string>();
}

}  // namespace

void add_compared_metrics(Study& study, const std::vector<std::string>& metrics, const Learner& learner) {
  if (metrics.empty()) return;
  if (study.setup.contains("precision"))
    refuse("--precision", "it waits for the win share alone, and not for a --metric", "Give --games in its place.");
  const std::vector<MatchSetup> sides = study.jobs.front().arms();
  const std::size_t own_jobs = study.jobs.size();
  std::vector<ComparedMetric> compared;
  for (const std::string& metric : metrics) {
    compared.push_back(compared_metric(metric, sides.at(0), sides.at(1), learner));
    for (const Probe* side : {&compared.back().a, &compared.back().b})
      std::ranges::move(side->jobs(study.jobs.front().games), std::back_inserter(study.jobs));
  }
  study.setup.update({{"metrics", metrics}, {"as_audited", bool(learner)}});
  study.conclude = [compared, own_jobs, own = study.conclude](const std::vector<Tally>& tallies, double alpha) {
    const Probe::Tallies own_tallies = std::span(tallies).first(own_jobs);
    Json results = own({own_tallies.begin(), own_tallies.end()}, alpha);
    const Probe::Tallies rest = std::span(tallies).subspan(own_jobs);
    results["metrics"] = metric_rows(compared, rest, alpha);
    const auto tests = static_cast<double>(results["metrics"].size());
    if (tests > 0 && tallies.back().games >= kFewestGamesToJudgeAMean)
      lead_with_moved_metrics(results, metric_rows(compared, rest, kStrictAlpha / tests));
    return results;
  };
}

bool names_no_player(const Options& options) {
  return !options.has("a") && !options.has("b") && !options.has("against");
}

void describe::add_compared_metrics(const JsonReader& setup, const JsonReader& results, Section& section) {
  if (!setup.has("metrics")) return;
  Table table{"", {"Metric", "A", "B", "A minus B"}};
  for (const JsonReader& row : each(results["metrics"])) {
    const Metric& metric = metric_at(row["path"].text());
    table.rows.push_back({row["path"].text(), figure(row["a"], metric.unit), figure(row["b"], metric.unit),
                          figure(row["difference"], metric.is_share() ? Unit::points : Unit::change)});
  }
  section.blocks.emplace_back(std::move(table));
  if (setup["as_audited"].flag() && std::ranges::any_of(texts(setup["metrics"]), is_of_audit))
    section.blocks.emplace_back(
        note("No player was named, so the audit's metrics were played by the audit's players."));
}

}  // namespace lifesim
