#pragma once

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
  std::vector<std::string> all_gather(const std::string& message) override;
  Ending agree_on(Ending own) override;

 private:
  std::vector<std::string> exchange(int status, const std::string& message);

  int rank_ = 0;
  int size_ = 1;
  int sharers_ = 1;  // ranks on this machine whose cores overlap with this one's, itself included
  std::optional<Ending> ending_;
};

}  // namespace lifesim
