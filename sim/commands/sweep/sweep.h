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
  Learner learner;

  std::string level_phrase() const;
  Json setup() const;
};

// The games of a sweep's points or boards. Job N plays table N as it stands, and all that the metric needs besides
// comes after the last of those.
class SweepTables {
 public:
  explicit SweepTables(SweepTarget target);

  // `match` is called whenever the table is needed, so that ten thousand boards are never in memory together.
  void add(const std::function<MatchSetup()>& match, int players, std::uint64_t first_game = 0);
  std::vector<Job> jobs() const;
  std::size_t size() const { return tables_.size(); }

  // Each takes the tallies of all the jobs.
  Estimate measured(std::size_t table, const std::vector<Tally>& tallies, double alpha) const;
  // The estimate as it is set against the level, allowing for unfinished games.
  Estimate judged(const Estimate& estimate, std::size_t table, const std::vector<Tally>& tallies) const;
  // Those that the table's metric rests on.
  std::vector<Tally> tallies_of(std::size_t table, const std::vector<Tally>& tallies) const;

 private:
  struct Table {
    std::function<MatchSetup()> match;
    Job job;
    bool measures = true;  // the job is the metric's first
    std::size_t first_extra = 0;
    std::size_t extras = 0;
  };

  SweepTarget target_;
  bool is_basic_;
  std::vector<Table> tables_;
  std::vector<Job> extra_jobs_;
};

Study sweep_study(Options& options);
Study stored_sweep_study(const JsonReader& setup);

// The two kinds of sweep. `vary` holds one or two --vary words.
Study sweep_values(SweepTarget target, const std::vector<std::string>& vary);
Study sweep_boards(const SweepTarget& target, std::uint64_t boards, double jitter);

namespace describe {
void sweep(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
