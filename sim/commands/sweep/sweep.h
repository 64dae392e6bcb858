// How does a result move with one or two numbers, and does it hold on boards like this one?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command sweep_command();

// What a sweep watches at each point or board.
struct SweepTarget {
  MatchSetup match;
  std::uint64_t games = 0;
  std::string metric;
  std::optional<double> level;
  std::string path;  // the metric, spelt out

  Estimate measured(const Tally& tally, double alpha) const;
  // The estimate as it is set against the level, allowing for the tally's unfinished games.
  Estimate judged(const Estimate& estimate, const Tally& tally) const;
  std::string level_phrase() const;
  Json setup() const;
};

Study sweep_study(Options& options);
Study stored_sweep_study(const JsonReader& setup);

// The two kinds of sweep. `vary` holds one or two --vary words.
Study sweep_values(const SweepTarget& target, const std::vector<std::string>& vary);
Study sweep_boards(const SweepTarget& target, std::uint64_t boards, double jitter);

namespace describe {
void sweep(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
