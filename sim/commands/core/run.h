// The commands that give a result.
#pragma once

#include <atomic>

#include "sim/cli/arguments.h"
#include "sim/run/cluster.h"

namespace lifesim {

enum ExitStatus { kDone = 0, kCheckFailed = 1, kBadInput = 2, kCheckUndecided = 3, kFault = 4, kInterrupted = 130 };

struct Process {
  Cluster& cluster;
  const std::atomic<bool>& interrupted;
  std::string command_line;

  // The rank that prints and writes.
  bool leads() const { return cluster.rank() == 0; }
};

ExitStatus run_result_command(Invocation& invocation, const Process& process);

}  // namespace lifesim
