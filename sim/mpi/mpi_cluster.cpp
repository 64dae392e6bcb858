#include "sim/mpi/mpi_cluster.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>

namespace lifesim {
namespace {

constexpr int kStillPlaying = -1;

int count_sharers(MPI_Comm machine) {
  int neighbours = 0;
  MPI_Comm_size(machine, &neighbours);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> all(neighbours);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
  int sharers = 0;
  for (cpu_set_t& other : all) {
    CPU_AND(&other, &other, &own);
    sharers += CPU_COUNT(&other) > 0;
  }
  return std::max(sharers, 1);
}

// MPI's own wait spins, which would take a core from the first rank while it writes the result.
void doze_until_done(MPI_Request request) {
  using namespace std::chrono_literals;
  const auto doze_from = std::chrono::steady_clock::now() + 2ms;  // longer than the usual wait at the end of a round
  for (int done = 0; MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;) {
    if (std::chrono::steady_clock::now() > doze_from) std::this_thread::sleep_for(200us);
  }
}

}  // namespace

MpiCluster::MpiCluster() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  sharers_ = count_sharers(machine);
  share_counters(machine);
  MPI_Comm_free(&machine);
}

void MpiCluster::share_counters(MPI_Comm machine) {
  using Counter = std::atomic<std::uint64_t>;
  static_assert(Counter::is_always_lock_free, "only then does it work across processes");
  int first_rank = rank_;
  MPI_Bcast(&first_rank, 1, MPI_INT, 0, machine);
  MPI_Aint bytes = first_rank == rank_ ? 2 * sizeof(Counter) : 0;
  int unit = 1;
  void* memory = nullptr;
  MPI_Comm_set_errhandler(machine, MPI_ERRORS_RETURN);
  int shared = MPI_Win_allocate_shared(bytes, unit, MPI_INFO_NULL, machine, static_cast<void*>(&memory), &window_) ==
               MPI_SUCCESS;
  MPI_Comm_set_errhandler(machine, MPI_ERRORS_ARE_FATAL);
  if (shared != 0) {
    MPI_Win_set_errhandler(window_, MPI_ERRORS_RETURN);
    shared = MPI_Win_shared_query(window_, 0, &bytes, &unit, static_cast<void*>(&memory)) == MPI_SUCCESS;
  } else {
    window_ = MPI_WIN_NULL;
  }
  MPI_Allreduce(MPI_IN_PLACE, &shared, 1, MPI_INT, MPI_LAND, machine);
  if (shared != 0) {
    counters_ = static_cast<Counter*>(memory);
    if (first_rank == rank_) std::uninitialized_value_construct_n(counters_, 2);
  } else {
    first_rank = rank_;  // some transports share no memory, and then each rank counts as a machine of its own
  }
  machines_.resize(size_);
  MPI_Allgather(&first_rank, 1, MPI_INT, machines_.data(), 1, MPI_INT, MPI_COMM_WORLD);
}

// Rounds take turns with the counters. Nobody can be using the other one, since an exchange lies between any two
// rounds.
std::atomic<std::uint64_t>* MpiCluster::counter_for_round() {
  if (counters_ == nullptr) return nullptr;
  const int own = rounds_ ^= 1;
  if (machines_[rank_] == rank_) counters_[1 - own] = 0;
  return &counters_[own];
}

MpiCluster::~MpiCluster() {
  if (window_ != MPI_WIN_NULL) MPI_Win_free(&window_);
  MPI_Finalize();
}

int MpiCluster::own_cores(int allowed) const { return std::max(1, allowed / sharers_); }

std::vector<std::string> MpiCluster::exchange(int status, const std::string& message) {
  struct Header {
    int status;
    int length;
  };
  const Header own{status, static_cast<int>(message.size())};
  std::vector<Header> headers(size_);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallgather(&own, 2, MPI_INT, headers.data(), 2, MPI_INT, MPI_COMM_WORLD, &request);
  doze_until_done(request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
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
