#pragma once

#include <mpi.h>

#include <optional>

#include "sim/run/cluster.h"

namespace lifesim {

// Every exchange carries each rank's ending, if it has ended, so a rank that fails never leaves the others waiting.
class MpiCluster final : public Cluster {
 public:
  MpiCluster();
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;
  ~MpiCluster() override;

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int own_cores(int allowed) const override;
  int machine_of(int rank) const override { return machines_[rank]; }
  std::atomic<std::uint64_t>* counter_for_round() override;
  std::vector<std::string> all_gather(const std::string& message) override;
  Ending agree_on(Ending own) override;

 private:
  void share_counters(MPI_Comm machine);
  std::vector<std::string> exchange(int status, const std::string& message);

  int rank_ = 0;
  int size_ = 1;
  int sharers_ = 1;            // ranks on this machine whose cores overlap with this one's, itself included
  std::vector<int> machines_;  // each rank's, as the lowest rank on it
  MPI_Win window_ = MPI_WIN_NULL;
  std::atomic<std::uint64_t>* counters_ = nullptr;  // two, in memory that this machine's ranks share
  int rounds_ = 0;
  std::optional<Ending> ending_;
};

}  // namespace lifesim
