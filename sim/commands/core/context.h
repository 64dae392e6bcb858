// All of one run that is not pure. Nothing else is shared, so runs with a context each can go on at once.
#pragma once

#include "sim/input/json/json_file.h"
#include "sim/run/runner.h"

namespace lifesim {

class Context {
 public:
  Context(Cluster& ranks, const std::atomic<bool>* cancel) : cluster(ranks), cancelled(cancel) {}
  virtual ~Context() = default;

  // Each is called on the thread that called `run`. Until the work begins there is nothing to save.
  virtual void work_begins() {}
  virtual void show_progress(const std::string& /*stage*/, double /*done*/) {}
  virtual void work_ends() {}
  virtual void warn(const std::string& /*message*/) {}

  // Whether this is the rank that prints and writes.
  bool leads() const { return cluster.rank() == 0; }

  Cluster& cluster;
  const std::atomic<bool>* cancelled;  // may be null
  std::string command_line;            // for the result's record
  RowSink* rows = nullptr;             // takes the games in place of --games-out
  FilesRead files_read;
  std::vector<std::string> files_written;
  std::optional<Runner> runner;  // with its workers, once the input has been read
};

}  // namespace lifesim
