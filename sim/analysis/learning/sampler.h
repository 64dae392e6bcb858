// Finds decisions in play, and plays two options of each out to the end. What it gives rests on the seed alone.
#pragma once

#include "sim/analysis/learning/scout.h"
#include "sim/run/runner.h"

namespace lifesim::learning {

// By decision, then Sequel.
using Findings = std::vector<BySequel<Comparisons>>;
using Scorers = std::vector<BySequel<std::optional<Program>>>;

struct Practice {
  MatchSetup match;
  bool all_play_alike = false;  // and so all are watched, and not just the first player
};

class Sampler {
 public:
  Sampler(const std::vector<Subject>& subjects, Runner& runner);

  // Plays about that many games, whole or from a position, at the tables in turn. Without `scorers` it takes close and
  // clear calls alike, and every sequel is kPlayOn. What it gives after an interruption must be thrown away.
  Findings compare(const std::vector<Practice>& tables, std::uint64_t games, const Scorers* scorers,
                   const RunExtras& progress);

  // Mostly of the latest games.
  const Census& census() const { return census_; }
  // Whether a refusal is mostly followed by the same offer a turn later, and taking it mostly ends the offers.
  bool is_standing_offer(std::size_t decision) const;

 private:
  struct BoundTable;
  struct Batch;

  std::vector<Brief> briefs_for(const Scorers* scorers) const;
  std::vector<Find> scout(const BoundTable& table, const std::vector<Brief>& briefs, int games);
  void line_up(BoundTable& table, std::vector<Find> finds, int rollouts, std::vector<Batch>& batches);
  void play_out(std::vector<Batch> batches, int rollouts, Findings& found);
  std::uint64_t take_batches(std::uint64_t count);

  const std::vector<Subject>& subjects_;
  Runner& runner_;
  Census census_;
  std::vector<double> stakes_;  // by decision: the mean size of a gain
  std::uint64_t next_game_;
};

}  // namespace lifesim::learning
