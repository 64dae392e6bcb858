// The search that both kinds of tuning share.
#pragma once

#include "sim/commands/metrics/probe.h"
#include "sim/commands/tune/optimiser.h"

namespace lifesim {

// One number being tuned.
struct Knob {
  std::string name;
  double start = 0;
  double min = 0;
  double max = 0;
  bool whole = false;
  bool idle = false;  // the two ends of its range gave the very same games
};

// The optimiser, the choice among its finds, and the report each get games that the others never saw.
class Tuning {
 public:
  using MatchAt = std::function<MatchSetup(const Point& values)>;
  using Cost = std::function<double(const Played&)>;

  // Each trial plays what `metric` needs.
  Tuning(std::vector<Knob> knobs, MatchAt match_at, std::string metric, const Options& options);

  Point start() const;
  bool starts_in_range() const;
  MatchSetup match_at(const Point& values) const { return match_at_(values); }
  Json setup() const;
  Json knobs_json(const Point& tuned) const;
  // A sentence, with its leading space, for each knob that changed no game.
  std::string idle_warnings() const;

  // Descends in stages, each with shorter steps than the last and on new games. Gives the end of each stage.
  // After an interruption the last is the best so far.
  std::vector<Point> search(Runner& runner, const Cost& cost);
  // Marks the knobs that are idle, with the others at `values`.
  void find_idle_knobs(Runner& runner, const Point& values);
  // Plays each of the points on one set of fresh games, many more than a trial has.
  std::vector<Played> play_each(Runner& runner, const std::vector<Point>& points, const std::string& label);
  // The same as arms of one job, for their differences from the first.
  Tally play_paired(Runner& runner, const std::vector<Point>& points, const std::string& label);

 private:
  Point values_at(const Point& unit) const;
  Probe probe_at(const Point& values) const { return probe_of(metric_, match_at_(values), "--metric"); }
  std::vector<Played> play(Runner& runner, const std::vector<Point>& points, std::uint64_t games,
                           std::uint64_t first_game, const RunExtras& extras) const;
  std::uint64_t take_games(std::uint64_t games) { return std::exchange(next_game_, next_game_ + games); }

  std::vector<Knob> knobs_;
  MatchAt match_at_;
  std::string metric_;
  int evaluations_;  // in each stage
  std::uint64_t games_;
  std::uint64_t next_game_ = 0;
};

}  // namespace lifesim
