#include "sim/commands/tune/tuning.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "sim/commands/setup/variable.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::array<double, 3> kFirstSteps{0.3, 0.15, 0.07};
constexpr std::uint64_t kFreshGamesFactor = 10;
constexpr std::size_t kMostKnobs = 64;

std::uint64_t default_trial_games(const Probe& probe, int evaluations) {
  constexpr double kSearchSeconds = 40;
  constexpr double kRound = 720;
  const double games = kSearchSeconds / evaluations / probe.seconds_per_game();
  return static_cast<std::uint64_t>(kRound * std::clamp(std::floor(games / kRound), 1.0, 200.0));
}

}  // namespace

Tuning::Tuning(std::vector<Knob> knobs, MatchAt match_at, std::string metric, const Options& options)
    : knobs_(std::move(knobs)),
      match_at_(std::move(match_at)),
      metric_(std::move(metric)),
      evaluations_(12 + 6 * static_cast<int>(knobs_.size())) {
  if (knobs_.size() > kMostKnobs) refuse("tune", "that is past the limit of 64 values", "Name fewer with --vary.");
  for (auto knob = knobs_.begin(); knob != knobs_.end(); ++knob) {
    if (std::any_of(knobs_.begin(), knob, [&](const Knob& earlier) { return earlier.name == knob->name; })) {
      refuse("--vary", in_quotes(knob->name) + " is varied twice", "Give it one range.");
    }
  }
  for (const double end : {0.0, 1.0}) check_lineup(match_at_(values_at(Point(knobs_.size(), end))), "tune");
  games_ = options.has("games") ? options.games()
                                : default_trial_games(probe_at(start()), evaluations_ * kFirstSteps.size());
}

Point Tuning::start() const {
  Point values;
  for (const Knob& knob : knobs_) values.push_back(knob.start);
  return values;
}

bool Tuning::starts_in_range() const {
  return std::ranges::all_of(knobs_, [](const Knob& knob) { return knob.start >= knob.min && knob.start <= knob.max; });
}

// To about a thousandth of each range, so that the tuned file is readable and plays as the trials did.
Point Tuning::values_at(const Point& unit) const {
  Point values;
  for (const Knob& knob : knobs_) {
    const double width = knob.max - knob.min;
    const double step = std::max(std::pow(10.0, std::floor(std::log10(width)) - 3), knob.whole ? 1.0 : 1e-300);
    const double value = std::round((knob.min + width * unit[values.size()]) / step) * step;
    values.push_back(std::clamp(std::stod(plain_number(value)), knob.min, knob.max));
  }
  return values;
}

Json Tuning::setup() const {
  Json vary = Json::array();
  for (const Knob& knob : knobs_) vary.push_back({{"name", knob.name}, {"min", knob.min}, {"max", knob.max}});
  return {{"games", games_}, {"vary", std::move(vary)}};
}

Json Tuning::knobs_json(const Point& tuned) const {
  Json values = Json::array();
  for (const Knob& knob : knobs_)
    values.push_back(
        {{"name", knob.name}, {"from", knob.start}, {"to", tuned[values.size()]}, {"no_effect", knob.idle}});
  return values;
}

std::string Tuning::idle_warnings() const {
  std::string warnings;
  for (const Knob& knob : knobs_) {
    if (knob.idle) warnings += fmt::format(" Both ends of the range of {} gave the very same games.", knob.name);
  }
  return warnings;
}

void Tuning::find_idle_knobs(Runner& runner, const Point& values) {
  for (std::size_t index = 0; index < knobs_.size() && !runner.stopped(); ++index) {
    Knob& knob = knobs_[index];
    std::vector<Probe> probes;
    try {
      for (const double end : {knob.min, knob.max}) {
        Point at = values;
        at[index] = end;
        probes.push_back(probe_at(at));
      }
    } catch (const InputError&) {
      continue;  // that end is no valid edition beside the other values
    }
    const std::vector<Played> ends = play_probes(probes, games_, 0, runner, {"trying each range"});
    knob.idle = !runner.stopped() && std::ranges::equal(ends[0].tallies, ends[1].tallies, {}, tally_text, tally_text);
  }
}

std::vector<Point> Tuning::search(Runner& runner, const Cost& cost) {
  Point unit;
  for (const Knob& knob : knobs_) unit.push_back(std::clamp((knob.start - knob.min) / (knob.max - knob.min), 0.0, 1.0));
  std::vector<Point> found;
  for (const double step : kFirstSteps) {
    const std::uint64_t first_game = take_games(games_);
    std::map<Point, double> known;
    const auto trial = [&](const Point& at) {
      const auto [entry, is_new] = known.try_emplace(values_at(at));
      if (is_new) {
        const auto done = static_cast<double>(found.size() * evaluations_ + known.size() - 1);
        const double trials = static_cast<double>(kFirstSteps.size()) * evaluations_;
        entry->second =
            cost(play(runner, {entry->first}, games_, first_game, {"searching", done / trials, (done + 1) / trials})
                     .front());
      }
      return runner.stopped() ? std::nan("") : entry->second;
    };
    unit = minimise(trial, unit, step, evaluations_);
    found.push_back(values_at(unit));
  }
  return found;
}

std::vector<Played> Tuning::play(Runner& runner, const std::vector<Point>& points, std::uint64_t games,
                                 std::uint64_t first_game, const RunExtras& extras) const {
  std::vector<Probe> probes;
  probes.reserve(points.size());
  for (const Point& point : points) probes.push_back(probe_at(point));
  return play_probes(probes, games, first_game, runner, extras);
}

std::vector<Played> Tuning::play_each(Runner& runner, const std::vector<Point>& points, const std::string& label) {
  return play(runner, points, kFreshGamesFactor * games_, take_games(kFreshGamesFactor * games_), {label});
}

Tally Tuning::play_paired(Runner& runner, const std::vector<Point>& points, const std::string& label) {
  std::vector<MatchSetup> arms;
  arms.reserve(points.size());
  for (const Point& point : points) arms.push_back(match_at_(point));
  Job job = job_of(std::move(arms), kFreshGamesFactor * games_);
  job.first_game = take_games(job.games);
  return runner.run_one(job, label);
}

}  // namespace lifesim
