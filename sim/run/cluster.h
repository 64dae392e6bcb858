#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

namespace lifesim {

struct Ending {
  int status = 0;
  std::string message;  // of a failure
};

// Processes that run the same command and share its games. On its own, this class is a cluster of one.
class Cluster {
 public:
  virtual ~Cluster() = default;
  virtual int rank() const { return 0; }
  virtual int size() const { return 1; }
  // This rank's part of the cores that it may use, when other ranks may use them too.
  virtual int own_cores(int allowed) const { return allowed; }
  // Whether all ranks have one cache, and see an interrupt at the same moment. Only then can they learn together.
  virtual bool keeps_in_step() const { return false; }
  // Ranks on one machine take their blocks from one counter, as threads do, so that none waits for another.
  virtual int machine_of(int rank) const { return rank; }
  // That counter, at zero, for a round that will end in all_gather. Null when no other rank shares it.
  virtual std::atomic<std::uint64_t>* counter_for_round() { return nullptr; }
  // Every rank's message, in rank order. Each rank must call it.
  virtual std::vector<std::string> all_gather(const std::string& message) { return {message}; }
  // How the run ended as a whole. Each rank must call it last; one that has failed thereby stops the others.
  virtual Ending agree_on(Ending own) { return own; }
};

}  // namespace lifesim
