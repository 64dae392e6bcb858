// Plays stretches of games on threads of its own.
#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <thread>

#include "sim/ledger/ledger.h"
#include "sim/run/job.h"
#include "sim/run/thread_pool.h"

namespace lifesim {

// One arm of a job, ready to play.
struct BoundArm {
  std::shared_ptr<const Match> match;  // arms that differ only in their treatments share one, and share batches
  Treatment treatment;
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

  // `all_threads` take blocks from `shared_counter`, if there is one, and each process tallies those that it took. Once
  // `cancelled` is set, what comes back is incomplete.
  void play(std::vector<Stretch>& stretches, const std::atomic<bool>& cancelled, int all_threads,
            std::atomic<std::uint64_t>* shared_counter);
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task) { pool_.for_each(count, task); }
  int threads() const { return pool_.threads(); }
  // How many distinct threads have played games so far.
  int threads_used() const { return static_cast<int>(used_.size()); }

 private:
  ThreadPool pool_;
  std::vector<Ledger> ledgers_;  // one for each thread, whose memory serves every round
  std::mutex mutex_;
  std::set<std::thread::id> used_;
};

}  // namespace lifesim
