#include "sim/run/workers.h"

#include <doctest/doctest.h>
#include <oneapi/tbb/global_control.h>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace lifesim {
namespace {

// Each task waits for all the others, so they meet only if that many threads run at once.
bool all_threads_meet(Workers& workers, int threads) {
  std::mutex mutex;
  std::condition_variable arrival;
  int arrived = 0;
  bool met = true;
  workers.for_each(threads, [&](std::size_t /*task*/) {
    std::unique_lock lock(mutex);
    ++arrived;
    arrival.notify_all();
    met &= arrival.wait_for(lock, std::chrono::seconds(30), [&] { return arrived == threads; });
  });
  return met;
}

std::size_t tbb_limit() { return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism); }

}  // namespace

TEST_CASE("workers leave their host's TBB limit alone") {
  const tbb::global_control host(tbb::global_control::max_allowed_parallelism, 3);
  for (const int threads : {1, 5}) {
    Workers workers(threads);
    CHECK(all_threads_meet(workers, threads));
    CHECK(tbb_limit() == 3);
  }
}

TEST_CASE("two sets of workers at once each have their own threads, round after round") {
  const Workers single(1);
  std::array<bool, 2> met{true, true};
  const auto work = [&](int index, int threads) {
    Workers workers(threads);
    for (int round = 0; round < 5; ++round) {
      met.at(index) &= all_threads_meet(workers, threads);
      std::this_thread::sleep_for(std::chrono::milliseconds(20));  // so that the idle ones fall asleep
    }
  };
  std::thread other(work, 0, 2);
  work(1, 7);
  other.join();
  CHECK(met == std::array{true, true});
}

TEST_CASE("workers pass on what a task throws, and can go on") {
  Workers workers(3);
  CHECK_THROWS_AS(workers.for_each(9, [](std::size_t /*task*/) { throw std::range_error("fault"); }), std::range_error);
  CHECK(all_threads_meet(workers, 3));
}

}  // namespace lifesim
