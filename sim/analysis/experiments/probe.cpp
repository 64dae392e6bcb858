#include "sim/analysis/experiments/probe.h"

#include <algorithm>

#include "sim/analysis/estimates/cost.h"
#include "sim/analysis/estimates/simulation.h"
#include "sim/analysis/experiments/course.h"
#include "sim/analysis/experiments/gains.h"
#include "sim/input/strategies/lineup.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::string_view kTurnsPerPlayer = "turns_per_player";
constexpr std::string_view kHalfwayLeader = "halfway_leader_wins";

bool is_of_course(std::string_view path) { return path == kTurnsPerPlayer || path == kHalfwayLeader; }

Probe course_probe(const std::string& path, const MatchSetup& match) {
  const Job job = path == kTurnsPerPlayer ? counting_turns(job_of({match}, 0)) : lead_job(match, false);
  const auto measure = [path, layout = job.detail](Probe::Tallies tallies, double alpha) {
    return std::vector<Measured>{{path, layout ? turns_per_player(*layout, tallies.front(), alpha)
                                               : lead_at(kHalfWay, tallies.front(), alpha).wins}};
  };
  return {{job}, measure, true};
}

Probe plain_probe(const std::string& path, const MatchSetup& match) {
  const Job job = job_of({match}, 0);
  const auto measure = [blank = estimates_at(basic_results(match, Tally(job.shape), kUsualAlpha), path),
                        seating = match.seating](Probe::Tallies tallies, double alpha) {
    std::vector<Measured> found = blank;
    for (Measured& each : found)
      each.estimate = basic_estimate(ArmMeans(tallies.front(), 0, seating), each.path, alpha);
    return found;
  };
  return {{job}, measure, true};
}

Probe results_probe(const std::string& path, const std::vector<Job>& jobs, const Conclusion& conclude) {
  const auto measure = [path, conclude](Probe::Tallies tallies, double alpha) {
    return estimates_at(conclude({tallies.begin(), tallies.end()}, alpha), path);
  };
  return {jobs, measure, true};
}

Probe any_probe(const std::string& path, const MatchSetup& match, bool detail) {
  if (topic_of(path)) return gain_probe(path, match);
  if (is_of_course(path)) return course_probe(path, match);
  if (is_basic(path)) return plain_probe(path, match);
  const Job job = simulation_job(match, 0, detail || path.starts_with("detail."));
  return results_probe(path, {job}, [match, job](const std::vector<Tally>& tallies, double alpha) {
    return simulation_results(match, job, tallies.front(), alpha);
  });
}

// Over the paths of A that B has too.
Probe difference_probe(const Probe& a, const Probe& b) {
  std::vector<Job> jobs = a.jobs(0);
  for (const Job& job : b.jobs(0)) jobs.push_back(job);
  const auto measure = [a, b](Probe::Tallies tallies, double alpha) {
    const std::vector<Measured> of_b = b.measure(tallies.subspan(a.job_count()), alpha);
    std::vector<Measured> found;
    for (const Measured& of_a : a.measure(tallies.first(a.job_count()), alpha)) {
      if (const auto same = std::ranges::find(of_b, of_a.path, &Measured::path); same != of_b.end())
        found.push_back({of_a.path, difference_of(of_a.estimate, same->estimate)});
    }
    return found;
  };
  return {std::move(jobs), measure, true};
}

}  // namespace

Probe::Probe(std::vector<Job> jobs, Measure measure, bool plays_table)
    : jobs_(std::move(jobs)), measure_(std::move(measure)), plays_table_(plays_table) {
  for (const Measured& found : measure_(blank_tallies(jobs_), kUsualAlpha)) paths_.push_back(found.path);
}

std::vector<Tally> blank_tallies(const std::vector<Job>& jobs) {
  std::vector<Tally> blank;
  blank.reserve(jobs.size());
  for (const Job& job : jobs) blank.emplace_back(job.shape);
  return blank;
}

std::vector<Job> Probe::jobs(std::uint64_t games, std::uint64_t first_game) const {
  std::vector<Job> sized = jobs_;
  for (Job& job : sized) {
    job.games = games;
    job.first_game = first_game;
  }
  return sized;
}

double Probe::seconds_per_game() const {
  constexpr double kCostOfWatching = 4;  // times that of a game alone
  double seconds = 0;
  for (const Job& job : jobs_)
    seconds += job.shape.arms * (job.detail ? kCostOfWatching : 1) / games_in_seconds(job.arms().front(), 1);
  return seconds;
}

// What no game reached, such as a late round, drops out of a result, and what is listed only if it happened joins it.
std::vector<Measured> Probe::measure(Tallies tallies, double alpha) const {
  std::vector<Measured> found = measure_(tallies, alpha);
  if (std::ranges::equal(found, paths_, {}, &Measured::path)) return found;
  std::vector<Measured> aligned;
  for (const std::string& path : paths_) {
    const auto same = std::ranges::find(found, path, &Measured::path);
    aligned.push_back(same == found.end() ? Measured{path} : *same);
  }
  return aligned;
}

Probe probe_of(const std::string& metric, const MatchSetup& match, const std::string& where, bool detail) {
  const std::string path(without_root(metric));
  Probe probe = any_probe(path, match, detail);
  if (!probe.paths().empty()) return probe;
  std::vector<std::string> known = gain_paths(match);
  if (topic_of(path) &&
      std::ranges::none_of(known, [&](const std::string& other) { return topic_of(other) == topic_of(path); })) {
    refuse(where, "the metric " + in_quotes(metric) + " matches no estimate",
           in_quotes(match.edition->name) + " has no " + path.substr(0, path.find('.')) + " to measure.");
  }
  known.insert(known.end(), {std::string(kTurnsPerPlayer), std::string(kHalfwayLeader)});
  const Job job = simulation_job(match, 0, true);
  for (std::string& other : estimate_paths(simulation_results(match, job, Tally(job.shape), kUsualAlpha)))
    known.push_back(std::move(other));
  refuse_metric(metric, known, where, match.edition->name);
}

Probe probe_of(const std::string& metric, const std::vector<Job>& jobs, const Conclusion& conclude,
               const std::string& where) {
  Probe probe = results_probe(metric, jobs, conclude);
  if (probe.paths().empty()) refuse_metric(metric, estimate_paths(conclude(blank_tallies(jobs), kUsualAlpha)), where);
  return probe;
}

Probe probe_of(const std::string& metric, MatchSetup a, MatchSetup b, const Learner& learner,
               const std::string& where) {
  const std::string_view whole = without_root(metric);
  const std::string side(whole.substr(0, whole.find('.') + 1));
  const std::string path(whole.substr(side.size()));
  if (side != "a." && side != "b." && side != "difference.") {
    refuse(where, "the metric " + in_quotes(metric) + " matches no estimate of a comparison",
           "Put 'difference.', 'a.' or 'b.' before it.");
  }
  if (learner) {
    a = audited_match(path, a, learner);
    b = audited_match(path, b, learner);
  }
  const Probe inner = side == "difference." ? difference_probe(probe_of(path, a, where), probe_of(path, b, where))
                                            : probe_of(path, side == "a." ? a : b, where);
  if (inner.paths().empty()) refuse(where, "A and B share nothing that " + in_quotes(metric) + " matches", "");
  const auto measure = [inner, side](Probe::Tallies tallies, double alpha) {
    std::vector<Measured> found = inner.measure(tallies, alpha);
    for (Measured& each : found) each.path.insert(0, side);
    return found;
  };
  return {inner.jobs(0), measure, false};
}

bool is_of_audit(const std::string& metric) {
  return topic_of(without_root(metric)) || is_of_course(without_root(metric));
}

MatchSetup audited_match(const std::string& metric, const MatchSetup& match, const Learner& learner) {
  if (!is_of_audit(metric)) return match;
  const StrategySource player = load_strategy(kLearned, *match.edition, {}, learner);
  MatchSetup table = table_of(player, static_cast<int>(default_lineup(*match.edition).size()), match);
  const std::optional<Topic> topic = topic_of(without_root(metric));
  if (topic == Topic::skill || (topic == Topic::decisions && keeps_own_route(*match.edition->spec)))
    table.lineup.front() = player;
  return table;
}

std::vector<Played> play_probes(std::span<const Probe> probes, std::uint64_t games, std::uint64_t first_game,
                                Runner& runner, const RunExtras& extras) {
  std::vector<Job> jobs;
  for (const Probe& probe : probes) std::ranges::move(probe.jobs(games, first_game), std::back_inserter(jobs));
  std::vector<Tally> tallies = runner.run(jobs, extras);
  std::vector<Played> by_probe;
  auto next = std::make_move_iterator(tallies.begin());
  for (const Probe& probe : probes) {
    by_probe.push_back({probe, {next, next + probe.job_count()}});
    next += probe.job_count();
  }
  return by_probe;
}

}  // namespace lifesim
