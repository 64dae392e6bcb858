#include "sim/analysis/search/evaluator.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/core/errors.h"
#include "sim/analysis/estimates/cost.h"
#include "sim/analysis/estimates/unfinished.h"

namespace lifesim::search {
namespace {

constexpr double kSecondsToMeasure = 4;  // on one core, by Probe's rough count
constexpr double kUnbounded = std::numeric_limits<double>::infinity();
// A margin covers the error of the search's own measurement, and leaves room for a check of so many times its games to
// be decided.
constexpr double kErrorsOfSearch = 2;
constexpr double kErrorsOfCheck = 5;
constexpr double kGamesOfCheck = 8;

std::size_t readings_of(const Probe& probe) {
  std::size_t count = 1;
  for (const Measured& found : probe.measure(blank_tallies(probe.jobs(0))))
    count += std::max<std::size_t>(found.parts.size(), 1);
  return count;
}

// By the interval, since a rare event may show no variance yet.
double error_of(const Measured& found) {
  const double error = found.parts.empty() ? reach_of(found.estimate) / 2 : found.estimate.se.value_or(0);
  return std::isfinite(error) ? error : 0;
}

// The distance that matters to a goal. A range such as 0 to 20 turns is wider than that.
double room_of(const Allowed& allowed, const Measured& found) {
  const Metric& metric = metric_at(found.path);
  const double size = metric.is_share() ? 0.1 : 0.15 * std::abs(found.estimate.value.value_or(0));
  return size > 0 && metric.unit != Unit::change ? std::min(size, allowed.high - allowed.low)
                                                 : allowed.high - allowed.low;
}

}  // namespace

Evaluator::Evaluator(std::vector<Check> checks, Space space, Learner learner, std::optional<std::uint64_t> games)
    : checks_(std::move(checks)),
      space_(std::move(space)),
      learner_(std::move(learner)),
      players_(checks_.size()),
      games_asked_(games),
      offsets_{0},
      games_(checks_.size()) {
  for (const Check& check : checks_) {
    offsets_.push_back(offsets_.back() + readings_of(check.probe));
    next_game_ = std::max(next_game_, check.cap);  // past those that `check` plays
  }
  if (learner_) take_players_from(space_.start());
}

bool Evaluator::take_players_from(const Setting& setting) {
  for (const std::size_t goal : tunable()) {
    players_[goal] = nullptr;
    checks_[goal].probe_on(space_.edition_at(setting), [&](const Edition& edition) {
      Json learned = learner_(edition);
      if (players_[goal].is_null()) players_[goal] = learned;
      return learned;
    });
  }
  const bool plays = std::ranges::any_of(players_, [](const Json& player) { return !player.is_null(); });
  if (plays) known_.clear();
  return plays;
}

GoalSet Evaluator::tunable() const {
  GoalSet goals;
  for (std::size_t goal = 0; goal < checks_.size(); ++goal) {
    if (checks_[goal].probe_on) goals.push_back(goal);
  }
  return goals;
}

// Games go as noise over the square root of cost, which makes the sum of the squared margins least.
void Evaluator::share_out_games(Runner& runner) {
  constexpr double kMostPilotGames = 2880;
  constexpr double kMostNoise = 200;     // one game's, in rooms
  constexpr double kErrorsInARoom = 90;  // beyond which more games would change nothing printable
  const GoalSet goals = tunable();
  std::vector<double> noise;
  std::vector<double> seconds;
  double all_weights = 0;
  for (const std::size_t goal : games_asked_ ? GoalSet{} : goals) {
    const Check& check = checks_[goal];
    seconds.push_back(check.probe.seconds_per_game());
    const std::uint64_t games = in_whole_rounds(std::min(kMostPilotGames, 1 / seconds.back()));
    const Found pilot = play(runner, {check.probe}, {games}, take_games(games), {"sizing up the goals"}).front();
    double most = 1;
    for (std::size_t index = 0; index < pilot.estimates.size(); ++index) {
      const Measured& found = pilot.estimates[index];
      most = std::max(most, error_of(found) * std::sqrt(games) / room_of(check.allowed[index], found));
    }
    noise.push_back(std::min(most, kMostNoise));
    all_weights += noise.back() * std::sqrt(seconds.back());
  }
  for (std::size_t index = 0; index < goals.size(); ++index) {
    games_[goals[index]] =
        games_asked_
            ? *games_asked_
            : in_whole_rounds(std::min({kSecondsToMeasure * noise[index] / std::sqrt(seconds[index]) / all_weights,
                                        std::pow(kErrorsInARoom * noise[index], 2),
                                        kGamesOfCheck * static_cast<double>(checks_[goals[index]].cap)}));
  }
  measured_from_ = take_games(std::ranges::max(games_));
}

void Evaluator::start_afresh() {
  known_.clear();
  measured_from_ = take_games(std::ranges::max(games_));
  caution_ *= 1.5;
}

std::vector<Probe> Evaluator::probes_at(const Setting& setting, const GoalSet& goals) const {
  const EditionPtr edition = space_.edition_at(setting);
  if (!edition) return {};
  std::vector<Probe> probes;
  try {
    for (const std::size_t goal : goals) {
      const Probe& probe = probes.emplace_back(
          checks_[goal].probe_on(edition, [&](const Edition& /*edition*/) { return players_[goal]; }));
      if (probe.paths() != checks_[goal].probe.paths() || readings_of(probe) != offsets_[goal + 1] - offsets_[goal])
        return {};
    }
  } catch (const InputError&) {
    return {};
  }
  return probes;
}

Readings Evaluator::measure(Runner& runner, const Setting& setting, const GoalSet& goals, const RunExtras& extras) {
  GoalSet unknown = goals;
  std::erase_if(unknown, [&](std::size_t goal) { return known_.contains({setting, goal}); });
  if (!unknown.empty()) {
    const std::vector<Probe> probes = probes_at(setting, unknown);
    if (probes.empty()) return {};
    std::vector<std::uint64_t> games;
    for (const std::size_t goal : unknown) games.push_back(games_[goal]);
    const std::vector<Found> found = play(runner, probes, games, measured_from_, extras);
    for (std::size_t index = 0; index < unknown.size(); ++index) known_[{setting, unknown[index]}] = found[index];
  }
  Readings readings(reading_count(), std::nan(""));
  for (const std::size_t goal : goals) fill(goal, known_.at({setting, goal}), readings);
  return readings;
}

const std::vector<Measured>& Evaluator::measured(const Setting& setting, std::size_t goal) const {
  return known_.at({setting, goal}).estimates;
}

std::vector<Objective> Evaluator::objectives(const Setting& setting, const GoalSet& goals) const {
  std::vector<Objective> objectives;
  for (const std::size_t goal : goals) {
    const std::vector<Measured>& found = measured(setting, goal);
    std::size_t first = offsets_[goal];
    for (std::size_t index = 0; index < found.size(); ++index) {
      objectives.push_back(objective_of(goal, checks_[goal].allowed[index], found[index]));
      objectives.back().first = first;
      objectives.back().pull = checks_[goal].weight;
      objectives.back().limit = checks_[goal].limit;
      first = objectives.back().end();
    }
    // No check passes while most games are unfinished.
    if (is_mostly_unfinished(checks_[goal].metric, 1)) objectives.push_back({goal, first, 0, -kUnbounded, 0.5, 0.1});
  }
  return objectives;
}

Objective Evaluator::objective_of(std::size_t goal, const Allowed& allowed, const Measured& found) const {
  const Metric& metric = metric_at(found.path);
  const bool starts_at_zero = metric.unit == Unit::share || metric.role == Metric::Role::spread;
  Objective objective{goal, 0, found.parts.size(), starts_at_zero && allowed.low <= 0 ? -kUnbounded : allowed.low,
                      metric.is_share() && allowed.high >= 1 ? kUnbounded : allowed.high};
  const double games_of_check =
      std::min(kGamesOfCheck, static_cast<double>(checks_[goal].cap) / static_cast<double>(games_[goal]));
  const double wanted = caution_ * error_of(found) * (kErrorsOfSearch + kErrorsOfCheck / std::sqrt(games_of_check));
  const double widest = (std::isfinite(objective.high - objective.low) ? 0.45 : 0.7) * (allowed.high - allowed.low);
  objective.margin = std::max({std::min(wanted, widest), room_of(allowed, found) / 200, 1e-9});
  if (checks_[goal].is_a_target)
    objective = {
        goal, 0, found.parts.size(), allowed.low, allowed.high, std::max((allowed.high - allowed.low) / 2, 1e-9)};
  return objective;
}

std::vector<Readings> Evaluator::sample(Runner& runner, const std::vector<std::vector<Probe>>& settings,
                                        const GoalSet& goals, double share, const RunExtras& extras) {
  std::vector<Probe> probes;
  std::vector<std::uint64_t> games;
  for (const std::vector<Probe>& of_setting : settings) {
    probes.insert(probes.end(), of_setting.begin(), of_setting.end());
    for (const std::size_t goal : goals) games.push_back(in_whole_rounds(share * static_cast<double>(games_[goal])));
  }
  const std::vector<Found> found = play(runner, probes, games, take_games(std::ranges::max(games)), extras);
  std::vector<Readings> readings(settings.size(), Readings(reading_count(), std::nan("")));
  for (std::size_t index = 0; index < found.size(); ++index)
    fill(goals[index % goals.size()], found[index], readings[index / goals.size()]);
  return readings;
}

std::vector<Evaluator::Found> Evaluator::play(Runner& runner, const std::vector<Probe>& probes,
                                              const std::vector<std::uint64_t>& games, std::uint64_t first_game,
                                              const RunExtras& extras) {
  std::vector<Job> jobs;
  for (std::size_t index = 0; index < probes.size(); ++index)
    std::ranges::move(probes[index].jobs(games[index], first_game), std::back_inserter(jobs));
  const std::vector<Tally> tallies = runner.run(jobs, extras);
  std::vector<Found> found;
  Probe::Tallies rest = tallies;
  for (const Probe& probe : probes) {
    const Probe::Tallies own = rest.first(probe.job_count());
    found.push_back({probe.measure(own), most_unfinished(own).value});
    rest = rest.subspan(own.size());
  }
  return found;
}

void Evaluator::fill(std::size_t goal, const Found& found, Readings& readings) const {
  auto next = readings.begin() + static_cast<std::ptrdiff_t>(offsets_[goal]);
  for (const Measured& each : found.estimates) {
    if (each.parts.empty()) *next++ = each.estimate.value.value_or(std::nan(""));
    next = std::ranges::copy(each.parts, next).out;
  }
  *next = found.unfinished;
}

}  // namespace lifesim::search
