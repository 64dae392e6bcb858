#pragma once

#include <string>
#include <vector>

namespace lifesim {

// Processes that run the same command and share its games. On its own, this class is a cluster of one.
class Cluster {
 public:
  virtual ~Cluster() = default;
  virtual int rank() const { return 0; }
  virtual int size() const { return 1; }
  // The ranks on this machine, which share its cores.
  virtual int neighbours() const { return 1; }
  // Every rank's message, in rank order. Each rank must call it.
  virtual std::vector<std::string> all_gather(const std::string& message) { return {message}; }
};

}  // namespace lifesim
