// The workbench's calls in WebAssembly. Each worker is one rank, and web/single/worker.js is the host.
#include "sim/run/packing.h"
#include "sim/workbench/calls.h"

#define LIFESIM_FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

// Waits for every rank's message, and gives the size of what there then is to take.
LIFESIM_FROM_HOST("exchange") std::size_t host_exchange(const char* message, std::size_t size);
LIFESIM_FROM_HOST("take") void host_take(char* into);
LIFESIM_FROM_HOST("tell") void host_tell(const char* json, std::size_t size);

namespace lifesim::workbench {
namespace {

std::string taken(std::size_t size) {
  std::string bytes(size, '\0');
  host_take(bytes.data());
  return bytes;
}

void tell(const Json& json) {
  const std::string line = line_of(json);
  host_tell(line.data(), line.size());
}

class WorkerCluster final : public Cluster {
 public:
  WorkerCluster(int rank, int size, bool can_wait) : rank_(rank), size_(size), can_wait_(can_wait) {}

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  bool keeps_in_step() const override { return true; }

  // The page adds a last part, which is empty until the user stops the run.
  std::vector<std::string> all_gather(const std::string& message) override {
    if (!can_wait_) return {message};
    std::vector<std::string> parts = unpacked(taken(host_exchange(message.data(), message.size())));
    stopped = !parts.back().empty();
    parts.pop_back();
    return parts;
  }

  std::atomic<bool> stopped{false};

 private:
  int rank_;
  int size_;
  bool can_wait_;  // or else it is alone
};

}  // namespace

// The call is waiting to be taken. A worker that `can_wait` hears of a stop even when it is alone.
__attribute__((export_name("answer"))) void answer_host(std::size_t size, int rank, int ranks, bool can_wait) {
  WorkerCluster cluster(rank, ranks, can_wait);
  tell(answer(taken(size), cluster, cluster.stopped, [&](const std::string& stage, double done) {
    tell({{"progress", {{"stage", stage}, {"done", done}}}});
    if (ranks == 1) cluster.all_gather("");
  }));
}

}  // namespace lifesim::workbench
