// Plays stretches of games in a TBB arena of its own.
#pragma once

#include <memory>

#include "sim/run/job.h"

namespace lifesim {

// The cores that CPU affinity and any container quota allow this process.
int allowed_cores();
// The cores that the quota files under a cgroup root allow; 0 for no limit. `groups` is /proc/self/cgroup's text.
int quota_cores(const std::string& cgroup_root, const std::string& groups);

// As many of `wanted` as any limit on this process's memory leaves room for, and at least one.
int threads_that_fit(int wanted);

// One arm of a job, ready to play.
struct BoundArm {
  std::unique_ptr<Match> match;
  Experimenter experimenter;
  bool is_forced = false;
  std::optional<LedgerLayout> ledger;  // when its games are recorded
  std::vector<ColumnSource> columns;   // when they are rows
};

struct Stretch {
  const Job* job = nullptr;
  std::span<const BoundArm> arms;
  RowSink* rows = nullptr;
  std::uint64_t first = 0;
  std::uint64_t games = 0;
  std::uint64_t block = 1;  // the games that a thread takes at a time

  Tally tally;
  double seconds = 0;                          // summed over threads
  std::vector<std::vector<RowBlock>> written;  // by block, then by batch
};

class Workers {
 public:
  explicit Workers(int threads);
  ~Workers();

  // `all_threads` take blocks from `shared_counter`, if there is one, and each process tallies those that it took. Once
  // `cancelled` is set, what comes back is incomplete.
  void play(std::vector<Stretch>& stretches, const std::atomic<bool>& cancelled, int all_threads,
            std::atomic<std::uint64_t>* shared_counter);
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);
  int threads() const;
  // How many distinct threads have played games so far.
  int threads_used() const;

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace lifesim
