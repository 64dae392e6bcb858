#include "sim/mpi/mpi_cluster.h"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <stdexcept>

namespace lifesim {
namespace {

constexpr int kStillPlaying = -1;

int count_sharers() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int neighbours = 0;
  MPI_Comm_size(machine, &neighbours);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> all(neighbours);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
  MPI_Comm_free(&machine);
  int sharers = 0;
  for (cpu_set_t& other : all) {
    CPU_AND(&other, &other, &own);
    sharers += CPU_COUNT(&other) > 0;
  }
  return std::max(sharers, 1);
}

}  // namespace

MpiCluster::MpiCluster() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  sharers_ = count_sharers();
}

MpiCluster::~MpiCluster() { MPI_Finalize(); }

int MpiCluster::own_cores(int allowed) const { return std::max(1, allowed / sharers_); }

std::vector<std::string> MpiCluster::exchange(int status, const std::string& message) {
  struct Header {
    int status;
    int length;
  };
  const Header own{status, static_cast<int>(message.size())};
  std::vector<Header> headers(size_);
  MPI_Allgather(&own, 2, MPI_INT, headers.data(), 2, MPI_INT, MPI_COMM_WORLD);
  std::vector<int> lengths;
  std::vector<int> offsets{0};
  for (const Header& header : headers) {
    lengths.push_back(header.length);
    offsets.push_back(offsets.back() + header.length);
  }
  std::string all(offsets.back(), '\0');
  MPI_Allgatherv(message.data(), own.length, MPI_CHAR, all.data(), lengths.data(), offsets.data(), MPI_CHAR,
                 MPI_COMM_WORLD);

  // The first failure stands for the run, or else the ending of the first rank to end.
  std::vector<std::string> messages;
  for (int rank = 0; rank < size_; ++rank) {
    const std::string& part = messages.emplace_back(all, offsets[rank], lengths[rank]);
    if (headers[rank].status == kStillPlaying || (ending_ && (part.empty() || !ending_->message.empty()))) continue;
    ending_ = {headers[rank].status, rank == 0 || part.empty() ? part : "rank " + std::to_string(rank) + ": " + part};
  }
  return messages;
}

std::vector<std::string> MpiCluster::all_gather(const std::string& message) {
  std::vector<std::string> messages = exchange(kStillPlaying, message);
  if (ending_) throw std::runtime_error("another rank has ended");
  return messages;
}

Ending MpiCluster::agree_on(Ending own) {
  if (!ending_) exchange(own.status, own.message);
  return *ending_;
}

}  // namespace lifesim
